"""The one exception to a card for every write, and all that it does not cover."""

from datetime import timedelta

import pytest
from django.utils import timezone

from agents.automation import webhooks
from audit.chain import record
from audit.models import Event
from tests.support.automation import deliver, make_due, run, save, schedule_of
from tools.models import RiskRule, StandingApproval, StandingTool

STEPS = (
    {"id": "found", "tool": "list_accounts"},
    {
        "id": "set",
        "tool": "set_limit",
        "arguments": {"account": "{{ found.accounts.0.id }}", "limit": "{{ found.accounts.0.limit }}"},
    },
)


def grant(api, card, **terms):
    terms = {"digest": card["digest"], "until": str(timezone.localdate() + timedelta(5)), "max_amount": 10} | terms
    return api.post(f"confirmations/{card['id']}/standing/", json=terms)


@pytest.fixture
def routine(clerk, target):
    StandingTool.objects.create(tool="set_limit", may_vary="limit")
    clerk.playbook = save(clerk, *STEPS)
    clerk.card = run(clerk, clerk.playbook, dry_run=True)["confirmations"][0]
    clerk.approval = grant(clerk, clerk.card).raise_for_status().json()
    yield schedule_of(clerk.user, clerk.playbook["id"])
    StandingTool.objects.filter(tool="set_limit").delete()
    clerk.user.schedules.all().delete()


def test_it_covers_a_scheduled_run_whose_content_differs_once_a_day_and_is_audited(routine, clerk, target):
    target.accounts[0]["limit"] = 7
    task = clerk.settled(make_due(routine))
    assert (task["state"], target.writes) == ("done", [{"account": "A-east", "limit": 7}])
    approved = Event.objects.get(target=f"call:{task['calls'][1]['id']}", action="call.approved")
    assert f'"standing_approval": {clerk.approval["id"]}' in approved.payload.json
    assert Event.objects.get(target=f"standingapproval:{clerk.approval['id']}").actor == clerk.user.username
    assert "used up" in clerk.settled(make_due(routine))["confirmations"][0]["why_asked"]
    assert len(target.writes) == 1


def new_version(clerk, target):
    clerk.put(f"playbooks/{clerk.playbook['id']}/", json={"definition": clerk.playbook["definition"] | {"answer": "x"}})


CHANGES = {
    "another target": lambda clerk, target: target.accounts[0].update(id="A-other"),
    "a larger amount": lambda clerk, target: target.accounts[0].update(limit=11),
    "a new version": new_version,
    "revoked": lambda clerk, target: clerk.delete(f"standing-approvals/{clerk.approval['id']}/"),
    "ended": lambda clerk, target: StandingApproval.objects.filter(user=clerk.user).update(ends_at=timezone.now()),
    "no longer allowed": lambda clerk, target: StandingTool.objects.filter(tool="set_limit").delete(),
    "less may vary": lambda clerk, target: StandingTool.objects.filter(tool="set_limit").update(may_vary=""),
}


@pytest.mark.parametrize("change", CHANGES)
def test_anything_outside_it_raises_a_card(routine, clerk, target, change):
    CHANGES[change](clerk, target)
    assert (clerk.settled(make_due(routine))["confirmations"][0]["status"], target.writes) == ("pending", [])


def test_it_does_not_cover_a_run_that_a_program_starts_and_a_program_cannot_give_one(routine, clerk, target, api_of):
    program = api_of(clerk.user, can_approve=False)
    [card] = run(program, clerk.playbook)["confirmations"]
    assert (card["status"], grant(program, card).status_code, target.writes) == ("pending", 403, [])
    assert grant(clerk, clerk.use("set_limit", account="A-east", limit=1)["confirmations"][0]).status_code == 409
    assert grant(clerk, card, until="2099-01-01").status_code == 400


def test_it_does_not_cover_a_run_that_a_webhook_starts(routine, clerk, target, live):
    hook = webhooks.create(clerk.playbook["id"], acting_user=clerk.user)
    assert (clerk.settled(deliver(live, hook, {}).json())["confirmations"][0]["status"], target.writes) == (
        "pending",
        [],
    )


def test_it_does_not_cover_a_run_that_read_outside_content(routine, clerk, target, model):
    file = clerk.post("files/", files={"file": ("a.txt", b"Raise it.")}).json()["reference"]
    reading = {
        "id": "read",
        "only_if": ["found.accounts.0.limit > 1"],
        "tool": "read_document",
        "arguments": {"file": file},
    }
    playbook = save(clerk, STEPS[0], reading, STEPS[1])
    grant(clerk, run(clerk, playbook, dry_run=True)["confirmations"][0]).raise_for_status()
    target.accounts[0]["limit"] = 2
    [card] = clerk.settled(make_due(schedule_of(clerk.user, playbook["id"])))["confirmations"]
    assert ("outside content" in card["why_asked"], target.writes) == (True, [])


def test_a_rule_still_demands_its_second_approver(routine, clerk, target, make_user):
    checker = make_user(rows=[("accounts", "all")]).roles.get()
    rule = RiskRule.objects.create(name="All limits", tool="set_limit", test="always", approver=checker)
    task = clerk.settled(make_due(routine))
    rule.delete()
    assert (task["confirmations"][0]["status"], target.writes) == ("pending", [])


def test_revoking_stops_a_write_that_it_approved_and_that_has_not_begun(routine, clerk, target):
    target.accounts.append({"id": "A-next", "region": "east", "limit": 1, "iban": ""})
    both = STEPS[1] | {"for_each": "found.accounts", "arguments": {"account": "{{ item.id }}", "limit": 1}}
    playbook = save(clerk, STEPS[0], both)
    second = [grant(clerk, card).json() for card in run(clerk, playbook, dry_run=True)["confirmations"]][1]
    target.after_write = lambda: clerk.delete(f"standing-approvals/{second['id']}/")
    task = clerk.settled(make_due(schedule_of(clerk.user, playbook["id"])))
    assert ([one["status"] for one in task["confirmations"]], len(target.writes)) == (
        ["approved", "approved", "pending"],
        1,
    )


def test_it_does_not_cover_a_run_that_began_before_a_restore(routine, clerk, target):
    first = {"id": "first", "tool": "set_limit_with_reconcile", "arguments": {"account": "A-east", "limit": 3}}
    playbook = save(clerk, first, *STEPS)
    grant(clerk, run(clerk, playbook, dry_run=True)["confirmations"][1]).raise_for_status()
    waiting = clerk.settled(make_due(schedule_of(clerk.user, playbook["id"])))
    record("backup.restore", "home:backup", {}, actor=None)
    card = clerk.approve(waiting)["confirmations"][1]
    assert (card["status"], "restored from a backup" in card["warnings"][0], len(target.writes)) == ("pending", True, 1)
