"""A task's debug trace: what each model was sent and said, and what the gateway made of it. All of it is masked."""

import json
import zlib
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet, Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from agents.models import Exchange, Task
from agents.prompt.personal_values import masker_for
from agents.runtime.progress import Progress
from audit.chain import record
from audit.erasing import record_clean_up
from permissions.directory.departments import Tree
from permissions.models import User
from permissions.rights import REVIEW_TASKS, rights_of
from privacy.redaction import redact

KEPT_DAYS = 30
_USAGE = ("input_tokens", "output_tokens", "cost")


def usage_of(task: Task) -> dict[str, Any]:
    """The tokens and cost of a task and its subtasks."""
    below = Task.objects.filter(parent=task)
    family = [task.pk, *below.union(Task.objects.filter(parent__in=below)).values_list("pk", flat=True)]
    return Exchange.objects.filter(task__in=family).aggregate(**{name: Sum(name, default=0) for name in _USAGE})


def reviewable_by(user: User) -> QuerySet[Task]:
    """Nobody reviews a deleted conversation, and a department's admin only what was asked in that department."""
    if REVIEW_TASKS not in rights_of(user).labels:
        return Task.objects.none()
    is_kept = Q(conversation__deleted_at=None)
    others = Task.objects.filter(conversation=OuterRef("conversation"))
    if user.administers_id and not user.is_superuser:
        own = Tree().subtree(user.administers_id)
        # A trace holds the turns before it too, which its person may have had in another department.
        from_elsewhere = others.filter(created_at__lte=OuterRef("created_at")).exclude(department__in=own)
        return Task.objects.filter(is_kept, ~Exists(from_elsewhere), department__in=own)
    # An evaluation's conversation only counts as deleted, so that it is in nobody's list.
    return Task.objects.filter(is_kept | Exists(others.filter(origin=Task.Origin.TRIAL)))


def trace_of(task_id: UUID, *, acting_user: User) -> dict[str, Any]:
    task = (reviewable_by(acting_user) | Task.objects.visible_to(acting_user)).get(pk=task_id)
    if task.user_id != acting_user.pk:
        record("task.review", f"task:{task.pk}", {"user": task.user.username}, actor=acting_user)
    progress, masker = Progress.of(task), masker_for(task.conversation_id)
    entries = [_exchange(one) for one in task.exchanges.all()]
    for call in progress.calls:
        seen = {"proposed": progress.steps[call.step].requests[call.position].arguments}
        seen |= {"arguments": call.arguments, "result": call.result}
        facts = {"kind": "call", "step": call.step, "at": call.created_at, "milliseconds": call.duration_ms}
        entries.append(facts | {"tool": call.tool, "status": call.status} | redact(masker.mask(seen, restored=True)))
    entries.sort(key=lambda entry: entry["at"])
    return {"task": task.pk, "state": task.state, "reason": task.reason, "usage": usage_of(task), "entries": entries}


def trace_for_page(traced: dict[str, Any]) -> dict[str, Any]:
    titles = {
        "instructions": _("Instructions sent"),
        "tools": _("Tools sent"),
        "messages": _("Messages sent"),
        "said": _("The model said"),
        "proposed": _("Proposed"),
        "arguments": _("Arguments"),
        "result": _("Result"),
    }
    for entry in traced["entries"]:
        found = entry | (entry.get("sent") or {})
        entry["parts"] = [
            (name, title, part if isinstance(part, str) else json.dumps(part, ensure_ascii=False, indent=1))
            for name, title in titles.items()
            if (part := found.get(name)) is not None
        ]
    return traced


def _exchange(exchange: Exchange) -> dict[str, Any]:
    milliseconds = round(exchange.seconds * 1000)
    facts = {"kind": "model", "step": exchange.step, "at": exchange.created_at, "milliseconds": milliseconds}
    facts |= {name: getattr(exchange, name) for name in ("model", "error", *_USAGE)}
    kept = unpacked(exchange)
    return facts | {"sent": kept["sent"], "said": redact(kept["said"])}


def unpacked(exchange: Exchange) -> dict[str, Any]:
    return dict(json.loads(zlib.decompress(exchange.packed))) if exchange.packed else {"sent": None, "said": None}


@transaction.atomic
def delete_old_traces() -> None:
    """Deletes what was sent and said. The tokens and cost are kept."""
    before = timezone.now() - timedelta(KEPT_DAYS)
    old = Exchange.objects.filter(packed__isnull=False, created_at__lt=before)
    record_clean_up("traces", Exchange.objects.filter(pk__in=old[:1000]).update(packed=None), before)
