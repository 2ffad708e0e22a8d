"""The five pilot figures: what each means, its target, and the tasks behind it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db.models import Count, F, Q, QuerySet, Sum
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from insights.figures.scope import Scope
from insights.figures.weeks import WEEK, start_of, weeks_up_to
from insights.models import Fact, PersonWeek
from insights.models.figures import COUNTED

Sums = Counter[str]


@dataclass(frozen=True)
class Figure:
    key: str
    title: StrOrPromise
    definition: StrOrPromise
    unit: StrOrPromise  # What the sample is made of.
    numerator: str
    denominator: str
    target: float
    higher_is_better: bool
    misses: Q  # The rows that count against it.
    is_time: bool = False

    def shown(self, value: float | None) -> str:
        if value is None:
            return "–"
        if not self.is_time:
            return f"{value:.1%}".replace(".0%", "%")
        return _("%.1f s") % value if value < 60 else _("%s min") % f"{value / 60:.1f}".removesuffix(".0")

    @property
    def goal(self) -> str:
        return (_("over %s") if self.higher_is_better else _("under %s")) % self.shown(self.target)


COMPLETION = Figure(
    "completion",
    gettext_lazy("Task completion"),
    gettext_lazy(
        "Of the tasks that people started and that have ended, those that reached a result. These count against it: "
        "a task that failed, was cancelled or expired, found no document or tool, ended on a failed call, left a "
        "write failed or unknown, or had all its writes rejected."
    ),
    gettext_lazy("tasks"),
    numerator="completed",
    denominator="ended",
    target=0.85,
    higher_is_better=True,
    misses=Q(completed=0),
)
TIME = Figure(
    "time",
    gettext_lazy("Mean time to result"),
    gettext_lazy(
        "From the message to the end of each completed task, less the time that it waited for a card, an answer or "
        "a second approver."
    ),
    gettext_lazy("completed tasks"),
    numerator="working_seconds",
    denominator="completed",
    target=240,
    higher_is_better=False,
    misses=Q(working_seconds__gte=240),
    is_time=True,
)
CLEAN_CALLS = Figure(
    "calls",
    gettext_lazy("Calls without an argument or permission error"),
    gettext_lazy(
        "Of the tool calls in ended tasks, those that were not refused for bad arguments, a missing right, a company "
        "rule or a tool that does not exist. Planning, asking and looking for tools are not counted."
    ),
    gettext_lazy("calls"),
    numerator="clean_calls",
    denominator="calls",
    target=0.95,
    higher_is_better=True,
    misses=Q(clean_calls__lt=F("calls")),
)
CORRECTED = Figure(
    "corrected",
    gettext_lazy("Results that the user corrected"),
    gettext_lazy(
        "Of the tasks that ended with an answer, those where the employee wrote a correction, gave a bad rating, "
        "edited or rejected a card, or undid a write."
    ),
    gettext_lazy("results"),
    numerator="corrected",
    denominator="results",
    target=0.2,
    higher_is_better=False,
    misses=Q(corrected=1),
)
ACTIVE = Figure(
    "active",
    gettext_lazy("Members who start a task each week"),
    gettext_lazy(
        "Of the people who were in a running pilot at some time in a week, those who started a task in it. Over "
        "several weeks, each person counts once for each week."
    ),
    gettext_lazy("members"),
    numerator="active",
    denominator="members",
    target=0.6,
    higher_is_better=True,
    misses=Q(started=0),
)
FIGURES = {one.key: one for one in (COMPLETION, TIME, CLEAN_CALLS, CORRECTED, ACTIVE)}


@dataclass(frozen=True)
class Reading:
    figure: Figure
    sums: Sums

    @property
    def sample(self) -> int:
        return self.sums[self.figure.denominator]

    @property
    def value(self) -> float | None:
        return self.sums[self.figure.numerator] / self.sample if self.sample else None

    @property
    def is_met(self) -> bool | None:
        if self.value is None:
            return None
        return self.value > self.figure.target if self.figure.higher_is_better else self.value < self.figure.target

    @property
    def waiting_seconds(self) -> float | None:
        return self.sums["waiting_seconds"] / self.sample if self.sample and self.figure.is_time else None

    @property
    def waiting(self) -> str:
        return "" if self.waiting_seconds is None else self.figure.shown(self.waiting_seconds)

    def __str__(self) -> str:
        return self.figure.shown(self.value)


def readings_of(sums: Sums) -> list[Reading]:
    return [Reading(figure, sums) for figure in FIGURES.values()]


def total_of(parts: Iterable[Sums]) -> Sums:
    return sum(parts, Counter())


def people_weeks(scope: Scope, first: date, last: date) -> QuerySet[PersonWeek]:
    return PersonWeek.objects.filter(scope.filter_on("department"), monday__range=(first, last))


def sums_by(column: str, weeks: QuerySet[PersonWeek]) -> dict[Any, Sums]:
    members = Q(is_member=True)
    counted = {f"sum_{name}": Sum(name) for name in COUNTED}
    counted_people = {
        "sum_members": Count("pk", filter=members),
        "sum_active": Count("pk", filter=members & Q(started__gt=0)),
    }
    found: dict[Any, Sums] = defaultdict(Counter)
    for row in weeks.values(column).annotate(**counted, **counted_people):
        key = row.pop(column)
        found[key] = Counter({name.removeprefix("sum_"): value for name, value in row.items()})
    return found


def by_week(scope: Scope, last: date, count: int) -> dict[date, Sums]:
    """Oldest first, and with the weeks in which nothing happened."""
    mondays = weeks_up_to(last, count)
    found = sums_by("monday", people_weeks(scope, mondays[0], last))
    return {monday: found[monday] for monday in mondays}


def by_department(scope: Scope, first: date, last: date) -> list[tuple[int, int, Sums]]:
    """The departments that have figures, each with its depth. A department's figures include those below it."""
    totals: dict[int, Sums] = defaultdict(Counter)
    for department, sums in sums_by("department", people_weeks(scope, first, last)).items():
        for above in scope.tree.lineage(department):
            totals[above] += sums
    return [(pk, depth, totals[pk]) for pk, depth in scope.tree.walk(scope.root) if totals.get(pk)]


def facts_in(scope: Scope, first: date, last: date) -> QuerySet[Fact]:
    within = Q(started_at__gte=start_of(first), started_at__lt=start_of(last + WEEK))
    return Fact.objects.filter(within, scope.filter_on("week__department"))
