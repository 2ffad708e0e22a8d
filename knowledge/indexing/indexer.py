"""Takes waiting documents to `ready` or `failed`, whatever is killed on the way."""

import random
import signal
import uuid
from collections import defaultdict
from dataclasses import dataclass, field, replace

from django.conf import settings
from django.db import connection, transaction
from django.db.models import Count, F

from common.locks import job_lock
from common.queue import enqueue_after_commit
from common.translation.messages import Message
from knowledge import versions
from knowledge.indexing import index, vector_index
from knowledge.indexing.chunking import NewChunk, Section, are_cut_alike, chunks_of, sections_of
from knowledge.inference import client as inference
from knowledge.models import Chunk, Document, EarlierVersion, EmbeddingSpace
from knowledge.parsers import Unreadable, parse
from permissions.directory.names import directory
from privacy.directory import Directory

Status = Document.Status

# Small files are indexed together, because most of their cost is per transaction.
SMALL_BYTES, BATCH_DOCUMENTS, BATCH_BYTES = 16 * 1024, 48, 256 * 1024
# Only one file above this size is indexed at a time, so that such files never hold every indexer.
LARGE_BYTES = 2**20
# Raise it when readers, chunks or terms change. Every document is then read again, in the background.
READER_VERSION = 1
OUTDATED_AT_ONCE = 200
_DONE = {"claim": None, "attempts": 0, "reader_version": READER_VERSION}
MAX_ATTEMPTS = 3
PARSE_SECONDS = 600
EARLIER_VERSION_STAYS = Message("The version before it stays in search.")


@dataclass
class Outcome:
    document: Document
    title: str = ""
    sections: list[Section] = field(default_factory=list)
    cuts: list[NewChunk] = field(default_factory=list)
    warning: str = ""
    error: str = ""
    keeps_passages: bool = False


def wake() -> None:
    enqueue_after_commit("knowledge.index_waiting", queue="index")


def wake_for(document: Document) -> None:
    """Wakes an indexer, unless one has already been woken for this collection."""
    others = Document.objects.filter(status=Status.PENDING, collection=document.collection_id).exclude(pk=document.pk)
    if document.size > SMALL_BYTES or not others.exists():
        wake()


def index_next_batch() -> bool:
    """Returns whether more may be waiting."""
    if not Document.objects.filter(status=Status.PENDING).exists():
        return False
    claim = uuid.uuid4()
    with job_lock(str(claim)):
        documents = _claim_batch(claim)
        if not documents:
            return False
        people = directory()
        outcomes = [_read(document, people) for document in documents]
        _keep_unchanged_passages(outcomes)
        try:
            _store(outcomes, claim, _cut(outcomes))
        except inference.InferenceUnavailable:
            _requeue(claim)
            return False
    return True


def _requeue(claim: uuid.UUID) -> None:
    """Queues the documents again without counting an attempt, because the failure was not their fault."""
    Document.objects.filter(claim=claim).update(status=Status.PENDING, claim=None, attempts=F("attempts") - 1)


@transaction.atomic
def _claim_batch(claim: uuid.UUID) -> list[Document]:
    waiting = Document.objects.filter(status=Status.PENDING)
    in_progress = set(Document.objects.filter(status=Status.INDEXING).values_list("collection", "size"))
    if any(size > LARGE_BYTES for _, size in in_progress):
        waiting = waiting.filter(size__lte=LARGE_BYTES)
    # While a collection has small files in progress, its next batch waits to fill up.
    gathering = {collection for collection, size in in_progress if size < SMALL_BYTES}
    counts = waiting.values_list("collection").annotate(Count("pk"))
    collections = [pk for pk, count in counts if pk not in gathering or count >= BATCH_DOCUMENTS]
    if not collections:
        return []
    # Collections take turns, so that one upload does not wait for someone else's bulk import.
    waiting = waiting.filter(collection=random.choice(collections)).select_for_update(skip_locked=True)
    batch: list[Document] = []
    for document in waiting.order_by("-reader_version", "created_at")[:BATCH_DOCUMENTS]:
        # A file that may have killed an indexer goes alone, so that it cannot take others with it again.
        is_suspect = document.attempts or any(one.attempts for one in batch)
        if batch and (is_suspect or document.size + sum(one.size for one in batch) > BATCH_BYTES):
            break
        batch.append(document)
    claimed = Document.objects.filter(pk__in=[document.pk for document in batch])
    claimed.update(status=Status.INDEXING, claim=claim, attempts=F("attempts") + 1)
    return batch


def _read(document: Document, people: Directory) -> Outcome:
    """If its file cannot be read, the document fails, and is still found by its last version that can."""
    outcome = _read_file(document, document, people)
    if outcome.error:
        for version in document.earlier_versions.all():
            if not (fallback := _read_file(document, version, people)).error:
                return replace(fallback, error=outcome.error, warning=EARLIER_VERSION_STAYS)
    return outcome


def _read_file(document: Document, version: Document | EarlierVersion, people: Directory) -> Outcome:
    # Left unhandled, the alarm ends the process, which stops even a parser that is stuck in C.
    signal.alarm(PARSE_SECONDS)
    try:
        with version.file.open() as file:
            parsed = parse(file.read(), version.filename)
        sections = sections_of(parsed, people.finders) if document.published else []
        return Outcome(document, parsed.title, sections, warning=parsed.warning)
    except Unreadable as error:
        return Outcome(document, error=str(error))
    except MemoryError:
        error_text = Message("Reading the file takes more memory than is allowed. Split it into parts.")
        return Outcome(document, error=error_text, keeps_passages=True)
    except OSError:
        return Outcome(
            document, error=Message("The stored file cannot be opened. Upload it again."), keeps_passages=True
        )
    finally:
        signal.alarm(0)


def _keep_unchanged_passages(outcomes: list[Outcome]) -> None:
    """A document that reads as it did before needs no new vectors, and the answers that cite it stay linked to it."""
    indexed = Chunk.objects.filter(document__in=[outcome.document for outcome in outcomes], position=0)
    known = set(indexed.values_list("document", flat=True))
    for outcome in outcomes:
        if outcome.document.pk in known and outcome.sections:
            stored = outcome.document.chunks.order_by("position").values_list("heading", "page", "text", "spans")
            if are_cut_alike(outcome.sections, stored.iterator()):
                outcome.sections, outcome.keeps_passages = [], True


def _cut(outcomes: list[Outcome]) -> EmbeddingSpace | None:
    """Returns the space of the vectors, if there are any."""
    texts = [text for outcome in outcomes for section in outcome.sections for text in section.texts_to_embed()]
    if not texts:
        return None
    space = vector_index.active_space() or vector_index.open_space(settings.EMBEDDING_MODEL, active=True)
    vectors = inference.embed(texts, model=space.model, bulk=True)
    for outcome in outcomes:
        for section in outcome.sections:
            outcome.cuts += chunks_of(section, vectors[: len(section.pieces)])
            vectors = vectors[len(section.pieces) :]
    return space


@transaction.atomic
def _store(outcomes: list[Outcome], claim: uuid.UUID, space: EmbeddingSpace | None) -> None:
    """Swaps old chunks for new at once, for the documents that were not changed or deleted meanwhile."""
    if space and not _stays_active(space):
        _requeue(claim)
        return
    index.lock(outcomes[0].document.collection_id)
    ids = [outcome.document.pk for outcome in outcomes]
    still_ours = set(Document.objects.filter(pk__in=ids, claim=claim).select_for_update().only("pk"))
    outcomes = [outcome for outcome in outcomes if outcome.document in still_ours]
    index.remove([outcome.document for outcome in outcomes if not outcome.keeps_passages])
    if kept := [outcome.document for outcome in outcomes if outcome.keeps_passages]:
        index.renew_terms(kept)
    if space:
        index.add(space, {outcome.document: outcome.cuts for outcome in outcomes})
    alike = defaultdict(list)
    for outcome in outcomes:
        alike[outcome.title, outcome.warning, outcome.error].append(outcome.document.pk)
    for (title, warning, error), ids in alike.items():
        status = Status.FAILED if error else Status.READY
        Document.objects.filter(pk__in=ids).update(status=status, title=title, warning=warning, error=error, **_DONE)
    versions.prune(outcome.document for outcome in outcomes if not outcome.error)


def _stays_active(space: EmbeddingSpace) -> bool:
    """Holds off a change of model until this transaction ends."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT FROM knowledge_embeddingspace WHERE id = %s AND active FOR SHARE", [space.pk])
        return bool(cursor.rowcount)


def sweep() -> None:
    """Frees what a dead indexer held, and makes up for lost wake-ups."""
    for claim in Document.objects.filter(status=Status.INDEXING).values_list("claim", flat=True).distinct():
        with job_lock(str(claim)) as is_abandoned:
            if claim and is_abandoned:
                _release(claim)
    if Document.objects.filter(status=Status.PENDING).exists() or _queue_outdated():
        wake()


@transaction.atomic
def _queue_outdated() -> int:
    """Queues a few documents that an older reader indexed. Their old passages stay in search meanwhile."""
    outdated = Document.objects.filter(reader_version__lt=READER_VERSION, status__in=[Status.READY, Status.FAILED])
    next_ones = outdated.select_for_update(skip_locked=True).values("pk")[:OUTDATED_AT_ONCE]
    return Document.objects.filter(pk__in=next_ones).update(status=Status.PENDING)


def _release(claim: uuid.UUID) -> None:
    abandoned = Document.objects.filter(status=Status.INDEXING, claim=claim)
    error = Message(
        "Indexing stopped {count} times on this file. It may need more time or memory than is allowed.",
        count=MAX_ATTEMPTS,
    )
    out_of_attempts = abandoned.filter(attempts__gte=MAX_ATTEMPTS)
    out_of_attempts.filter(chunks__position=0).update(warning=EARLIER_VERSION_STAYS)
    out_of_attempts.update(status=Status.FAILED, error=error, **_DONE)
    abandoned.update(status=Status.PENDING, claim=None)
