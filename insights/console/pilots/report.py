"""The pilot report."""

from datetime import date
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from insights.console.base import console_page, download, is_demo, render_page, scope_param, week_context, week_param
from insights.console.improve.reviews import causes_in
from insights.console.pilots.dashboard import linked_readings
from insights.figures.definitions import FIGURES, readings_of, total_of
from insights.figures.readiness import Report
from insights.figures.scope import Scope
from insights.figures.weeks import WEEK, monday_of
from insights.models import Review
from permissions.models import Pilot, User


@console_page(for_departments=True)
def report(request: HttpRequest, user: User) -> HttpResponse:
    """It covers full weeks only, since few have started anything on a Monday morning."""
    scope, last = scope_param(request, user), week_param(request, monday_of() - WEEK)
    judged = Report.up_to(last, scope)
    first = min(judged.weeks)
    if "export" in request.GET:
        return download(f"pilot-report-{last}.csv", _as_rows(judged, scope, is_sample=is_demo()))
    reviews = Review.objects.filter(scope.filter_on("fact__week__department"), monday__range=(first, last))
    context = {
        "scope": scope,
        "first": first,
        "report": judged,
        "figures": FIGURES.values(),
        "overall": linked_readings(total_of(judged.weeks.values()), scope.root, first, last),
        "weeks": [(day, linked_readings(sums, scope.root, day, day)) for day, sums in judged.weeks.items()],
        "causes": causes_in(reviews),
        "pilots": Pilot.objects.filter(scope.filter_on("department")).select_related("department"),
    }
    return render_page(request, "report", _("Pilot report"), context | week_context(last, monday_of() - WEEK))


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
                str(one) if one.sample else "",
                one.figure.goal,
                met[one.is_met],
                one.sample,
                one.waiting,
                one.figure.definition,
            ]
            for one in readings
        ]
    return rows
