import io
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.management import CommandError, call_command
from django.db import IntegrityError, connection, transaction

from audit.chain import record
from audit.erasing import erasable, erase_details
from audit.models import Event
from audit.verifying import verify
from permissions.models import Department


def sql(statement):
    with connection.cursor() as cursor:
        cursor.execute(statement)


def tamper(statement):
    sql(f"SET LOCAL session_replication_role = replica; {statement}; SET LOCAL session_replication_role = origin")


@pytest.fixture
def checkpoints(db, tmp_path):
    """A file with two checkpoints, the second of which ends on an event of this test's own."""
    with (file := tmp_path / "checkpoints").open("a") as out:
        for _ in range(2):
            record("test", "t", {}, actor=None)
            call_command("audit", "checkpoint", stdout=out)
    return file


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE audit_event SET actor = 'x'",
        "DELETE FROM audit_event",
        "TRUNCATE audit_event CASCADE",
        "UPDATE audit_payload SET json = '{}'",
        "DELETE FROM audit_payload WHERE event_id = 3",
        "TRUNCATE audit_payload",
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
        ("DELETE FROM audit_payload WHERE event_id = 3", "event 3 were deleted with no erasure on record"),
        ("ALTER TABLE audit_event DISABLE TRIGGER append_only", "append_only on audit_event is missing or disabled"),
        ("ALTER TABLE audit_payload ENABLE REPLICA TRIGGER erase_only", "erase_only on audit_payload is missing"),
        ("DROP TRIGGER erase_on_record ON audit_payload", "erase_on_record on audit_payload is missing"),
        (
            "UPDATE audit_event SET number = 0 WHERE number = 3; UPDATE audit_event SET number = 3 WHERE number = 4;"
            "UPDATE audit_event SET number = 4 WHERE number = 0",
            "Event 3 was changed, moved",
        ),
    ],
)
def test_verify_finds_tampering_that_went_around_the_trigger(db, tampering, finding):
    call_command("audit", "verify")
    tamper(tampering)
    with pytest.raises(CommandError, match=finding):
        call_command("audit", "verify")


def test_the_chain_cannot_be_sealed_without_the_key(db, settings):
    settings.AUDIT_KEYS = ["another"]
    with pytest.raises(CommandError, match="Event 1"):
        call_command("audit", "verify")


def test_a_recorded_erasure_leaves_the_chain_whole_and_keeps_its_own_details(db):
    before = verify().erased_payloads
    events = [record("test", "erased", {}, actor=None).number for _ in range(3)]
    for _ in range(2):
        erase_details(list(erasable(Event.objects.filter(number__gte=events[0]))), "test", acting_user=None)
    assert verify().erased_payloads == before + 3
    assert json.loads(Event.objects.first().payload.json) == {"events": events}


def test_an_erasure_covers_only_the_events_that_it_lists(db):
    erase_details([3], "test", acting_user=None)
    with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
        sql("DELETE FROM audit_payload WHERE event_id = 4")


def test_an_erasure_cannot_be_recorded_without_the_key(db, settings):
    key, settings.AUDIT_KEYS = settings.AUDIT_KEYS, ["a guess"]
    erase_details([3], "test", acting_user=None)
    settings.AUDIT_KEYS = key
    with pytest.raises(CommandError, match="sealed with another key"):
        call_command("audit", "verify")


def test_a_checkpoint_shows_a_cut_tail_and_a_chain_grown_again(checkpoints):
    last = Event.objects.first().number
    record("test", "later", {}, actor=None)
    call_command("audit", "verify", "--checkpoint", checkpoints, stdout=(out := io.StringIO()))
    assert f"up to event {last}" in out.getvalue()

    tamper(f"DELETE FROM audit_payload WHERE event_id >= {last}; DELETE FROM audit_event WHERE number >= {last}")
    call_command("audit", "verify")
    with pytest.raises(CommandError, match="cut off"):
        call_command("audit", "verify", "--checkpoint", checkpoints)
    for _ in range(3):
        record("test", "in its place", {}, actor=None)
    with pytest.raises(CommandError, match=f"grown again: event {last}"):
        call_command("audit", "verify", "--checkpoint", checkpoints)


def test_a_checkpoint_that_is_changed_empty_or_missing_never_passes(checkpoints):
    earlier = json.loads(checkpoints.read_text().splitlines()[0]) | {"events": 1, "seal": Event.objects.last().seal}
    for text, finding in {json.dumps(earlier): "was changed", "\n": "no checkpoint", "[1]": "Line 1 is not"}.items():
        checkpoints.write_text(text)
        with pytest.raises(CommandError, match=finding):
            call_command("audit", "verify", "--checkpoint", checkpoints)
    with pytest.raises(CommandError, match="No such file"):
        call_command("audit", "verify", "--checkpoint", checkpoints.with_name("missing"))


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


def test_sign_ins_are_recorded_and_throttled(db, client, make_user):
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
