"""Tool health, and the playground."""

import json
from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from agents.conversations import start_trial
from agents.models import Task
from agents.progress import Progress
from insights.console.base import console_page, number_in, shown
from insights.console.charts import Chart, Point
from insights.tool_health import Health, health_by_hour, health_since
from permissions.models import User
from permissions.rights import rights_of
from tools.arguments import read_arguments
from tools.plugin import Tool
from tools.registry import all_tools, offers_to
from tools.standing import Standing

PERIODS = (1, 7, 28)
_ADVISED = ("does", "use_when", "not_for", "cannot", "if_empty")
HOUR = timedelta(hours=1)


def _period(request: HttpRequest) -> tuple[int, datetime]:
    if (days := number_in(request.GET, "days") or 7) not in PERIODS:
        raise Http404
    return days, timezone.now().replace(minute=0, second=0, microsecond=0) + HOUR - timedelta(days)


@console_page()
def health(request: HttpRequest, user: User) -> HttpResponse:
    days, since = _period(request)
    rows = sorted(health_since(since).items(), key=lambda row: (not row[1].symptoms, -row[1].calls, row[0]))
    return shown(request, "tool_health", _("Tool health"), {"rows": rows, "days": days, "periods": PERIODS})


@console_page()
def one_tool(request: HttpRequest, user: User, name: str) -> HttpResponse:
    days, since = _period(request)
    by_hour = health_by_hour(since, name)
    every_hour = (since + HOUR * number for number in range(24 * days))
    hours = {f"{timezone.localtime(hour):%Y-%m-%d %H:%M}": by_hour.get(hour) or Health() for hour in every_hour}
    latency = [Point(one.mean_milliseconds, f"{at}: {one.mean_milliseconds or 0:,.0f} ms") for at, one in hours.items()]
    calls = [Point(one.calls or None, f"{at}: {one.calls}") for at, one in hours.items()]
    context = {
        "tool": (tool := all_tools().get(name)),
        "declaration": tool and {part: getattr(tool, part) for part in _ADVISED} | {"aliases": ", ".join(tool.aliases)},
        "name": name,
        "rows": sorted(health_since(since, tool=name).items(), reverse=True),
        "charts": [(_("Mean latency by hour, in ms"), Chart(latency)), (_("Calls by hour"), Chart(calls))],
        "ends": [next(iter(hours)), next(reversed(hours))],
        "days": days,
        "periods": PERIODS,
    }
    return shown(request, "tool", name, context)


class PlaygroundForm(forms.Form):
    arguments = forms.CharField(max_length=20_000, required=False)


def _example(tool: Tool) -> str:
    required = {name: tool.schema["properties"][name] for name in tool.schema.get("required", ())}
    return _indented(
        {name: next(iter(one.get("examples") or one.get("enum") or [""])) for name, one in required.items()}
    )


def _indented(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, indent=2)


@console_page()
def playground(request: HttpRequest, user: User) -> HttpResponse:
    """Each try is a dry run of the administrator's own, through the gateway."""
    rights = rights_of(user)
    offers = {name: offer for name, offer in sorted(offers_to(rights).items()) if not offer.tool.starts_a_task}
    name = request.GET.get("tool", "")
    context: dict[str, Any] = {
        "offers": offers,
        "name": name,
        "offer": (offer := offers.get(name)),
        "exists": name in all_tools(),
    }
    if not offer:
        return shown(request, "playground", _("Playground"), context)
    if (form := PlaygroundForm(request.POST or None)).is_valid():
        command = {"tool": name, "arguments": read_arguments(form.cleaned_data["arguments"] or {})}
        task = start_trial(name, user, command=command, acting_user=user)
        return redirect(reverse("console:playground", query={"tool": name, "try": task.pk}))
    context |= {"form": form, "arguments": _example(offer.tool), "declaration": _indented(offer.declaration)}
    if tried := request.GET.get("try"):
        task = Task.objects.get(pk=tried, user=user, origin=Task.Origin.TRIAL, command__tool=name)
        given = (task.command or {})["arguments"]
        context |= {"task": task, "arguments": given if isinstance(given, str) else _indented(given)}
        for call in Progress.of(task).calls:
            parts = [(_("Arguments, as the tool got them"), call.arguments)]
            parts += [(_("The card that it would raise"), card.preview) for card in call.confirmations.all()]
            parts += [(_("Result"), call.result)] * (call.error.get("code") != "dry_run")
            if Standing(user, rights).covers(call.grants):
                context |= {
                    "call": call,
                    "parts": [(title, _indented(part)) for title, part in parts],
                }
    page = shown(request, "playground", _("Playground"), context)
    if tried and task.is_working:
        page["Refresh"] = "1"
    return page
