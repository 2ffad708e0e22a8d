"""Schedules, watchers and standing approvals."""

from collections import Counter
from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from agents.automation.trigger_tools import create_schedule, create_watcher
from agents.automation.watchers.runners import can_be_watched
from agents.models import Playbook, Schedule
from chat.pages.decorators import page
from chat.rendering.tool_forms import TITLES, ActionForm, fields_for
from chat.rendering.values import choice, pairs
from common.translation.sentences import translated
from permissions.models import User
from permissions.rights import rights_of
from tools.catalogue.registry import Offer, offers_to, tool_named
from tools.models import StandingApproval


@page()
def schedules(request: HttpRequest, user: User) -> HttpResponse:
    offers = offers_to(rights_of(user))
    visible = list(Playbook.objects.visible_to(user).select_related("owner").order_by("name"))
    name_counts = Counter(one.name.casefold() for one in visible)
    identifiers = {
        one: one.name if name_counts[one.name.casefold()] == 1 or one.owner == user else str(one.pk) for one in visible
    }
    playbooks = {
        name: one.name if one.owner == user else f"{one.name} · {one.owner.get_full_name()}"
        for one, name in identifiers.items()
    }
    chosen = next((name for one, name in identifiers.items() if str(one.pk) == request.GET.get("playbook")), None)
    choices = {
        "playbook": playbooks,
        "tool": {name: translated(one.tool.title) for name, one in offers.items() if can_be_watched(one)},
        "action": {name: translated(one.tool.title) for name, one in offers.items() if one.tool.effect != "read"},
    }
    given = {"playbook": chosen, "at": "09:00"}
    approvals = StandingApproval.objects.visible_to(user).in_force().order_by("ends_at")
    context = {
        "schedules": list(map(_schedule_row, Schedule.objects.visible_to(user).order_by("name"))),
        "forms": [
            _form(offers[one.name], choices, given) for one in (create_schedule, create_watcher) if one.name in offers
        ],
        "approvals": list(map(_approval_row, approvals)),
    }
    return render(request, "chat/automation/schedules.html", context)


def _form(offer: Offer, choices: dict[str, dict[str, str]], given: dict[str, Any]) -> ActionForm:
    parts = {
        name: part | {"enum": list(choices[name]), TITLES: choices[name], "description": ""}
        if name in choices
        else part
        for name, part in offer.schema["properties"].items()
    }
    if "playbook" in parts:  # What to do comes before when.
        parts = {name: parts[name] for name in ("playbook", "inputs", "request")} | parts
    return ActionForm(offer.tool, fields_for(offer.schema | {"properties": parts}, given, in_order=True))


def _approval_row(approval: StandingApproval) -> tuple[Any, ...]:
    tool, last_day = tool_named(approval.tool), approval.ends_at - timedelta(seconds=1)
    return approval, tool, pairs(approval.fixed, tool), last_day


def _schedule_row(schedule: Schedule) -> dict[str, Any]:
    rule = schedule.recurrence
    days = [*map(choice, rule.get("on_days", ())), *filter(None, [str(rule.get("day_of_month", ""))])]
    time = f":{rule['at'][-2:]}" if rule["repeat"] == "hourly" else rule["at"]
    last = schedule.runs.filter(task__conversation__deleted_at=None).select_related("task").order_by("-due_at").first()
    when = " · ".join(filter(None, [choice(rule["repeat"]), ", ".join(days), f"{time} {rule['time_zone']}"]))
    return {"schedule": schedule, "when": when, "last": last}
