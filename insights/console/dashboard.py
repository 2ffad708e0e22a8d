"""The pilot figures, the tasks behind them, and the report."""

from datetime import date
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from agents import budgets
from agents.trace import reviewable_by
from insights import figures
from insights.console.base import about_week, console_page, download, is_demo, number_in, scope_in, shown, week_in
from insights.console.charts import Chart, Point
from insights.console.reviews import causes_in
from insights.figures import ACTIVE, FIGURES, Figure, Reading, Sums, readings_of
from insights.models import Review
from insights.readiness import Report
from insights.scope import Scope
from insights.weeks import WEEK, monday_of, weeks_up_to
from permissions.models import Pilot, User

WEEKS_SHOWN = 12
ROWS = 50


def _behind(figure: Figure, department: int | None, first: date, last: date) -> str:
    wanted = {"figure": figure.key, "department": department or "", "from": first, "week": last}
    return reverse("console:tasks", query=wanted)


def _linked(sums: Sums, department: int | None, first: date, last: date) -> list[tuple[Reading, str]]:
    return [(one, _behind(one.figure, department, first, last)) for one in readings_of(sums)]


def _trend(figure: Figure, weeks: dict[date, Sums], scope: Scope) -> Chart:
    readings = {monday: Reading(figure, sums) for monday, sums in weeks.items()}
    points = [
        Point(one.value, f"{monday}: {one} (n = {one.sample})", _behind(figure, scope.root, monday, monday))
        for monday, one in readings.items()
    ]
    return Chart(points, top=0 if figure.is_time else 1, target=figure.target)


@console_page(for_departments=True)
def dashboard(request: HttpRequest, user: User) -> HttpResponse:
    scope, week = scope_in(request, user), week_in(request, monday_of())
    mondays = weeks_up_to(week, WEEKS_SHOWN)
    found = figures.sums_by("monday", figures.people_weeks(scope, mondays[0], week))
    weeks = {monday: found[monday] for monday in mondays}
    used = budgets.budgets_of(Pilot.objects.filter(scope.holds("department")), budgets.this_month())
    context = {
        "scope": scope,
        "first": mondays[0],
        "cards": [
            (one, link, _trend(one.figure, weeks, scope)) for one, link in _linked(weeks[week], scope.root, week, week)
        ],
        "figures": FIGURES.values(),
        "weeks": [(day, _linked(sums, scope.root, day, day)) for day, sums in reversed(weeks.items()) if sums],
        "departments": [
            (pk, scope.tree.names[pk], depth, _linked(sums, pk, week, week))
            for pk, depth, sums in figures.by_department(scope, week, week)
        ],
        "near_budget": [budget for budget in used if budget.is_near],
    }
    return shown(request, "dashboard", _("Dashboard"), context | about_week(week, monday_of()))


@console_page(for_departments=True)
def tasks(request: HttpRequest, user: User) -> HttpResponse:
    if not (figure := FIGURES.get(request.GET.get("figure", figures.COMPLETION.key))):
        raise Http404
    scope, last = scope_in(request, user), week_in(request, monday_of())
    first, skipped = week_in(request, last, "from"), number_in(request.GET, "skip") or 0
    rows: QuerySet[Any]
    if figure is ACTIVE:
        rows = figures.people_weeks(scope, first, last).filter(is_member=True).select_related("user", "department")
        rows = rows.order_by("-monday", "user")
    else:
        rows = figures.facts_in(scope, first, last).filter(Q((f"{figure.whole}__gt", 0))).order_by("-started_at")
        readable = reviewable_by(user).filter(pk=OuterRef("pk"), conversation__deleted_at=None)
        rows = rows.select_related("week__user", "week__department").annotate(is_readable=Exists(readable))
        rows = rows.filter(week__user=person) if (person := number_in(request.GET, "person")) else rows
    found = list((rows.filter(figure.misses) if request.GET.get("misses") else rows)[skipped : skipped + ROWS + 1])
    sums = figures.total_of(figures.sums_by("monday", figures.people_weeks(scope, first, last)).values())
    context = {
        "scope": scope,
        "first": first,
        "reading": Reading(figure, sums),
        "of_people": figure is ACTIVE,
        "rows": found[:ROWS],
        "skip_back": max(skipped - ROWS, 0) if skipped else None,
        "skip_on": skipped + ROWS if found[ROWS:] else None,
    }
    return shown(request, "tasks", str(figure.title), context | about_week(last, last))


@console_page(for_departments=True)
def report(request: HttpRequest, user: User) -> HttpResponse:
    """It covers full weeks only, since few have started anything on a Monday morning."""
    scope, last = scope_in(request, user), week_in(request, monday_of() - WEEK)
    judged = Report.up_to(last, scope)
    first = min(judged.weeks)
    if "export" in request.GET:
        return download(f"pilot-report-{last}.csv", _as_rows(judged, scope, is_sample=is_demo()))
    reviews = Review.objects.filter(scope.holds("fact__week__department"), monday__range=(first, last))
    context = {
        "scope": scope,
        "first": first,
        "report": judged,
        "figures": FIGURES.values(),
        "overall": _linked(figures.total_of(judged.weeks.values()), scope.root, first, last),
        "weeks": [(day, _linked(sums, scope.root, day, day)) for day, sums in judged.weeks.items()],
        "causes": causes_in(reviews),
        "pilots": Pilot.objects.filter(scope.holds("department")).select_related("department"),
    }
    return shown(request, "report", _("Pilot report"), context | about_week(last, monday_of() - WEEK))


def _as_rows(judged: Report, scope: Scope, *, is_sample: bool) -> list[list[Any]]:
    name, mondays = f"{scope} ({_('sample data')})" if is_sample else str(scope), list(judged.weeks)
    periods = [(mondays[0], mondays[-1], judged.readings)]
    periods += [(monday, monday, readings_of(sums)) for monday, sums in judged.weeks.items()]
    heads = [
        _("Department"),
        pgettext("day", "From"),
        pgettext("day", "To"),
        _("Figure"),
        _("Value"),
        _("Target"),
        _("Met"),
        _("Sample"),
        _("Waiting on people"),
        _("Definition"),
    ]
    rows: list[list[Any]] = [
        heads,
        [
            name,
            mondays[0],
            mondays[-1] + WEEK - date.resolution,
            _("Verdict"),
            judged.verdict,
            *[""] * 4,
            " ".join(judged.reasons),
        ],
    ]
    met = {True: _("Yes"), False: _("No"), None: ""}
    for first, last, readings in periods:
        rows += [
            [
                name,
                first,
                last + WEEK - date.resolution,
                one.figure.title,
                str(one) * bool(one.sample),
                one.figure.goal,
                met[one.is_met],
                one.sample,
                one.waiting,
                one.figure.definition,
            ]
            for one in readings
        ]
    return rows
