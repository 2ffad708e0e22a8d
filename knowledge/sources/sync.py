"""Keeps collections in step with their sources."""

import logging
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from audit.chain import record
from common.locks import job_lock
from common.queue import enqueue_after_commit
from common.text import storable
from common.translation.messages import Message, join, labelled
from knowledge import library
from knowledge.models import Document, Source
from knowledge.sources.base import Item, Skipped, SourceError, cause_of, providers
from permissions.models import User

logger = logging.getLogger(__name__)
Status = Source.Status
MAX_ITEMS = 200_000
PROBLEMS_SHOWN = 20
RETRY_MINUTES = 5
REMOVED_AT_ONCE = 500


def _due() -> QuerySet[Source]:
    return Source.objects.filter(Source.usable(), due_at__lte=timezone.now()).exclude(status=Status.SYNCING)


def sweep() -> None:
    syncing = Source.objects.filter(status=Status.SYNCING)
    for pk in syncing.values_list("pk", flat=True):
        with job_lock(f"source:{pk}") as is_abandoned:
            if is_abandoned:
                syncing.filter(pk=pk).update(status=Status.FAILED, report=Message("The sync was interrupted."))
    if _due().exists():
        enqueue_after_commit("knowledge.sync_due", queue="index")


@transaction.atomic
def sync_soon(source: Source, *, acting_user: User) -> None:
    """Also gives its failed documents another try."""
    Source.objects.filter(pk=source.pk).update(due_at=timezone.now())
    library.retry_documents(source.documents.all(), acting_user=acting_user)
    record("source.sync", f"source:{source.pk}", {"kind": source.kind}, actor=acting_user)
    enqueue_after_commit("knowledge.sync_due", queue="index")


def sync_next() -> None:
    due = _due()
    for source in due.order_by("due_at").select_related("collection")[:1]:
        # Set first, so that a sync which fails or is killed is tried again, but not at once.
        retry_at = timezone.now() + timedelta(minutes=min(RETRY_MINUTES, source.every_minutes))
        with job_lock(f"source:{source.pk}") as is_ours:
            if is_ours and due.filter(pk=source.pk).update(status=Status.SYNCING, due_at=retry_at):
                summary, problems = _attempt(source)
                report = join("\n", [summary, *problems[:PROBLEMS_SHOWN]])
                row, now = Source.objects.filter(pk=source.pk), timezone.now()
                if summary:  # The listing went through, so a single item's problem can wait for the next sync.
                    row.update(synced_at=now)
                    # Unless someone has asked for another sync meanwhile.
                    row.filter(due_at=retry_at).update(due_at=now + timedelta(minutes=source.every_minutes))
                row.update(status=Status.FAILED if problems else Status.SYNCED, report=storable(report))


def _attempt(source: Source) -> tuple[str, list[str]]:
    try:
        return _sync(source)
    except SourceError as error:
        return "", [str(error)]
    except Exception:
        logger.exception("Syncing source %s failed", source.pk)
        return "", [Message("The sync failed unexpectedly. The log has the details.")]


def _sync(source: Source) -> tuple[str, list[str]]:
    provider = providers()[source.kind]
    provider.check(source)
    known = {document.origin: document for document in source.documents.all()}
    seen, changed = set(), 0
    problems: list[str] = []
    skipped: list[Skipped] = []
    for item in provider.items(source, known):
        if isinstance(item, Skipped):
            skipped.append(item)
            continue
        origin = storable(item.about.origin)
        seen.add(origin)
        if len(seen) > MAX_ITEMS:
            raise SourceError("It holds more than {count:,} items. Split it into several sources.", count=MAX_ITEMS)
        try:
            changed += _take(source, item, known.get(origin))
        except (SourceError, ValidationError) as error:
            problems.append(labelled(item.about.filename, cause_of(error)))

    gone = [document for origin, document in known.items() if origin not in seen]
    for start in range(0, len(gone), REMOVED_AT_ONCE):
        library.delete_documents(gone[start : start + REMOVED_AT_ONCE], acting_user=None)
    lines = [
        Message(
            "{found} found, {changed} new or changed, {gone} removed, {failed} not fetched.",
            found=len(seen),
            changed=changed,
            gone=len(gone),
            failed=len(problems),
        )
    ]
    if skipped:
        lines += [
            Message("{count} skipped.", count=len(skipped)),
            *(labelled(one.name, one.cause) for one in skipped[:PROBLEMS_SHOWN]),
        ]
    return join("\n", lines), problems


def _take(source: Source, item: Item, earlier: Document | None) -> bool:
    if earlier and item.about.version and earlier.version == item.about.version:
        return False
    with item.open() as file:
        added = library.add_document(source.collection, file, item.about, source=source, acting_user=None)
    return added.change != "unchanged"
