"""The list of conversations, whole or searched."""

import re
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from agents.conversations import organising
from agents.models import Conversation, Task
from permissions.models import User

PAGE_SIZE = 40
BEFORE_MATCH, AFTER_MATCH = 12, 80


@dataclass(frozen=True)
class Entry:
    conversation: Conversation
    group: str
    url: str
    excerpt: tuple[str, str, str] | None  # Before, the match, after.


def listing(user: User, query: str = "", count: int = PAGE_SIZE) -> dict[str, Any]:
    found = organising.search(query, acting_user=user).defer("summary", "summary_grants")
    shown = list(found.order_by("-is_pinned", "-active_at")[: count + 1])
    word, today = max(organising.words_of(query), key=len, default=""), timezone.localdate()
    matches = _latest_with(word, shown) if word else {}
    entries = []
    for one in shown[:count]:
        url, task = reverse("conversation", args=[one.pk]), matches.get(one.pk)
        excerpt = _excerpt(f"{task.message} {task.answer}", word) if task else None
        entries.append(
            Entry(one, _group(one, today), f"{url}#task-{task.parent_id or task.pk}" if task else url, excerpt)
        )
    return {"entries": entries, "query": query, "more": count + PAGE_SIZE if len(shown) > count else None}


def _latest_with(word: str, conversations: list[Conversation]) -> dict[Any, Task]:
    matching = organising.tasks_with(word).filter(conversation__in=conversations)
    return {
        task.conversation_id: task for task in matching.order_by("conversation", "-created_at").distinct("conversation")
    }


def _excerpt(text: str, word: str) -> tuple[str, str, str] | None:
    if not (match := re.search(re.escape(word), text, re.I)):
        return None
    start = max(match.start() - BEFORE_MATCH, 0)
    before = text[start : match.start()]
    return f"…{before}" if start else before, match[0], text[match.end() : match.end() + AFTER_MATCH]


def _group(conversation: Conversation, today: date) -> str:
    days = (today - timezone.localdate(conversation.active_at)).days
    if conversation.is_pinned:
        return _("Pinned")
    return _("Today") if days < 1 else _("Last 7 days") if days <= 7 else _("Older")
