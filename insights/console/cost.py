"""Tokens and money, by department, person and model."""

from typing import Any

from dateutil.relativedelta import relativedelta
from django.db.models import F, QuerySet, Sum
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from agents import budgets
from agents.models import Spending
from insights.console.base import console_page, day_in, download, scope_in, shown
from insights.console.charts import Chart, Point
from permissions.models import Pilot, User

MONTHS_SHOWN, ROWS_SHOWN = 12, 50
MONTH = relativedelta(months=1)
_SUMS = {
    "sent": Sum("input_tokens", default=0),
    "received": Sum("output_tokens", default=0),
    "money": Sum("cost", default=0),
}


def _dearest_first(spent: QuerySet[Spending], *columns: str) -> QuerySet[Spending, Any]:
    return spent.values_list(*columns).annotate(**_SUMS).order_by(F("money").desc(), F("sent").desc())


@console_page(for_departments=True)
def cost(request: HttpRequest, user: User) -> HttpResponse:
    scope, latest = scope_in(request, user), budgets.this_month()
    month = min((day_in(request, "month") or latest).replace(day=1), latest)
    in_scope = Spending.objects.filter(scope.holds("department"))
    spent = in_scope.filter(month=month)
    if "export" in request.GET:
        heads = [_("Month"), _("Department"), _("Person"), _("Model"), _("Input tokens"), _("Output tokens"), _("Cost")]
        rows = _dearest_first(spent, "department__name", "user__username", "model")
        return download(f"cost-{month:%Y-%m}.csv", [heads, *([f"{month:%Y-%m}", *row] for row in rows)])
    months = [month - MONTH * back for back in reversed(range(MONTHS_SHOWN))]
    by_month = in_scope.filter(month__range=(months[0], month)).values_list("month").annotate(**_SUMS)
    totals = {row[0]: row[1:] for row in by_month}
    money = [
        Point(float(one[2]) if (one := totals.get(at)) else None, f"{at:%Y-%m}: {one[2] if one else 0:,.2f}")
        for at in months
    ]
    tokens = [
        Point(count := (sum(one[:2]) if (one := totals.get(at)) else None), f"{at:%Y-%m}: {count or 0:,}")
        for at in months
    ]
    columns = {_("Department"): "department__name", _("Model"): "model", _("Person"): "user__username"}
    context = {
        "scope": scope,
        "month": month,
        "earlier": month - MONTH,
        "later": month + MONTH if month < latest else None,
        "total": totals.get(month),
        "ends": [f"{months[0]:%Y-%m}", f"{month:%Y-%m}"],
        "charts": [(_("Cost by month"), Chart(money)), (_("Tokens by month"), Chart(tokens))],
        "tables": {title: _dearest_first(spent, column)[:ROWS_SHOWN] for title, column in columns.items()},
        "budgets": budgets.percent_used(Pilot.objects.filter(scope.holds("department")), month).items(),
        "warn_at": budgets.WARN_AT_PERCENT,
        "most_rows": ROWS_SHOWN,
    }
    return shown(request, "cost", _("Cost"), context)
