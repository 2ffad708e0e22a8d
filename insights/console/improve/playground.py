"""Trying a tool by hand."""

import json
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from agents.conversations.tasks import start_trial
from agents.models import Task
from agents.models.commands import ToolCommand
from agents.runtime.progress import Progress
from insights.console.base import console_page, render_page
from permissions.models import User
from permissions.rights import rights_of
from tools.catalogue.registry import all_tools, offers_to
from tools.gateway.arguments.validation import read_arguments
from tools.plugin import Tool
from tools.results.access import ResultAccess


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
    offer = offers.get(name)
    context: dict[str, Any] = {
        "offers": offers,
        "name": name,
        "offer": offer,
        "exists": name in all_tools(),
    }
    if not offer:
        return render_page(request, "playground", _("Playground"), context)
    if (form := PlaygroundForm(request.POST or None)).is_valid():
        command = ToolCommand(tool=name, arguments=read_arguments(form.cleaned_data["arguments"] or {}))
        task = start_trial(name, user, command=command, acting_user=user)
        return redirect(reverse("console:playground", query={"tool": name, "try": task.pk}))
    context |= {"form": form, "arguments": _example(offer.tool), "declaration": _indented(offer.declaration)}
    if tried := request.GET.get("try"):
        task = Task.objects.get(pk=tried, user=user, origin=Task.Origin.TRIAL, command__tool=name)
        assert isinstance(task.command, ToolCommand)
        given = task.command.arguments
        context |= {"task": task, "arguments": given if isinstance(given, str) else _indented(given)}
        for call in Progress.of(task).calls:
            parts = [(_("Arguments, as the tool got them"), call.arguments)]
            parts += [(_("The card that it would raise"), card.preview) for card in call.confirmations.all()]
            if call.error.get("code") != "dry_run":
                parts.append((_("Result"), call.result))
            if ResultAccess(user, rights).covers(call.grants):
                context |= {
                    "call": call,
                    "parts": [(title, _indented(part)) for title, part in parts],
                }
    page = render_page(request, "playground", _("Playground"), context)
    if tried and task.is_working:
        page["Refresh"] = "1"
    return page
