"""Tokens and money, by department, person and model."""

from collections import defaultdict
from typing import Any

from dateutil.relativedelta import relativedelta
from django.db.models import F, QuerySet, Sum, Value
from django.db.models.functions import Concat, Trim
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from agents.llm import budgets
from agents.models import Spending
from insights.console.base import console_page, date_param, download, render_page, scope_param
from insights.console.charts import Chart, Point
from insights.figures.scope import Scope
from permissions.models import Pilot, User

MONTHS_SHOWN, ROWS_SHOWN = 12, 50
MONTH = relativedelta(months=1)
_SUMS = {
    "sent": Sum("input_tokens", default=0),
    "received": Sum("output_tokens", default=0),
    "money": Sum("cost", default=0),
}


def _totals_by(spent: QuerySet[Spending], *columns: str) -> QuerySet[Spending, Any]:
    return spent.values_list(*columns).annotate(**_SUMS).order_by(F("money").desc(), F("sent").desc())


def _by_department(spent: QuerySet[Spending], scope: Scope) -> list[tuple[Any, ...]]:
    """Each department's total includes those below it, as its budget does."""
    totals: dict[int, list[Any]] = defaultdict(lambda: [0, 0, 0])
    for department, *sums in _totals_by(spent, "department"):
        for above in scope.tree.lineage(department):
            totals[above] = [so_far + more for so_far, more in zip(totals[above], sums, strict=True)]
    return [
        ("\N{EM SPACE}" * depth + scope.tree.names[pk], *totals[pk])
        for pk, depth in scope.tree.walk(scope.root)
        if pk in totals
    ]


@console_page(for_departments=True)
def cost(request: HttpRequest, user: User) -> HttpResponse:
    scope, latest = scope_param(request, user), budgets.this_month()
    month = min((date_param(request, "month") or latest).replace(day=1), latest)
    in_scope = Spending.objects.filter(scope.filter_on("department"))
    spent = in_scope.filter(month=month)
    if "export" in request.GET:
        heads = [_("Month"), _("Department"), _("Person"), _("Model"), _("Input tokens"), _("Output tokens"), _("Cost")]
        rows = _totals_by(spent, "department__name", "user__username", "model")
        return download(f"cost-{month:%Y-%m}.csv", [heads, *([f"{month:%Y-%m}", *row] for row in rows)])
    months = [month - MONTH * back for back in reversed(range(MONTHS_SHOWN))]
    by_month = in_scope.filter(month__range=(months[0], month)).values_list("month").annotate(**_SUMS)
    totals = {row[0]: row[1:] for row in by_month}
    money, tokens = [], []
    for at in months:
        sent, received, spent_then = totals.get(at, (0, 0, 0))
        money.append(Point(float(spent_then) if at in totals else None, f"{at:%Y-%m}: {spent_then:,.2f}"))
        tokens.append(Point(sent + received if at in totals else None, f"{at:%Y-%m}: {sent + received:,}"))
    context = {
        "scope": scope,
        "month": month,
        "earlier": month - MONTH,
        "later": month + MONTH if month < latest else None,
        "total": totals.get(month),
        "ends": [f"{months[0]:%Y-%m}", f"{month:%Y-%m}"],
        "charts": [(_("Cost by month"), Chart(money)), (_("Tokens by month"), Chart(tokens))],
        "tables": {
            _("Department"): _by_department(spent, scope),
            _("Model"): _totals_by(spent, "model")[:ROWS_SHOWN],
            _("Person"): _totals_by(
                spent.annotate(person=Trim(Concat("user__name", Value(" ("), "user__username", Value(")")))), "person"
            )[:ROWS_SHOWN],
        },
        "budgets": budgets.budgets_of(Pilot.objects.filter(scope.filter_on("department")), month),
        "warn_at": budgets.WARN_AT_PERCENT,
        "most_rows": ROWS_SHOWN,
    }
    return render_page(request, "cost", _("Cost"), context)
