"""Requests in approval chains, and who decides for a person while they are away."""

from contextlib import suppress
from datetime import date, timedelta
from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from agents.automation.chains import deciders, decisions
from agents.automation.chains.workflow import call_of, may_have_taken_effect
from agents.models import Deputy, Request, RequestStep
from audit.admin.stale_forms import FormVersion
from chat.pages.decorators import page, refusals_shown
from chat.rendering.values import pairs
from common.text import storable
from permissions.models import User
from permissions.rights import rights_of
from tools.catalogue.registry import offers_to, tool_named

PER_PAGE = 30


class DeputyForm(forms.Form):
    deputy = forms.CharField(label=_("Deputy"))
    until = forms.CharField(label=_("Until"))


@page("GET", "HEAD", "POST")
def requests(request: HttpRequest, user: User) -> HttpResponse:
    deputy = Deputy.objects.filter(person=user, ends_at__gt=timezone.now()).first()
    last_day = timezone.localdate(deputy.ends_at - timedelta(seconds=1)) if deputy else None
    form = DeputyForm(initial={"deputy": deputy.deputy.username, "until": str(last_day)} if deputy else {})
    version = FormVersion(request, form)
    if request.method == "POST" and not version.is_stale:
        until = None
        with suppress(ValueError):
            until = date.fromisoformat(request.POST.get("until", ""))
        with refusals_shown(request):
            deciders.set_deputy(storable(request.POST.get("deputy", "")).strip(), until, acting_user=user)
        return redirect("requests")
    listed = deciders.requests_for(user).select_related("requester").order_by("-pk")
    context = {
        "requests": Paginator(listed, PER_PAGE).get_page(request.GET.get("page")),
        "chains": [
            one.tool
            for one in offers_to(rights_of(user)).values()
            if one.tool.label.startswith("chains.") and one.tool.effect == "write"
        ],
        "deputy": deputy,
        "last_day": last_day,
        "form": form,
        "form_version": version,
        "is_naming": not deputy or bool(request.POST.get("deputy")),
    }
    return render(request, "chat/automation/requests.html", context)


@page("GET", "HEAD", "POST")
def one_request(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    shown = deciders.requests_for(user).get(pk=pk)
    if request.method == "POST":
        return redirect("conversation", decisions.begin_edit(pk, acting_user=user).conversation_id)
    open_to_them = set(deciders.steps_for(user).filter(request=shown).values_list("pk", flat=True))
    context = {
        "asked": shown,
        "details": pairs(shown.details),
        "steps": [_step(step, user, step.pk in open_to_them) for step in shown.steps.all()],
        "replaced_by": Request.objects.filter(replaces=shown).first(),
        "left_over": [step for step in _earlier_steps(shown) if may_have_taken_effect(call_of(step))],
    }
    return render(request, "chat/automation/request.html", context)


def _earlier_steps(request: Request) -> list[RequestStep]:
    return [*request.replaces.steps.all(), *_earlier_steps(request.replaces)] if request.replaces else []


def _step(step: RequestStep, user: User, is_open_to_them: bool) -> dict[str, Any]:
    """Only the outcome of a colleague's call is shown, because its result was read with their rights."""
    call, tool = call_of(step), tool_named(step.tool) if step.tool else None
    return {
        "step": step,
        "tool": tool,
        "is_open_to_them": is_open_to_them,
        "arguments": pairs(decisions.arguments_of(step), tool) if is_open_to_them and tool else [],
        "outcome": call and call.status,
        "can_be_undone": call
        and call.can_be_undone
        and step.decided_by == user
        and step.task
        and not step.task.conversation.deleted_at,
        "own_call": call if step.decided_by == user else None,
    }
