from datetime import timedelta

import pytest
from django.utils import timezone

from agents.conversations import cards
from agents.conversations.tasks import start_task
from agents.models import Task
from agents.runtime import loop
from agents.runtime.progress import Progress
from insights.figures.counting import collector
from insights.figures.tool_health import health_by_hour, health_since
from insights.models import Fact, ToolHour, ToolSymptom
from insights.review.feedback import give_feedback
from permissions.models import User
from tests.support.fake_model import call, say
from tests.support.history import OK, History, count_all, failed

CONSOLE = "/admin/console/"


@pytest.fixture
def nothing_counted(counting):
    count_all()
    for kind in (ToolHour, ToolSymptom):
        kind.objects.all().delete()
    return timezone.now() - timedelta(hours=3)


def test_calls_success_latency_size_and_failures_are_counted_once(nothing_counted, admin_client, make_user):
    history, user, now = History(), make_user(), timezone.now()
    task = history.task(
        user,
        now,
        "get_shipment",
        "get_shipment",
        ("get_shipment", failed("timeout")),
        ("made_up", failed("unknown_tool")),
    )
    history.task(
        user,
        now - timedelta(hours=1),
        ("get_shipment", failed("stopped")),
        ("get_shipment", OK | {"data": {"total": 1234}}),
    )
    history.save()
    collector.collect()
    give_feedback(task.pk, {"rating": "good"}, acting_user=user)
    collector.collect()
    found = health_since(nothing_counted)
    health = found["get_shipment", 1]
    assert (health.calls, health.success_percent, round(health.mean_milliseconds), health.mean_bytes) == (
        5,
        75,
        107,
        17,
    )
    assert (dict(health.failures), found["(unknown)", 0].calls) == (
        {"Time-out": 1, "Rejected, previewed or stopped": 1},
        1,
    )
    by_hour = sorted(health_by_hour(nothing_counted, "get_shipment").items())
    assert [one.mean_milliseconds for _, one in by_hour] == [110, 105]
    assert admin_client.get(f"{CONSOLE}tools/get_shipment/").text.count("<circle") == 4


def test_each_symptom_of_real_calls_names_the_part_to_change(nothing_counted, run, model, admin_client):
    user = User.objects.get(username="director")
    for number in range(3):
        script = model.script(
            call("search_customers", query="nobody at all"),
            call("get_sales_report"),
            call("get_shipment", order_id="7"),
            call("get_leave_balance"),
            call("get_leave_balance"),
            call("run_python", code="list(range(9000))"),
            call("create_ticket", title=f"T{number}", description="D"),
            say("Done."),
        )
        run(script.marker, user, approve=False)
        task = start_task(
            model.script(call("remember_preference", preference="A"), say("Done.")).marker, acting_user=user
        )
        loop.run_task(task.pk)
        [card] = Progress.of(task).cards
        card = cards.edit(card.pk, arguments={"preference": f"B{number}"}, digest=card.digest, acting_user=user)
        cards.decide(card.pk, approve=True, digest=card.digest, acting_user=user)
        loop.run_task(task.pk)
    collector.collect()
    found = {
        name: {one.kind: one.detail for one in health.symptoms}
        for (name, _), health in health_since(nothing_counted).items()
    }
    assert found == {
        "search_customers": {"wrongly_chosen": "get_sales_report"},
        "get_sales_report": {},
        "get_shipment": {"bad_arguments": "order_id", "wrongly_chosen": "get_leave_balance"},
        "get_leave_balance": {"repeated": ""},
        "run_python": {"oversized": ""},
        "create_ticket": {"rejected": ""},
        "remember_preference": {"rejected": "preference"},
    }
    page = admin_client.get(f"{CONSOLE}tools/").text
    for advice in (
        "switched to get_sales_report",
        "Mostly “order_id”",
        "“if_empty”",
        "filter, page",
        "change “preference”",
    ):
        assert advice in page


def test_the_playground_runs_a_read_previews_a_write_and_leaves_no_trace_in_the_chat(stack, counting, client_of):
    client = client_of(user := User.objects.get(username="admin"))
    before = list(user.conversations.filter(deleted_at=None))

    def tried(tool, arguments):
        address = client.post(f"{CONSOLE}playground/?tool={tool}", {"arguments": arguments})["Location"]
        assert client.get(address)["Refresh"] == "1"
        loop.run_task(address.rpartition("=")[2])
        return client.get(address).text

    assert "36 months" in tried("search_knowledge", '{"query": "When are laptops replaced?"}')
    assert "The arguments are not valid" in tried("search_knowledge", "{no")
    assert "The card that it would raise" in tried("remember_preference", '{"preference": "From the playground"}')
    assert not user.preferences.filter(text="From the playground").exists()
    assert "You cannot try this tool" in client.post(f"{CONSOLE}playground/?tool=search_orders").text
    collector.collect()
    assert list(user.conversations.filter(deleted_at=None)) == before
    assert not Fact.objects.filter(task__in=Task.objects.filter(origin="trial")).exists()
