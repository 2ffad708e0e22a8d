"""The chat, and the parts of it that load on demand."""

from contextlib import suppress
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from agents.llm.endpoints import endpoints_for
from agents.models import Conversation, Task
from chat.pages.decorators import page
from chat.rendering import sidebar, suggestions
from chat.rendering.turns import TURNS_AT_FIRST, TURNS_AT_ONCE, render_turns
from insights.models import Feedback
from permissions.models import Pilot, User
from permissions.rights import rights_of
from tools.catalogue.registry import offers_to

MAX_LISTED = 5000


@page()
def chat(request: HttpRequest, user: User, conversation_id: UUID | None = None) -> HttpResponse:
    rights = rights_of(user)
    if rights.pilot.refusal and not conversation_id:
        context: dict[str, Any] = {"refusal": rights.pilot.refusal, "is_paused": bool(rights.pilot.stage)}
        return render(request, "chat/not_open.html", context)
    tools = [offer.tool for offer in offers_to(rights).values()]
    context = {
        "is_shadow": rights.pilot.stage == Pilot.Stage.SHADOW,
        "direct_mode": not endpoints_for(rights),
        "scenarios": suggestions.scenarios(tools),
        "reasons": Feedback.Reason.choices,
    }
    if conversation_id:
        current = Conversation.objects.visible_to(user).get(pk=conversation_id)
        context |= {"current": current, **_latest_turns(TURNS_AT_FIRST, current.tasks.filter(parent=None), user)}
    else:
        context["suggestions"] = suggestions.suggestions(tools)
    return render(request, "chat/chat.html", context)


@page()
def earlier(request: HttpRequest, user: User, task_id: UUID) -> HttpResponse:
    task = Task.objects.visible_to(user).get(pk=task_id)
    before = Task.objects.filter(conversation=task.conversation_id, created_at__lt=task.created_at, parent=None)
    count = TURNS_AT_ONCE
    with suppress(ValueError, Task.DoesNotExist):
        linked = before.get(pk=UUID(request.GET.get("to", "")))
        count += before.filter(created_at__gt=linked.created_at).count()
    return render(request, "chat/turns.html", _latest_turns(count, before, user))


def _latest_turns(count: int, tasks: QuerySet[Task], user: User) -> dict[str, Any]:
    latest = list(tasks.order_by("-created_at")[: count + 1])
    turns = render_turns(latest[:count][::-1], user)
    return {"turns": turns, "has_earlier": len(latest) > count, "scenario": latest[0].scenario if latest else ""}


@page()
def conversations(request: HttpRequest, user: User) -> HttpResponse:
    count = request.GET.get("count", "")
    wanted = min(int(count), MAX_LISTED) if count.isdecimal() and len(count) < 9 else sidebar.PAGE_SIZE
    try:
        context = sidebar.listing(user, request.GET.get("query", ""), wanted)
    except ValidationError as error:
        context = {"problem": error.message}
    return render(request, "chat/conversations.html", context)


@page()
def commands(request: HttpRequest, user: User) -> HttpResponse:
    return JsonResponse({"commands": list(map(suggestions.command, offers_to(rights_of(user)).values()))})
