from datetime import timedelta

from django.utils import timezone

from agents.models import Task
from permissions.models import User
from tests.support.fake_model import Turn, say
from tests.support.waiting import eventually
from tools.models import Call, Confirmation

RAISE = {"account": "A-east", "limit": 50}


def test_a_write_waits_for_its_card(propose, clerk, target):
    task = propose(clerk, "set_limit", **RAISE)
    assert (task["state"], task["confirmations"][0]["status"], target.writes) == (
        "awaiting-confirmation",
        "pending",
        [],
    )
    assert clerk.approve(task)["state"] == "done"
    assert target.writes == [RAISE]


def test_a_rejected_card_writes_nothing_and_cannot_be_approved_later(propose, clerk, target):
    task = propose(clerk, "set_limit", **RAISE)
    assert clerk.decide(task["confirmations"][0], "reject").status_code == 200
    assert clerk.settled(task)["calls"][0]["status"] == "rejected"
    assert clerk.decide(task["confirmations"][0]).status_code == 409
    assert target.writes == []


def test_a_decision_needs_the_digest_the_owner_and_the_approve_scope(clerk, target, api_of):
    task = clerk.use("set_limit", **RAISE)
    [card] = task["confirmations"]
    assert clerk.decide(card | {"digest": "0" * 64}).status_code == 409
    assert api_of(User.objects.get(username="admin")).decide(card).status_code == 404
    assert api_of(clerk.user, can_approve=False).decide(card).status_code == 403
    assert (clerk.task(task)["state"], target.writes) == ("awaiting-confirmation", [])


def test_arguments_that_changed_under_a_card_get_a_new_card(stack, live, unique):
    intern = stack.api("intern")
    task = intern.use("create_ticket", title=unique, description="As approved")
    Call.objects.filter(run=task["id"]).update(arguments={"title": unique, "description": "Swapped"})
    task = intern.approve(task)
    assert [card["status"] for card in task["confirmations"]] == ["approved", "pending"]
    assert intern.tickets(unique) == []


def test_a_target_that_changed_since_the_preview_gets_a_new_card(clerk, target):
    task = clerk.use("set_limit", **RAISE)
    target.accounts[0]["limit"] = 7
    task = clerk.approve(task)
    assert [card["preview"]["before"]["limit"] for card in task["confirmations"]] == [1, 7]
    assert target.writes == []
    assert clerk.approve(task)["calls"][0]["result"]["write"]["before"]["limit"] == 7


def test_cancelling_closes_the_card(clerk, target):
    task = clerk.use("set_limit", **RAISE)
    assert clerk.post(f"tasks/{task['id']}/cancel/").json()["reason"] == "cancelled"
    assert clerk.decide(task["confirmations"][0]).status_code == 409
    assert (clerk.task(task)["calls"][0]["status"], target.writes) == ("expired", [])


def test_an_old_card_expires_with_its_task(clerk, target):
    task = clerk.use("set_limit", **RAISE)
    past = timezone.now() - timedelta(seconds=1)
    Confirmation.objects.filter(call__run=task["id"]).update(expires_at=past)
    assert clerk.decide(task["confirmations"][0]).status_code == 409
    Task.objects.filter(pk=task["id"]).update(due_at=past)
    eventually(lambda: clerk.task(task)["reason"] == "expired")
    assert (clerk.task(task)["confirmations"][0]["status"], target.writes) == ("expired", [])


def test_each_write_of_one_reply_is_decided_on_its_own(clerk, target, model):
    other = {"account": "A-east", "limit": 60}
    script = model.script(Turn(calls=[("set_limit", RAISE), ("list_accounts", {}), ("set_limit", other)]), say("Done."))
    task = clerk.ask(script.marker)
    first, second = task["confirmations"]
    clerk.decide(second)
    assert (clerk.settled(task)["state"], target.writes) == ("awaiting-confirmation", [other])
    clerk.decide(first, "reject")
    assert [call["status"] for call in clerk.settled(task)["calls"]] == ["rejected", "succeeded", "succeeded"]
    assert (target.writes, len(script.requests)) == ([other], 2)
