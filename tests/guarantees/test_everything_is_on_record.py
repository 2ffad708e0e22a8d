import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.management import CommandError, call_command
from django.db import IntegrityError, connection, transaction

from audit.chain import record, verify
from audit.models import Event, Payload
from permissions.models import Department


def sql(statement):
    with connection.cursor() as cursor:
        cursor.execute(statement)


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE audit_event SET actor = 'x'",
        "DELETE FROM audit_event",
        "TRUNCATE audit_event CASCADE",
        "UPDATE audit_payload SET json = '{}'",
    ],
)
def test_the_database_refuses_to_change_the_chain(db, statement):
    with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
        sql(statement)


@pytest.mark.parametrize(
    ("tampering", "finding"),
    [
        ("UPDATE audit_event SET actor = 'x' WHERE number = 3", "Event 3 was changed"),
        ("UPDATE audit_event SET at = at + '1 microsecond' WHERE number = 3", "Event 3 was changed"),
        ("UPDATE audit_payload SET json = '{}' WHERE event_id = 3", "details of event 3"),
        ("DELETE FROM audit_event WHERE number = 3", "Event 3 is missing"),
        (
            "UPDATE audit_event SET number = 0 WHERE number = 3; UPDATE audit_event SET number = 3 WHERE number = 4;"
            "UPDATE audit_event SET number = 4 WHERE number = 0",
            "Event 3 was changed, moved",
        ),
    ],
)
def test_verify_finds_tampering_that_went_around_the_trigger(db, tampering, finding):
    call_command("audit", "verify")
    sql(f"SET LOCAL session_replication_role = replica; {tampering}")
    with pytest.raises(CommandError, match=finding):
        call_command("audit", "verify")


def test_the_chain_cannot_be_sealed_without_the_key(db, settings):
    settings.AUDIT_KEY = "another"
    with pytest.raises(CommandError, match="Event 1"):
        call_command("audit", "verify")


def test_erasing_details_leaves_the_chain_whole(db):
    Payload.objects.filter(event=3).delete()
    assert verify().erased_payloads == 1


def test_writers_at_the_same_moment_make_one_chain(live, unique):
    def write(number):
        record("test", unique, {"number": number}, actor=None)
        connection.close()

    with ThreadPoolExecutor(8) as threads:
        list(threads.map(write, range(40)))
    assert Event.objects.filter(target=unique).count() == 40
    assert verify().events >= 40


def test_a_write_is_recorded_with_who_what_before_and_after(propose, clerk):
    [call] = clerk.approve(propose(clerk, "set_limit", account="A-east", limit=50))["calls"]
    event = Event.objects.get(number=call["result"]["write"]["audit_id"])
    details = json.loads(event.payload.json)
    assert (event.actor, event.action, details["tool"]) == (clerk.user.username, "call.succeeded", "set_limit")
    assert [details["result"]["write"][side]["limit"] for side in ("before", "after")] == [1, 50]


def test_details_are_redacted(db):
    details = {"api_key": "abc", "note": ["mail li@partner.example, 手机13812345678, password=hunter22\0"]}
    assert json.loads(record("test", "t", details, actor=None).payload.json) == {
        "api_key": "[SECRET]",
        "note": ["mail [EMAIL at partner.example], 手机[PHONE ending 5678], password=[SECRET]"],
    }


def test_sign_ins_are_recorded_and_throttled(db, client, make_user, settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    user = make_user(password="the right one")

    def sign_in(password):
        return client.post("/sign-in/", {"username": user.username, "password": password})

    assert sign_in("the right one").status_code == 302
    client.post("/sign-out/")
    for _ in range(10):
        assert "is wrong" in sign_in("a guess").text
    assert "Too many attempts" in sign_in("the right one").text
    latest = Event.objects.filter(action__startswith="sign-")[:12]
    assert [event.action for event in latest] == ["sign-in.fail"] * 10 + ["sign-out", "sign-in"]


def test_an_admin_change_is_recorded_with_before_and_after(db, admin_client):
    east = Department.objects.get(name="Sales East")
    form = {"name": east.name, "parent": east.parent_id, "manager": east.manager_id, "region": "south"}
    assert admin_client.post(f"/admin/permissions/department/{east.pk}/change/", form).status_code == 302
    event = Event.objects.filter(target=f"department:{east.pk}").first()
    details = json.loads(event.payload.json)
    assert (event.actor, event.action) == ("admin", "admin.change")
    assert details["before"] == {"region": "east", "roles": ["Sales representative"]}
    assert details["after"] == {"region": "south", "roles": []}
