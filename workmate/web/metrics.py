"""Prometheus metrics. They are read from the database, so any replica gives those of the whole installation."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from django.conf import settings
from django.db.models import Count, Min, Sum
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from agents.models import Spending, Task
from insights.models import PersonWeek, ToolHour
from knowledge.models import Document
from workmate.web import health


def _family(kind: Any, name: str, meaning: str, labels: Sequence[str], rows: Iterable[Sequence[Any]]) -> Metric:
    family = kind(f"workmate_{name}", meaning, labels=labels)
    for *values, number in rows:
        family.add_metric(values, float(number or 0))
    found: Metric = family
    return found


class Installation(Collector):
    def collect(self) -> Iterator[Metric]:
        parts = health.parts_that_answer()
        yield _family(GaugeMetricFamily, "up", "Whether a part answers.", ["part"], parts.items())
        if parts["database"]:
            yield from self._gauges()
            yield from self._counters()

    def _gauges(self) -> Iterator[Metric]:
        unfinished = Task.objects.filter(due_at__isnull=False)
        counts = dict.fromkeys([Task.State.QUEUED, Task.State.RUNNING, Task.State.WAITING], 0)
        states = counts | dict(unfinished.values_list("state").annotate(Count("pk")))
        yield _family(
            GaugeMetricFamily,
            "tasks",
            "Tasks that have not ended.",
            ["state"],
            [(str(state), n) for state, n in states.items()],
        )
        oldest = unfinished.filter(state=Task.State.QUEUED, last_event=1).aggregate(at=Min("created_at"))["at"]
        waited = (timezone.now() - oldest).total_seconds() if oldest else 0
        yield GaugeMetricFamily(
            "workmate_queue_seconds", "How long the oldest new task has waited for a worker.", waited
        )
        yield GaugeMetricFamily(
            "workmate_documents_waiting", "Documents to index.", Document.objects.unfinished().count()
        )

    def _counters(self) -> Iterator[Metric]:
        sums = PersonWeek.objects.aggregate(
            **{f"all_{name}": Sum(name, default=0) for name in ("ended", "completed", "working_seconds")}
        )
        yield CounterMetricFamily("workmate_tasks_ended", "Of those that people started.", sums["all_ended"])
        yield CounterMetricFamily("workmate_tasks_completed", "Of those that people started.", sums["all_completed"])
        yield CounterMetricFamily("workmate_task_seconds", "Work on the completed ones.", sums["all_working_seconds"])
        calls = list(ToolHour.objects.values_list("tool", "outcome").annotate(Sum("calls"), Sum("milliseconds")))
        yield _family(
            CounterMetricFamily, "tool_calls", "Calls in ended tasks.", ["tool", "outcome"], [row[:3] for row in calls]
        )
        worked = [(tool, time / 1000) for tool, outcome, _, time in calls if outcome == ToolHour.Outcome.OK]
        yield _family(CounterMetricFamily, "tool_seconds", "Spent in the calls that worked.", ["tool"], worked)
        for name, meaning in (("input_tokens", "Sent."), ("output_tokens", "Received."), ("cost", "At its prices.")):
            spent = Spending.objects.values_list("model").annotate(Sum(name))
            yield _family(CounterMetricFamily, f"model_{name}", meaning, ["model"], spent)


def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        raise Http404
    if not constant_time_compare(request.headers.get("Authorization", ""), f"Bearer {settings.METRICS_TOKEN}"):
        return HttpResponse(status=401, headers={"WWW-Authenticate": "Bearer"})
    return HttpResponse(generate_latest(Installation()), CONTENT_TYPE_LATEST)
