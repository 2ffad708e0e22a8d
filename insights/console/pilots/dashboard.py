"""The pilot figures, and the tasks behind them."""

from datetime import date
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from agents.llm import budgets
from insights.console.base import console_page, int_param, render_page, scope_param, week_context, week_param
from insights.console.charts import Chart, Point
from insights.figures import definitions
from insights.figures.definitions import ACTIVE, FIGURES, Figure, Reading, Sums, readings_of
from insights.figures.scope import Scope
from insights.figures.weeks import monday_of
from insights.review.weekly import readable_by
from permissions.models import Pilot, User

WEEKS_SHOWN = 12
ROWS = 50


def _tasks_url(figure: Figure, department: int | None, first: date, last: date) -> str:
    wanted = {"figure": figure.key, "department": department or "", "from": first, "week": last}
    return reverse("console:tasks", query=wanted)


def linked_readings(sums: Sums, department: int | None, first: date, last: date) -> list[tuple[Reading, str]]:
    return [(one, _tasks_url(one.figure, department, first, last)) for one in readings_of(sums)]


def _trend(figure: Figure, weeks: dict[date, Sums], scope: Scope) -> Chart:
    readings = {monday: Reading(figure, sums) for monday, sums in weeks.items()}
    points = [
        Point(one.value, f"{monday}: {one} (n = {one.sample})", _tasks_url(figure, scope.root, monday, monday))
        for monday, one in readings.items()
    ]
    return Chart(points, top=0 if figure.is_time else 1, target=figure.target)


@console_page(for_departments=True)
def dashboard(request: HttpRequest, user: User) -> HttpResponse:
    scope, week = scope_param(request, user), week_param(request, monday_of())
    weeks = definitions.by_week(scope, week, WEEKS_SHOWN)
    used = budgets.budgets_of(Pilot.objects.filter(scope.filter_on("department")), budgets.this_month())
    context = {
        "scope": scope,
        "first": min(weeks),
        "cards": [
            (one, link, _trend(one.figure, weeks, scope))
            for one, link in linked_readings(weeks[week], scope.root, week, week)
        ],
        "figures": FIGURES.values(),
        "weeks": [(day, linked_readings(sums, scope.root, day, day)) for day, sums in reversed(weeks.items()) if sums],
        "departments": [
            (pk, scope.tree.names[pk], depth, linked_readings(sums, pk, week, week))
            for pk, depth, sums in definitions.by_department(scope, week, week)
        ],
        "near_budget": [budget for budget in used if budget.is_near],
    }
    return render_page(request, "dashboard", _("Dashboard"), context | week_context(week, monday_of()))


@console_page(for_departments=True)
def tasks(request: HttpRequest, user: User) -> HttpResponse:
    if not (figure := FIGURES.get(request.GET.get("figure", definitions.COMPLETION.key))):
        raise Http404
    scope, last = scope_param(request, user), week_param(request, monday_of())
    first, skipped = week_param(request, last, "from"), int_param(request.GET, "skip") or 0
    rows: QuerySet[Any]
    if figure is ACTIVE:
        rows = definitions.people_weeks(scope, first, last).filter(is_member=True).select_related("user", "department")
        rows = rows.order_by("-monday", "user")
    else:
        rows = (
            definitions.facts_in(scope, first, last).filter(Q((f"{figure.denominator}__gt", 0))).order_by("-started_at")
        )
        readable = readable_by(user).filter(pk=OuterRef("pk"))
        rows = rows.select_related("week__user", "week__department").annotate(is_readable=Exists(readable))
        rows = rows.filter(week__user=person) if (person := int_param(request.GET, "person")) else rows
    found = list((rows.filter(figure.misses) if request.GET.get("misses") else rows)[skipped : skipped + ROWS + 1])
    sums = definitions.total_of(definitions.sums_by("monday", definitions.people_weeks(scope, first, last)).values())
    context = {
        "scope": scope,
        "first": first,
        "reading": Reading(figure, sums),
        "of_people": figure is ACTIVE,
        "rows": found[:ROWS],
        "skip_back": max(skipped - ROWS, 0) if skipped else None,
        "skip_on": skipped + ROWS if found[ROWS:] else None,
    }
    return render_page(request, "tasks", str(figure.title), context | week_context(last, last))
