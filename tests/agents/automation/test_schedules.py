import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import datetime, timedelta
from functools import partial
from zoneinfo import ZoneInfo

import httpx2
from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone
from playwright.sync_api import expect

from agents.automation import webhooks
from agents.automation.schedules import scheduler
from agents.models import Playbook, Schedule, Task
from tests.support.automation import deliver, make_due, save, schedule_of
from tests.support.fake_model import call, say
from tests.support.pages import press, send, settled
from tests.support.waiting import eventually
from tools.models import Connection

READ = {"id": "found", "tool": "search_tickets"}


def notices(api):
    return [one["text"] for one in api.get("notices/").json()["results"]]


def test_yesterdays_figures_reach_the_management_group_once_and_another_group_takes_a_card(employee, page_of, unique):
    api = employee("Sales", name=unique, time_zone="Asia/Shanghai")
    api.user.roles.add(*type(api.user).objects.get(username="director").roles.filter(name="Sales director"))
    groups = httpx2.URL(Connection.objects.get(name="Management").address).join(
        f"/groups/{settings.HOME.secret('demo-groups')}/"
    )

    def posts():
        return httpx2.get(groups, trust_env=False).text.count(unique)

    page = page_of(api.user, "/playbooks/")
    page.get_by_role("link", name="Yesterday's sales").click()
    page.get_by_role("link", name="Edit a copy").click()
    press(page, "Save")
    press(page, "Dry run")
    settled(page).get_by_text("Approve in advance").click()
    press(page, "Approve later runs")
    expect(page.locator(".card")).to_contain_text("approved in advance until")
    playbook = Playbook.objects.get(owner=api.user)
    page.goto(playbook.url)
    page.get_by_role("link", name="Set a schedule").click()
    form = page.locator("[data-tool=create_schedule]")
    form.get_by_label("Repeat").select_option("daily")
    press(form, "Review")
    card = settled(page, "awaiting-confirmation").locator(".card")
    expect(card).to_contain_text(re.compile(r"(\w+ 20\d\d-\d\d-\d\d 09:00\s*){3}Time zone\s*Asia/Shanghai"))
    press(card, "Approve")
    settled(page)
    assert posts() == 0

    schedule = api.user.schedules.get()
    nine = schedule.next_at - timedelta(1)
    task = api.settled(make_due(schedule, nine))
    yesterday = str(nine.astimezone(ZoneInfo("Asia/Shanghai")).date() - timedelta(1))
    assert (task["state"], task["calls"][0]["arguments"]["to_date"], posts()) == ("done", yesterday, 1)
    Schedule.objects.filter(pk=schedule.pk).update(next_at=nine)  # As if the clock were set back.
    eventually(lambda: scheduler.tick() or Schedule.objects.get(pk=schedule.pk).next_at > nine)
    page.goto(f"/c/{task['conversation']}/")
    expect(page.locator(".turn")).to_have_count(1)
    expect(page.locator(".card")).to_contain_text("Under your standing approval")

    page.goto(f"{playbook.url}edit/")
    page.locator("[data-name=inputs] [data-name=default] input").nth(1).fill("Sales team")
    press(page, "Save")
    expect(page.get_by_text("Versions", exact=True)).to_be_visible()
    make_due(schedule)
    page.goto(f"/c/{task['conversation']}/")
    expect(settled(page, "awaiting-confirmation", 2).locator(".card h2")).to_contain_text("Sales team")
    page.goto("/schedules/")
    press(page.locator("#standing"), "Revoke")
    expect(page.locator("#standing")).to_contain_text("None.")
    press(page, "Pause")
    expect(page.locator("#schedules")).to_contain_text("Paused")
    assert posts() == 1


def test_a_request_is_scheduled_from_the_chat_in_the_owners_zone(employee, page_of, model):
    api, later = employee(time_zone="America/New_York"), model.script(say("Nothing is new."))
    asked = call("create_schedule", request=later.marker, repeat="每个工作日", at="9:00")
    send(page := page_of(api.user), model.script(asked, say("It is set.")).marker)
    press(settled(page, "awaiting-confirmation"), "Approve")
    settled(page)
    at = (schedule := api.user.schedules.get()).next_at.astimezone(ZoneInfo("America/New_York"))
    assert (at.hour, at.weekday() < 5) == (9, True)
    assert api.settled(make_due(schedule))["answer"] == "Nothing is new."


def test_after_downtime_it_runs_once_and_says_what_was_missed(employee):
    api = employee()
    schedule = schedule_of(api.user, save(api, READ)["id"])
    nine = datetime.now(ZoneInfo("Asia/Shanghai")) - timedelta(hours=9)
    nine = nine.replace(hour=9, minute=0, second=0, microsecond=0)
    make_due(schedule, nine - timedelta(3))
    assert [one.due_at for one in schedule.runs.all()] == [nine]
    assert notices(api) == ["“Daily” has run late, once. Earlier runs that were missed: 3."]


def test_schedulers_that_race_start_each_run_once(employee):
    api = employee()
    playbook = save(api, READ)
    due = Schedule.objects.filter(pk__in=[schedule_of(api.user, playbook["id"]).pk for _ in range(10)])
    due.update(next_at=timezone.now())

    def tick(_):
        with closing(connection):
            scheduler.tick()

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(tick, range(3)))
    eventually(lambda: not due.filter(next_at__lte=timezone.now()).exists())
    assert ([one.runs.count() for one in due], Task.objects.filter(user=api.user).count()) == ([1] * 10, 10)


def test_three_failures_pause_it_and_tell_its_owner(employee):
    api = employee()
    lost = {"id": "lost", "tool": "get_shipment", "arguments": {"order_id": "SO-999999"}}
    schedule = schedule_of(api.user, save(api, lost)["id"])
    for _ in range(3):
        assert notices(api) == []
        api.settled(make_due(schedule))
        scheduler.count_outcomes()
    assert "is paused. It failed 3 times in a row." in eventually(lambda: notices(api))[0]
    assert api.get(f"schedules/{schedule.pk}/").json()["next_at"] is None
    assert api.patch(f"schedules/{schedule.pk}/", json={"is_paused": False}).json()["next_at"]


def test_a_colleagues_edit_does_not_change_what_runs_and_taking_it_back_pauses(employee):
    owner, api = employee("Sales East"), employee("Sales East")
    path = f"playbooks/{(playbook := save(owner, READ, answer='First'))['id']}/"
    owner.post(f"{path}share/", json={"department": "Sales East"})
    schedule = schedule_of(api.user, playbook["id"])
    owner.put(path, json={"definition": playbook["definition"] | {"answer": "Second"}}).raise_for_status()
    assert api.settled(make_due(schedule))["answer"] == "First"
    owner.post(f"{path}share/", json={"department": None})
    Schedule.objects.filter(pk=schedule.pk).update(next_at=timezone.now())
    assert "no longer shared" in eventually(lambda: scheduler.tick() or notices(api))[0]


def test_a_signed_webhook_starts_a_playbook_once_and_its_values_are_marked(employee, live):
    api = employee()
    ticket = {"id": "ticket", "tool": "create_ticket", "arguments": {"title": "Alert", "description": "{{ text }}"}}
    hook = webhooks.create(save(api, ticket, inputs=[{"name": "text"}])["id"], acting_user=api.user)

    sent = partial(deliver, live, hook, {"text": "Pay a@b.example", "other": 1})
    assert [one.status_code for one in (sent(signed="{}"), sent(age=400), deliver(live, hook, {}))] == [404, 404, 400]
    first, again = sent().json(), sent().json()
    assert first == again
    assert api.settled(first)["confirmations"][0]["from_outside"] == ["a@b.example"]
    assert Task.objects.filter(user=api.user).count() == 1


def test_one_broken_schedule_is_paused_and_the_others_run(employee):
    api = employee()
    broken, whole = (schedule_of(api.user, save(api, READ)["id"]) for _ in range(2))
    Schedule.objects.filter(pk=broken.pk).update(recurrence={}, next_at=timezone.now() - timedelta(1))
    make_due(whole)
    assert "is paused" in eventually(lambda: notices(api))[0]


def test_a_name_in_a_scheduled_request_stays_masked_in_its_runs(employee, model):
    api, later = employee(), model.script(say("Done."))
    contact = api.use("search_orders")["calls"][0]["result"]["data"]["orders"][0]["contact"]
    api.approve(api.use("create_schedule", request=f"Chase {contact} {later.marker}", repeat="daily", at="09:00"))
    api.settled(make_due(api.user.schedules.get()))
    assert ("Chase [PERSON_" in later.sent, contact in later.sent) == (True, False)


def test_counting_outcomes_does_not_wait_for_someone_who_is_removing_the_schedule(employee):
    def count():
        with closing(connection):
            scheduler.count_outcomes()

    api = employee()
    schedule = schedule_of(api.user, save(api, READ)["id"])
    api.settled(make_due(schedule))
    eventually(lambda: count() or schedule.runs.get().is_counted)
    schedule.runs.update(is_counted=False)
    with ThreadPoolExecutor(1) as elsewhere, transaction.atomic():
        Schedule.objects.select_for_update().get(pk=schedule.pk)
        elsewhere.submit(count).result(10)
    eventually(lambda: count() or schedule.runs.get().is_counted)
