import asyncio
import csv
import io
import json
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from types import SimpleNamespace

import pytest
from channels.db import database_sync_to_async
from django.core.management import CommandError, call_command
from django.db import transaction
from django.http import Http404
from django.utils import timezone
from playwright.sync_api import expect

from audit.chain import keyed_hash, record, seal_of
from audit.models import Event
from insights.trail import export, views


def exported(*options):
    call_command("audit", "export", *options, stdout=(out := io.StringIO()))
    return out.getvalue()


def found(*options):
    return [json.loads(line) for line in exported(*options).splitlines()]


def test_only_the_label_opens_the_trail(db, client, admin_client, make_user):
    addresses = ["/audit/", "/audit/?export=csv"]
    assert [client.get(one).status_code for one in addresses] == [302, 302]
    assert [admin_client.get(one).status_code for one in addresses] == [404, 404]
    client.force_login(user := make_user(labels=["audit.read"]))
    assert (client.get("/audit/").status_code, client.get("/admin/audit/event/").status_code) == (200, 302)
    user.roles.clear()
    assert [client.get(one).status_code for one in addresses] == [404, 404]


def test_a_call_is_found_by_actor_action_tool_task_target_and_day(clerk):
    task = clerk.approve(clerk.use("set_limit", account="A-east", limit=7))
    decoy = clerk.use("list_accounts", task=task["id"], nested={"tool": "set_limit"})
    own, today = f"--actor={clerk.user.username}", timezone.localdate()

    def actions(*options):
        return [event["action"] for event in found(*options)]

    life = ["call.awaiting", "call.approved", "call.executing", "call.succeeded"]
    assert actions(own, "--tool=set_limit") == life
    assert actions(f"--task={task['id']}") == ["task.start", *life, "task.done"]
    assert actions(own, "--action=call.") == [*life, "call.failed"]
    assert actions(f"--target=call:{decoy['calls'][0]['id'][:20]}") == ["call.failed"]
    assert actions(own, f"--since={today - timedelta(1)}", f"--until={today}") == actions(own)
    assert actions(own, f"--since={today + timedelta(1)}") == actions(own, f"--until={today - timedelta(2)}") == []


def test_an_export_has_every_event_once_and_all_that_its_seals_are_made_from(db, monkeypatch):
    monkeypatch.setattr(export, "EVENTS_AT_ONCE", 7)
    events, seal = found(), ""
    for event in events:
        seal = seal_of(seal, SimpleNamespace(**event | {"at": datetime.fromisoformat(event["at"])}))
        assert seal == event["seal"]
        assert event["details"] is None or keyed_hash(event["details"]) == event["payload_digest"]
    assert (Event.objects.first().action, Event.objects.first().number) == ("audit.export", len(events) + 1)
    rows = list(csv.DictReader(io.StringIO(exported("--format=csv").removeprefix("\ufeff"))))
    assert [int(row["number"]) for row in rows] == list(range(1, len(events) + 2))


def test_recorded_text_stays_text_in_a_spreadsheet_and_on_the_page(db, client, make_user, unique):
    record(unique, "=1+1", {"note": "<script>alert(1)</script>"}, actor=None)
    assert ",'=1+1," in exported("--format=csv", f"--action={unique}")
    client.force_login(make_user(labels=["audit.read"]))
    page = client.get("/audit/", {"action": unique}).text
    assert ("&lt;script&gt;alert" in page, "<script>" in page) == (True, False)


def test_a_bad_search_is_refused_and_an_odd_one_finds_nothing(db, client, make_user):
    client.force_login(make_user(labels=["audit.read"]))
    for bad in ({"task": "1"}, {"since": "soon"}, {"actor": "a\0"}, {"export": "xml"}, {"before": "-1"}):
        assert client.get("/audit/", bad).status_code == 400
    for odd in ({"tool": "([\\工 *"}, {"target": "%"}, {"until": "0001-01-01"}, {"since": "9999-12-31"}):
        assert "No event matches" in client.get("/audit/", odd).text
    assert client.get("/audit/", {"before": "9" * 30}).status_code == 200
    with pytest.raises(CommandError, match="--since: Enter a valid date"):
        exported("--since=soon")


def test_an_administrator_s_look_at_events_is_on_record(db, admin_client):
    admin_client.get("/admin/audit/event/", {"q": "east"})
    admin_client.get("/admin/audit/event/3/change/")
    viewed, searched = Event.objects.filter(actor="admin")[:2]
    assert (searched.action, json.loads(searched.payload.json)) == ("audit.search", {"query": {"q": "east"}})
    assert (viewed.action, viewed.target) == ("audit.view", "event:3")


def test_an_auditor_searches_pages_and_exports_and_that_is_on_record(live, make_user, sign_in, unique):
    with transaction.atomic():
        for number in range(views.EVENTS_PER_PAGE + 2):
            record(unique, f"thing:{number}", {"note": "交付单"}, actor=None)
    auditor = make_user(labels=["audit.read"], password=unique)
    page = sign_in(live, auditor.username, unique)
    page.locator(".account").click()
    page.get_by_role("link", name="Audit").click()
    page.get_by_label("Action").fill(unique)
    page.get_by_role("button", name="Search").click()
    page.get_by_role("link", name="Older events").click()
    expect(page.get_by_role("listitem")).to_have_count(2)
    page.get_by_text("thing:0").click()
    expect(page.get_by_text("交付单").last).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Export CSV").click()
    assert download.value.path().read_text("utf-8").count("交付单") == views.EVENTS_PER_PAGE + 2
    looks = Event.objects.filter(actor=auditor.username, action__startswith="audit.")
    assert [one.action for one in looks] == ["audit.export", *["audit.search"] * 3]
    assert json.loads(looks[0].payload.json) == {"query": {"action": unique}, "format": "csv"}


def test_a_download_comes_in_parts_and_breaks_off_when_the_label_is_revoked(live, make_user, client):
    client.force_login(auditor := make_user(labels=["audit.read"]))
    parts = aiter(client.get("/audit/?export=csv").streaming_content)

    async def download():
        assert (await anext(parts)).decode("utf-8-sig").startswith("number,")
        await database_sync_to_async(auditor.roles.clear)()
        await anext(parts)

    with pytest.raises(Http404), ThreadPoolExecutor(1) as thread:  # Playwright may have a loop in this thread.
        thread.submit(asyncio.run, download()).result()
