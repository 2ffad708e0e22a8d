from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from agents.llm.choice import configured_endpoint
from agents.models import Conversation
from agents.progress import Progress
from chat.turns import render_turns
from permissions.authentication import user_of
from permissions.rights import rights_of
from tools.models import Notice
from tools.registry import offers_to

CONVERSATIONS_LISTED = 100
NOTICES_LISTED = 10
CONTENT_POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"


def own_content_only(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        response = view(request, *args, **kwargs)
        response["Content-Security-Policy"] = CONTENT_POLICY
        return response

    return guarded


@own_content_only
@require_safe
@never_cache
@login_required
def chat(request: HttpRequest, conversation_id: UUID | None = None) -> HttpResponseBase:
    user = user_of(request)
    conversations = Conversation.objects.visible_to(user)
    current = get_object_or_404(conversations, pk=conversation_id) if conversation_id else None
    context = {
        "current": current,
        "conversations": conversations.order_by("-active_at")[:CONVERSATIONS_LISTED],
        "turns": render_turns(Progress.of_all(list(current.tasks.order_by("created_at"))), user) if current else [],
        "tools": [] if current else [offer.tool for offer in offers_to(rights_of(user)).values()],
        "notices": Notice.objects.visible_to(user).filter(dismissed_at=None).order_by("-created_at")[:NOTICES_LISTED],
        "direct_mode": configured_endpoint() is None,
    }
    return render(request, "chat/chat.html", context)
