import csv
import io
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from agents.conversations import cards
from agents.conversations.deletion import remove_conversations
from agents.conversations.tasks import start_task
from agents.llm import budgets
from agents.models import Spending, Task
from agents.runtime import loop
from agents.runtime.progress import Progress
from insights.figures.counting import collector
from insights.figures.weeks import WEEK, monday_of, start_of
from insights.models import Fact, PersonWeek
from insights.review.feedback import give_feedback
from permissions.models import Department
from tests.support.history import EMPTY, OK, History, count_all, failed

DASHBOARD = "/admin/console/dashboard/"
pytestmark = pytest.mark.usefixtures("counting")


def readings(client, department, week):
    cards = client.get(DASHBOARD, {"department": department.pk, "week": week}).context["cards"]
    return {reading.figure.key: (reading.value, reading.sample) for reading, *_ in cards}


@pytest.fixture
def known(team, make_user):
    """Ten ended tasks of two people in one week, and much that must not count. Three more members start nothing."""
    week, history = monday_of() - 2 * WEEK, History()
    below = Department.objects.create(name=f"=Below {team}", parent=team)
    ann, bo, at = make_user(department=team), make_user(department=below), start_of(week) + timedelta(days=1)
    history.task(ann, start_of(week), "search_orders", "search_tickets", seconds=30)
    history.task(ann, at, ("search_orders", failed("invalid_arguments")), "search_orders", seconds=90)
    history.task(ann, at, "set_plan", "create_ticket", seconds=700, waited_seconds=400)
    wrong = history.task(ann, at, "search_orders", seconds=60, feedback={"correction": "It is 12."})
    history.task(ann, at, ("search_knowledge", EMPTY), answer="I found nothing.")
    history.task(ann, at, "find_tools", answer="I cannot.")
    history.task(bo, at, ("search_orders", failed("permission")))
    history.task(bo, at, ("create_ticket", failed("rejected"), "rejected"))
    history.task(bo, at, ("search_orders", failed("timeout")), state="failed", reason="model-error")
    history.task(bo, start_of(week + WEEK) - timedelta(seconds=1), ("create_ticket", OK, "undone"), seconds=20)

    history.task(ann, at + timedelta(hours=1), message="Correction: It is 12.", conversation=wrong.conversation)
    history.task(ann, at, ("create_ticket", failed("stopped")))
    history.task(ann, at, state="failed", reason="model-error", notice=budgets.USED_UP)
    history.task(ann, at, ("search_orders", {"status": "ok"}))  # It cannot be counted, and is skipped.
    history.task(bo, at, "search_orders", origin="schedule")
    history.task(bo, at, "search_orders", origin="trial")
    history.task(bo, at, state="awaiting-confirmation", reason="card", finished_at=None)
    history.task(bo, start_of(week + WEEK), "search_orders")
    history.task(make_user(), at, "search_orders")
    history.save()
    for _ in range(3):
        PersonWeek.objects.create(user=make_user(), department=team, monday=week, is_member=True)
    count_all()
    return week, below, bo


def test_each_figure_is_what_was_worked_out_by_hand_and_outlasts_the_conversations(admin_client, team, known):
    week, below, bo = known
    by_hand = {
        "completion": (5 / 10, 10),
        "time": ((30 + 90 + 300 + 60 + 20) / 5, 5),
        "calls": (9 / 11, 11),
        "corrected": (3 / 9, 9),
        "active": (2 / 5, 5),
    }
    assert readings(admin_client, team, week) == by_hand
    page = admin_client.get(DASHBOARD, {"department": team.pk, "week": week + timedelta(3)})
    assert "Waiting on people: 1.3 min" in page.text
    assert [(name, str(cells[0][0])) for _, name, _, cells in page.context["departments"]] == [
        (team.name, "50%"),
        (below.name, "25%"),
    ]
    remove_conversations(bo.conversations.all())
    assert readings(admin_client, team, week) == by_hand


def test_each_figure_opens_what_is_behind_it(admin_client, team, known):
    cards = admin_client.get(DASHBOARD, {"department": team.pk, "week": known[0]}).context["cards"]
    counts = [
        [len(admin_client.get(link + only).context["rows"]) for only in ("", "&misses=1")] for _, link, _ in cards
    ]
    assert counts == [[10, 5], [5, 1], [9, 2], [9, 3], [5, 3]]


def test_no_data_shows_as_none_and_not_as_zero(admin_client, team):
    assert set(readings(admin_client, team, monday_of()).values()) == {(None, 0)}
    page = admin_client.get(DASHBOARD, {"department": team.pk}).text
    assert (page.count("No data in this week"), "<circle" in page, "sample data" in page) == (5, False, True)
    assert "Too early to tell" in admin_client.get("/admin/console/report/", {"department": team.pk}).text


def test_a_real_task_is_counted_with_its_wait_and_again_when_it_is_corrected(admin_client, pilot, make_user):
    user, _idle = (make_user(department=pilot.department, labels=["preferences.remember"]) for _ in range(2))
    task = start_task("/remember_preference preference=Short", acting_user=user)
    loop.run_task(task.pk)
    collector.collect()
    now = readings(admin_client, pilot.department, monday_of())
    assert (now["active"], now["completion"]) == ((0.5, 2), (None, 0))

    Task.objects.filter(pk=task.pk).update(waiting_since=timezone.now() - timedelta(seconds=50))
    [card] = Progress.of(task).cards
    cards.decide(card.pk, approve=True, digest=card.digest, acting_user=user)
    loop.run_task(task.pk)
    collector.collect()
    assert 50 <= Fact.objects.get(task=task).waiting_seconds < 80
    assert readings(admin_client, pilot.department, monday_of())["corrected"] == (0, 1)
    give_feedback(task.pk, {"rating": "bad"}, acting_user=user)
    collector.collect()
    now = readings(admin_client, pilot.department, monday_of())
    assert (now["corrected"], now["completion"]) == ((1, 1), (1, 1))


@pytest.mark.parametrize(
    ("weeks", "bad", "verdict"),
    [
        ([1, 2], 2, "Ready to widen"),
        ([1, 2], 3, "Not ready to widen"),
        ([1, 1], 0, "Too early"),
        ([0, 1], 0, "Too early"),
    ],
)
def test_the_report_needs_every_target_met_over_two_full_weeks(admin_client, team, make_user, weeks, bad, verdict):
    history, user = History(), make_user(department=team)
    for back in weeks:
        for number in range(20):
            ended = {"state": "failed", "reason": "expired"} if number < bad else {}
            history.task(user, start_of(monday_of() - back * WEEK), "search_orders", **ended)
    history.save()
    count_all()
    page = admin_client.get("/admin/console/report/", {"department": team.pk}).text
    assert verdict in page
    assert ("Task completion is 85%, and should be over 85%." in page) == (bad == 3)


def test_no_exported_cell_can_become_a_formula(admin_client, known, make_user):
    _, below, bo = known
    bo.username, bo.name, bo.last_login = "@bo", '+HYPERLINK("x")', None
    bo.save()
    used = {"input_tokens": 7, "output_tokens": 3, "cost": 1}
    Spending.objects.create(month=timezone.localdate().replace(day=1), user=bo, department=below, model="-1+1", **used)
    files = [
        admin_client.get(f"/admin/console/{page}/", {"department": below.pk, "export": 1})
        for page in ("report", "cost")
    ]
    files.append(admin_client.post("/admin/permissions/user/", {"action": "invite", "_selected_action": [bo.pk]}))
    for file in files:
        cells = [cell for row in csv.reader(io.StringIO(file.content.decode("utf-8-sig"))) for cell in row]
        assert any(cell.startswith("'=Below") for cell in cells)
        assert not [cell for cell in cells if re.match(r"\s*[=+@-]", cell)]


def test_cost_is_summed_by_department_model_and_person(admin_client, team, make_user):
    month, (ann, bo) = timezone.localdate().replace(day=1), (make_user(department=team) for _ in range(2))
    for user, model, tokens, at in [
        (ann, "A", 100, month),
        (ann, "B", 20, month),
        (bo, "A", 3, month),
        (bo, "A", 999, month.replace(year=2001)),
    ]:
        used = {"input_tokens": tokens, "output_tokens": 1, "cost": tokens}
        Spending.objects.create(month=at, user=user, department=team, model=model, **used)
    tables = admin_client.get("/admin/console/cost/", {"department": team.pk}).context["tables"]
    assert {title: list(rows) for title, rows in tables.items()} == {
        "Department": [(team.name, 123, 3, 123)],
        "Model": [("A", 103, 2, 103), ("B", 20, 1, 20)],
        "Person": [(f"({ann.username})", 120, 2, 120), (f"({bo.username})", 3, 1, 3)],
    }
