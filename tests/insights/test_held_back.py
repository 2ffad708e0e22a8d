"""What an administrator holds back says nothing of the work, and so enters no figure and no gap."""

import uuid

import pytest
from django.utils import timezone

from agents.automation.schedules import scheduler
from agents.conversations import cards
from agents.conversations.tasks import start_task
from agents.models import Schedule, Task
from agents.runtime import loop
from agents.runtime.progress import Progress
from insights.figures.counting import collector
from insights.models import Gap, PersonWeek
from permissions.models import Pilot
from tests.support.automation import DAILY
from tests.support.fake_model import call, say
from tools.catalogue.switches import switch

REMEMBER = "/remember_preference preference=Short"
pytestmark = pytest.mark.usefixtures("counting")


@pytest.fixture
def member(pilot, make_user):
    labels = ["preferences.remember", "knowledge.search", "tickets.read", "schedules.use"]
    return make_user(department=pilot.department, labels=labels)


def counted(user):
    """Tasks that ended, those that were completed, calls with an argument or permission error, and gaps."""
    collector.collect()
    week = PersonWeek.objects.get(user=user)
    return week.ended, week.completed, week.calls - week.clean_calls, Gap.objects.filter(user=user).count()


def test_tasks_that_need_a_stopped_tool_are_left_out(run, model, member, admin_user):
    run("/search_knowledge query=leave", member)
    switch("remember_preference", is_on=False, acting_user=admin_user)
    typed = run(REMEMBER, member)
    run(model.script(call("remember_preference", preference="Short"), say("I cannot.")).marker, member)
    looking = model.script(call("find_tools", query="remember my preference"), say("I cannot."))
    run(looking.marker, member)
    assert counted(member) == (1, 1, 0, 0)
    assert "An administrator has stopped this tool" in typed.task.answer
    assert "stopped_for_now" in looking.sent


def test_a_switch_hides_no_real_gap_and_shows_no_tool_to_those_who_lack_it(run, model, member, admin_user):
    for name in ("remember_preference", "search_orders"):
        switch(name, is_on=False, acting_user=admin_user)
    run(model.script(call("find_tools", query="find support tickets in Jira"), say("I cannot.")).marker, member)
    assert run("/search_orders", member).calls[0].error["code"] == "unknown_tool"
    assert counted(member) == (2, 0, 1, 1)


@pytest.mark.parametrize("by", ["switch", "shadow"])
def test_a_waiting_card_that_is_held_back_is_left_out(run, member, pilot, admin_user, by):
    run("/search_knowledge query=leave", member)
    task = start_task(REMEMBER, acting_user=member)
    loop.run_task(task.pk)
    if by == "switch":
        switch("remember_preference", is_on=False, acting_user=admin_user)
    else:
        Pilot.objects.filter(pk=pilot.pk).update(stage="shadow")
    [card] = Progress.of(task).cards
    cards.decide(card.pk, approve=True, digest=card.digest, acting_user=member)
    loop.run_task(task.pk)
    assert (counted(member), member.preferences.count()) == ((1, 1, 0, 0), 0)


def test_direct_mode_says_that_search_is_stopped_and_not_that_it_found_nothing(run, settings, member, admin_user):
    settings.CHAT_BASE_URL = ""
    switch("search_knowledge", is_on=False, acting_user=admin_user)
    answer = run("How much annual leave do I have?", member).task.answer
    assert ("has stopped this tool" in answer, "Nothing relevant" in answer) == (True, False)
    assert counted(member) == (0, 0, 0, 0)


def test_a_watcher_whose_tool_is_stopped_has_not_failed(member, admin_user):
    work = {"tool": "search_knowledge", "arguments": {"query": "leave"}, "message": "Look."}
    work |= {"name": "Watch", "only_if": ["score > 0"]}
    fields = {"name": "Watch", "kind": "watcher", "work": work, "recurrence": DAILY, "next_at": timezone.now()}
    watcher = Schedule.objects.create(pk=uuid.uuid4(), owner=member, **fields)
    switch("search_knowledge", is_on=False, acting_user=admin_user)
    scheduler.tick()
    loop.run_task(watcher.runs.get().pk)
    scheduler.count_outcomes()
    watcher.refresh_from_db()
    assert (Task.objects.get(user=member).state, watcher.runs.get().is_counted, watcher.failures) == ("failed", True, 0)
