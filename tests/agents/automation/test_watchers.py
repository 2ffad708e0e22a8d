import psycopg
import pytest
from playwright.sync_api import expect

from agents.automation.schedules import scheduler
from agents.models import Task
from demo.systems.database import SERVER
from tests.support.automation import make_due
from tests.support.pages import press, settled
from tests.support.waiting import eventually

HOURLY = {"repeat": "hourly", "at": "00:00"}


def watching(api, **watch):
    """Gives the watcher, once its first check has ended."""
    task = api.use("create_watcher", **{"name": "Watch", "message": "Please look."} | HOURLY | watch)
    assert task["confirmations"], task["answer"]
    api.approve(task)
    watcher = api.user.schedules.get()
    api.settled({"id": eventually(watcher.runs.first).pk})
    return watcher


def reminders(api):
    return [api.settled({"id": one.pk}) for one in Task.objects.filter(user=api.user, origin="colleague")]


def test_an_approval_that_has_stalled_for_three_days_gives_one_reminder(employee, page_of, unique):
    api, approver = (
        employee(time_zone="Asia/Shanghai"),
        employee("Finance", labels=["approvals.decide"], time_zone="Asia/Shanghai"),
    )
    with psycopg.connect(**SERVER) as oa:
        for days in (3, 2):
            oa.execute(
                "INSERT INTO demo_systems.approvals (kind, summary, requester, requested_on, amount, approvers) "
                "VALUES ('expense', %s, %s, (now() AT TIME ZONE 'Asia/Shanghai')::date - %s, 10, %s)",
                [f"{unique} {days}", api.user.username, days, [approver.user.username]],
            )
    watcher = watching(
        api,
        tool="search_approvals",
        arguments={"view": "mine", "status": "pending"},
        only_if=["requested_on <= today-3"],
        responsible="waiting_for",
        their_arguments={"view": "waiting_for_me"},
        action="decide_approval",
        action_arguments={"request_id": "{{ id }}"},
    )
    assert api.settled(make_due(watcher))["answer"] == "Matching now: 1. New reminders: 0."
    assert (len(reminders(approver)), reminders(api)) == (1, [])
    page = page_of(approver.user, "/inbox/")
    page.get_by_role("link", name="You have a reminder").click()
    expect(settled(page).locator(".answer").first).to_contain_text(f"{unique} 3")
    page.get_by_label("Decision").select_option("approve")
    press(page, "Review")
    press(settled(page, "awaiting-confirmation", 2), "Approve")
    expect(settled(page).locator(".card .badge")).to_have_text("Done")


def test_a_threshold_reminds_at_each_crossing_and_shows_only_what_the_reminded_may_see(employee, target):
    api = employee(labels=["accounts.use"], rows=[("accounts", "all")], fields=[("accounts", "iban", "show")])
    east = employee("Sales East", labels=["accounts.use"], rows=[("accounts", "region")])
    watcher = watching(api, tool="list_accounts", only_if=["limit >= 1"], responsible=east.user.username)
    told = reminders(east)
    assert sorted("A-east" in one["answer"] for one in told) == [False, True]
    assert [word in str([told, *Task.objects.filter(user=east.user).values()]) for word in ("A-south", "canary")] == [
        False
    ] * 2
    for limit, count in ((0, 2), (5, 3), (6, 3)):
        target.accounts[0]["limit"] = limit
        api.settled(make_due(watcher))
        assert len(reminders(east)) == count


def test_a_watcher_runs_no_code_in_a_colleagues_name_and_watches_only_reads(employee):
    api, colleague = employee(), employee()
    assert (
        "Only a read"
        in api.use(
            "create_watcher",
            name="W",
            message="M",
            tool="create_ticket",
            arguments={"title": "T", "description": "D"},
            only_if=["id"],
            **HOURLY,
        )["answer"]
    )
    watching(
        api, tool="run_python", arguments={"code": "7"}, only_if=["value > 5"], responsible=colleague.user.username
    )
    assert [one["calls"] for one in reminders(colleague)] == [[]]


def test_a_watcher_proposes_no_read_that_would_carry_the_reminded_persons_data_out(employee):
    api = employee(labels=["web.read"])
    watch = {"tool": "search_tickets", "only_if": ["id"], "action": "parse_webpage", "name": "W", "message": "M"}
    assert "a draft or a write" in api.use("create_watcher", **watch, **HOURLY)["answer"]


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [({"only_if": ["total > 1"]}, "group, orders, amount"), ({"responsible": "manger"}, "manger is neither")],
)
def test_its_owner_is_told_at_once_of_a_mistake(employee, mistake, cause):
    watching(api := employee("Sales East"), **{"tool": "get_sales_report", "only_if": ["amount > 1"]} | mistake)
    assert cause in eventually(lambda: scheduler.count_outcomes() or api.get("notices/").json()["results"])[0]["text"]
