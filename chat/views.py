import json
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from agents.llm.choice import endpoints_for
from agents.models import Conversation, Preference, Task
from agents.progress import Progress
from agents.trace import trace_of
from chat.cards import card_view
from chat.turns import render_turns
from permissions.authentication import user_of
from permissions.rights import READ_AUDIT, rights_of
from tools.confirmations import awaiting_second_approval
from tools.models import Notice
from tools.registry import offers_to

CONVERSATIONS_LISTED = 100
NOTICES_LISTED = 10


@require_safe
@never_cache
@login_required
def chat(request: HttpRequest, conversation_id: UUID | None = None) -> HttpResponseBase:
    user = user_of(request)
    rights = rights_of(user)
    conversations = Conversation.objects.visible_to(user)
    current = get_object_or_404(conversations, pk=conversation_id) if conversation_id else None
    context = {
        "current": current,
        "conversations": conversations.order_by("-active_at")[:CONVERSATIONS_LISTED],
        "turns": render_turns(Progress.of_all(list(current.tasks.order_by("created_at"))), user) if current else [],
        "tools": [] if current else [offer.tool for offer in offers_to(rights).values()],
        "notices": Notice.objects.visible_to(user).filter(dismissed_at=None).order_by("-created_at")[:NOTICES_LISTED],
        "is_auditor": READ_AUDIT in rights.labels,
        "second_approvals": [card_view(card, {}) for card in awaiting_second_approval(user)],
        "direct_mode": not endpoints_for(rights),
    }
    with timezone.override(user.zone_name):
        return render(request, "chat/chat.html", context)


@require_safe
@never_cache
@login_required
def trace(request: HttpRequest, task_id: UUID) -> HttpResponseBase:
    try:
        traced = trace_of(task_id, acting_user=user_of(request))
    except Task.DoesNotExist:
        raise Http404 from None
    for entry in traced["entries"]:
        parts = {
            name: entry[name] for name in ("said", "proposed", "arguments", "result") if entry.get(name) is not None
        }
        parts = {f"sent: {name}": part for name, part in (entry.get("sent") or {}).items()} | parts
        entry["parts"] = {
            name: part if isinstance(part, str) else json.dumps(part, ensure_ascii=False, indent=1)
            for name, part in parts.items()
        }
    return render(request, "chat/trace.html", traced)


@require_safe
@never_cache
@login_required
def preferences(request: HttpRequest) -> HttpResponseBase:
    return render(request, "chat/preferences.html", {"preferences": Preference.objects.visible_to(user_of(request))})


@require_POST
@login_required
def forget(request: HttpRequest, pk: UUID) -> HttpResponseBase:
    get_object_or_404(Preference.objects.visible_to(user_of(request)), pk=pk).delete()
    return redirect("preferences")
