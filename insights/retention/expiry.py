"""Removes what is older than administrators want kept, one short transaction at a time."""

from datetime import datetime, timedelta

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from agents.conversations.deletion import remove_calls, remove_conversations, remove_files
from agents.models import Conversation, Request, RequestStep, Task
from agents.runtime.trace import KEPT_DAYS
from audit.erasing import DETAILS_AT_ONCE, RETENTION, erasable, erase_details, record_clean_up, targets_of
from audit.models import Event
from insights.models import Retention
from tools.models import Call, Notice, StoredFile

ROWS_AT_ONCE = 100
UNSENT_ATTACHMENT_DAYS = 7


def apply_retention() -> None:
    kept = Retention.objects.get()
    for remove_some, days in (
        (_remove_conversations, kept.conversation_days),
        (_remove_notices, kept.conversation_days),
        (_remove_requests, kept.conversation_days),
        (_remove_deleted, KEPT_DAYS),
        (_remove_drafts_without_conversation, 1),
        (_remove_unsent_attachments, UNSENT_ATTACHMENT_DAYS),
    ):
        while days and remove_some(timezone.now() - timedelta(days)):
            pass
    if kept.audit_days:
        _erase_old_details(timezone.now() - timedelta(kept.audit_days))


def _unfinished() -> Q:
    """A cancelled task can still have a write in flight, and a step of an open request may need undoing."""
    of_open_requests = RequestStep.objects.filter(request__ended_at=None, task__isnull=False).values("task")
    return (
        Q(finished_at=None)
        | Q(pk__in=of_open_requests)
        | Q(pk__in=Call.objects.filter(status=Call.Status.EXECUTING).values("run"))
    )


@transaction.atomic
def _remove_conversations(before: datetime) -> int:
    in_use = Task.objects.filter(_unfinished() | Q(finished_at__gte=before), conversation=OuterRef("pk"))
    old = Conversation.objects.filter(~Exists(in_use), active_at__lt=before)
    # A new message locks its conversation and renews `active_at`, so that one is passed over.
    batch = list(old.select_for_update(skip_locked=True).values_list("pk", flat=True)[:ROWS_AT_ONCE])
    remove_conversations(Conversation.objects.filter(pk__in=batch))
    return record_clean_up("conversations", batch, before)


@transaction.atomic
def _remove_deleted(before: datetime) -> int:
    batch = list(Conversation.objects.filter(deleted_at__lt=before).values_list("pk", flat=True)[:ROWS_AT_ONCE])
    remove_conversations(Conversation.objects.filter(pk__in=batch))
    return record_clean_up("deleted conversations", batch, before)


@transaction.atomic
def _remove_drafts_without_conversation(before: datetime) -> int:
    """An edited draft belongs to no task, and is stored with nothing locked."""
    old = Call.objects.filter(effect="draft", created_at__lt=before).filter(
        ~Exists(Task.objects.filter(pk=OuterRef("run"))),
        ~Exists(Conversation.objects.filter(pk=OuterRef("conversation"))),
    )
    batch = list(old.values_list("pk", flat=True)[:ROWS_AT_ONCE])
    remove_calls(Call.objects.filter(pk__in=batch))
    return record_clean_up("drafts", batch, before)


@transaction.atomic
def _remove_unsent_attachments(before: datetime) -> int:
    old = StoredFile.objects.filter(call=None, conversation=None, created_at__lt=before)
    batch = list(old.values_list("pk", flat=True)[:ROWS_AT_ONCE])
    remove_files(StoredFile.objects.filter(pk__in=batch))
    return record_clean_up("attachments", batch, before)


@transaction.atomic
def _remove_notices(before: datetime) -> int:
    count, _ = Notice.objects.filter(pk__in=Notice.objects.filter(created_at__lt=before)[:ROWS_AT_ONCE]).delete()
    return record_clean_up("notices", count, before)


@transaction.atomic
def _remove_requests(before: datetime) -> int:
    batch = list(Request.objects.filter(ended_at__lt=before).values_list("pk", flat=True)[:ROWS_AT_ONCE])
    Request.objects.filter(pk__in=batch).delete()
    return record_clean_up("requests", batch, before)


def remove_expired_sessions() -> None:
    with transaction.atomic():
        now = timezone.now()
        count, _ = Session.objects.filter(expire_date__lt=now).delete()
        record_clean_up("sessions", count, now)


def _erase_old_details(before: datetime) -> None:
    tasks = Task.objects.filter(_unfinished())
    in_use = [*targets_of(tasks), *targets_of(Call.objects.filter(run__in=tasks.values("pk")))]
    old, last = erasable(Event.objects.filter(at__lt=before).exclude(target__in=in_use)), 0
    while batch := list(old.filter(number__gt=last, payload__event__gt=last)[:DETAILS_AT_ONCE]):
        erase_details(batch, RETENTION, acting_user=None)
        last = batch[-1]
