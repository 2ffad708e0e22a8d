"""Tool health."""

from datetime import datetime, timedelta

from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from insights.console.base import console_page, int_param, render_page
from insights.console.charts import Chart, Point
from insights.figures.tool_health import Health, health_by_hour, health_since
from permissions.models import User
from tools.catalogue.registry import all_tools

PERIODS = (1, 7, 28)
_ADVISED = ("does", "use_when", "not_for", "cannot", "if_empty")
HOUR = timedelta(hours=1)


def _period(request: HttpRequest) -> tuple[int, datetime]:
    if (days := int_param(request.GET, "days") or 7) not in PERIODS:
        raise Http404
    return days, timezone.now().replace(minute=0, second=0, microsecond=0) + HOUR - timedelta(days)


@console_page()
def health(request: HttpRequest, user: User) -> HttpResponse:
    days, since = _period(request)
    rows = sorted(health_since(since).items(), key=lambda row: (not row[1].symptoms, -row[1].calls, row[0]))
    return render_page(request, "tool_health", _("Tool health"), {"rows": rows, "days": days, "periods": PERIODS})


@console_page()
def one_tool(request: HttpRequest, user: User, name: str) -> HttpResponse:
    days, since = _period(request)
    by_hour = health_by_hour(since, name)
    every_hour = (since + HOUR * number for number in range(24 * days))
    hours = {f"{timezone.localtime(hour):%Y-%m-%d %H:%M}": by_hour.get(hour) or Health() for hour in every_hour}
    latency = [Point(one.mean_milliseconds, f"{at}: {one.mean_milliseconds or 0:,.0f} ms") for at, one in hours.items()]
    calls = [Point(one.calls or None, f"{at}: {one.calls}") for at, one in hours.items()]
    tool = all_tools().get(name)
    context = {
        "tool": tool,
        "declaration": tool and {part: getattr(tool, part) for part in _ADVISED} | {"aliases": ", ".join(tool.aliases)},
        "name": name,
        "rows": sorted(health_since(since, tool=name).items(), reverse=True),
        "charts": [(_("Mean latency by hour, in ms"), Chart(latency)), (_("Calls by hour"), Chart(calls))],
        "ends": [next(iter(hours)), next(reversed(hours))],
        "days": days,
        "periods": PERIODS,
    }
    return render_page(request, "tool", name, context)
