"""A step of a colleague's request, and a watcher's reminder, run with the rights of the person whom they reach."""

import json
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest

from agents.models import Task
from audit.models import Event
from tests.support.waiting import eventually

RAISE = {"account": "A-east", "limit": 50}


@pytest.fixture
def accept(clerk, make_user):
    def accepted(arguments):
        request = make_user().requests.create(call=uuid.uuid4(), tool="start_limit", title="Limit", details={})
        work = {"tool": "set_limit", "arguments": json.dumps(arguments), "manager": clerk.user}
        step = request.steps.create(name="Limit", status="open", opened_at=request.created_at, **work)
        with ThreadPoolExecutor(4) as pool:
            path = f"request-steps/{step.pk}/decision/"
            replies = list(pool.map(lambda _: clerk.post(path, json={"decision": "approve"}), range(4)))
        [task] = [reply.json()["task"] for reply in replies if reply.is_success]
        return clerk.settled(task)

    return accepted


def test_an_accepted_step_waits_for_its_card_and_writes_once_filtered_and_on_record(accept, clerk, target):
    task = accept(RAISE)
    assert (task["state"], target.writes) == ("awaiting-confirmation", [])
    task = clerk.approve(task)
    assert (target.writes, "canary" in json.dumps(task)) == ([RAISE], False)
    assert Event.objects.get(number=task["calls"][0]["result"]["write"]["audit_id"]).actor == clerk.user.username


def test_a_step_reaches_no_row_beyond_its_acceptors_and_stops_when_their_right_goes(accept, clerk, target):
    assert accept(RAISE | {"account": "A-south"})["calls"][0]["result"]["error"]["code"] == "not_found"
    task = accept(RAISE)
    clerk.user.roles.get().labels.clear()
    assert (clerk.approve(task)["calls"][0]["status"], target.writes) == ("failed", [])


def test_a_reminder_is_filtered_for_the_person_reminded_and_writes_nothing(clerk, target, make_user, api_of):
    sees_all = {"rows": [("accounts", "all")], "fields": [("accounts", "iban", "show")]}
    api = api_of(owner := make_user(department="Support", labels=["accounts.use"], **sees_all))
    watch = {"tool": "list_accounts", "only_if": ["limit > 0"], "responsible": clerk.user.username}
    watch |= {"action": "set_limit", "action_arguments": RAISE, "repeat": "daily", "at": "09:00"}
    api.approve(api.use("create_watcher", name="Limits", message="Look.", **watch))
    told = eventually(lambda: list(Task.objects.filter(user=clerk.user)))
    owner.schedules.all().delete()
    seen = json.dumps([clerk.settled({"id": task.pk}) for task in told])
    assert ([word in seen for word in ("A-east", "A-south", "canary")], target.writes) == ([True, False, False], [])
