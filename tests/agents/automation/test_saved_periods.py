from datetime import date, datetime

import pytest
from playwright.sync_api import expect

from agents.automation.playbooks.expressions import Condition, days_from, filled
from agents.automation.playbooks.from_task import save_as_playbook
from agents.automation.playbooks.library import days_of, definition_of
from agents.models import Task
from tests.support.automation import run as run_playbook
from tests.support.automation import save
from tests.support.fake_model import call, say
from tests.support.pages import press, settled
from tools.catalogue.registry import tool_named

MONDAY = "2027-01-04T07:00Z"  # It is 15:00 in Shanghai. The month, the quarter and the year began on the same day.
LATER = "2027-05-20T02:30Z"  # A Thursday.


@pytest.fixture
def saved(run, model, make_user):
    """Saves a task of that Monday, and gives the playbook and its first step's arguments in a later run."""
    labels = ["playbooks.use", "orders.read", "logs.read", "analysis.run"]
    user = make_user(department="Sales East", labels=labels, time_zone="Asia/Shanghai")

    def save_task(words, tool="search_orders", **arguments):
        task = run(f"{words} {model.script(call(tool, **arguments), say('Done.')).marker}", user).task
        Task.objects.filter(pk=task.pk).update(created_at=MONDAY)
        definition = definition_of(save_as_playbook(task.pk, acting_user=user))
        names = days_of(user, datetime.fromisoformat(LATER)) | {one.name: "asked" for one in definition.inputs}
        return filled(definition.steps[0].arguments, names, tool_named(tool).schema)

    return save_task


@pytest.mark.parametrize(
    ("words", "then", "later"),
    [
        ("Orders of the last 7 days", ("2026-12-28", "2027-01-03"), ("2027-05-13", "2027-05-19")),
        ("Orders of last week", ("2026-12-28", "2027-01-03"), ("2027-05-10", "2027-05-16")),
        ("Orders of the last 30 days", ("2026-12-05", "2027-01-04"), ("2027-04-20", "2027-05-20")),
        ("最近三十天的订单", ("2026-12-06", "2027-01-04"), ("2027-04-21", "2027-05-20")),
        ("Orders this year", ("2027-01-01", "2027-01-04"), ("2027-01-01", "2027-05-20")),
        ("今年的订单", ("2027-01-01", "2027-12-31"), ("2027-01-01", "2027-12-31")),
        ("Orders this quarter", ("2027-01-01", "2027-01-04"), ("2027-04-01", "2027-05-20")),
        ("Orders this month", ("2027-01-01", "2027-01-31"), ("2027-05-01", "2027-05-31")),
        ("Orders this week", ("2027-01-04", "2027-01-04"), ("2027-05-17", "2027-05-20")),
        ("Today's orders", ("2027-01-04", "2027-01-04"), ("2027-05-20", "2027-05-20")),
        ("Orders of last year", ("2026-01-01", "2026-12-31"), ("2026-01-01", "2026-12-31")),
        ("上个月的订单", ("2026-12-01", "2026-12-31"), ("2027-04-01", "2027-04-30")),
        ("Orders of the past three months", ("2026-10-04", "2027-01-04"), ("2027-02-20", "2027-05-20")),
        ("Orders of the last 3 months", ("2026-10-01", "2026-12-31"), ("2027-02-01", "2027-04-30")),
        ("Orders since last month", ("2026-12-01", "2027-01-04"), ("2027-04-01", "2027-05-20")),
        ("Orders of last Friday", ("2027-01-01", "2027-01-01"), ("2027-05-14", "2027-05-14")),
        ("Orders from 2026-12-28 to 2027-01-03", ("2026-12-28", "2027-01-03"), ("2026-12-28", "2027-01-03")),
        ("Orders since 2026-12-28", ("2026-12-28", "2027-01-04"), ("2026-12-28", "2027-05-20")),
        ("Orders in December", ("2026-12-01", "2026-12-31"), ("asked", "asked")),
        ("The same for the east", ("2026-12-28", "2027-01-03"), ("asked", "asked")),
        ("The same for the east", ("2026-12-01", "2026-12-31"), ("2027-04-01", "2027-04-30")),
    ],
)
def test_a_saved_task_keeps_the_period_that_was_meant(saved, words, then, later):
    assert tuple(saved(words, from_date=then[0], to_date=then[1]).values()) == later


def test_times_and_the_days_in_code_move_too(saved):
    logs = "search_service_logs"
    assert saved("Errors yesterday", logs, from_time="2027-01-03T00:00", to_time="2027-01-03T23:59") == {
        "from_time": "2027-05-19T00:00:00",
        "to_time": "2027-05-19T23:59:00",
    }
    assert saved("Errors in the last 24 hours", logs, from_time="2027-01-03T15:00", to_time="2027-01-04T15:00") == {
        "from_time": "2027-05-19T02:30:00+00:00",
        "to_time": "2027-05-20T02:30:00+00:00",
    }
    code = "[d for d in ['x'] if d >= '{}' and d < '{} 00:00:00'] or 1"
    assert saved("Last month", "run_python", code=code.format("2026-12-01", "2027-01-01")) == {
        "code": code.format("2027-04-01", "2027-05-01")
    }


def test_a_day_s_name_in_a_condition_is_a_day_only_beside_a_date():
    names = days_from(date(2027, 1, 4)) | {"kind": "month_end", "due": "2027-01-31"}
    assert [Condition.read(f"{name} == month_end").holds(names) for name in ("kind", "due")] == [True, True]


def test_the_page_asks_which_period_is_meant(employee, page_of):
    api = employee("Sales East")
    task = api.use("search_orders", from_date="2026-12-28", to_date="2027-01-03")
    Task.objects.filter(pk=task["id"]).update(created_at=MONDAY)
    press(settled(page := page_of(api.user, f"/c/{task['conversation']}/")), "Save as playbook")
    dialog = page.get_by_role("dialog")
    expect(dialog.locator("legend")).to_have_text("Which period do you mean by 2026-12-28 to 2027-01-03?")
    expect(dialog.locator("label")).to_have_text(
        ["Last week", "The last 7 days", "The same dates at every run", "Ask me at each run"]
    )
    dialog.get_by_label("The last 7 days").check()
    press(dialog, "Save")
    expect(page.locator(".steps dd")).to_have_text(["{{ today-7 }}", "{{ yesterday }}"])


def test_an_input_may_have_the_name_of_a_day_that_was_not_always_one(employee):
    api, step = employee("Sales East"), {"id": "now", "tool": "search_orders"}
    step["arguments"] = {"from_date": "{{ year_start }}", "to_date": "{{ until }}"}
    inputs = [{"name": "year_start", "default": "2020-04-01"}, {"name": "until", "type": "date", "default": "today-1"}]
    [made] = run_playbook(api, save(api, step, inputs=inputs))["calls"]
    assert made["arguments"] == {"from_date": "2020-04-01", "to_date": days_of(api.user)["yesterday"]}
