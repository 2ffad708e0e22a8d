"""Takes waiting documents to `ready` or `failed`, whatever is killed on the way."""

import signal
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.db import connection, transaction
from django.db.models import F

from knowledge import index, vector_index
from knowledge.chunking import Cut, Section, chunks_of, sections_of
from knowledge.inference import client as inference
from knowledge.models import Document, IndexSize
from knowledge.parsers import Unreadable, parse
from knowledge.wakeup import wake_after_commit

Status = Document.Status

# Small files are indexed together, because most of their cost is per transaction.
BATCH_DOCUMENTS, BATCH_BYTES = 48, 256 * 1024
MAX_ATTEMPTS = 3
PARSE_SECONDS = 600


@dataclass
class Outcome:
    document: Document
    title: str = ""
    sections: list[Section] = field(default_factory=list)
    cuts: list[Cut] = field(default_factory=list)
    error: str = ""


def index_next_batch() -> bool:
    """Returns whether more may be waiting."""
    claim = uuid.uuid4()
    with _showing_alive(claim):
        documents = _claim_batch(claim)
        if not documents:
            return False
        outcomes = [_read(document) for document in documents]
        try:
            _cut(outcomes)
        except inference.InferenceUnavailable:
            # No fault of the files, so it does not count as an attempt.
            Document.objects.filter(claim=claim).update(status=Status.PENDING, claim=None, attempts=F("attempts") - 1)
            return False
        _store(outcomes, claim)
    return True


def _lock_key(claim: uuid.UUID) -> int:
    return claim.int >> 65


@contextmanager
def _showing_alive(claim: uuid.UUID) -> Iterator[None]:
    """PostgreSQL drops this lock the moment its holder dies, and a parser that holds the GIL cannot let it lapse."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_lock_key(claim)])
    try:
        yield
    finally:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_lock_key(claim)])


@transaction.atomic
def _claim_batch(claim: uuid.UUID) -> list[Document]:
    waiting = Document.objects.filter(status=Status.PENDING).select_for_update(skip_locked=True)
    batch: list[Document] = []
    for document in waiting.order_by("created_at")[:BATCH_DOCUMENTS]:
        # A file that may have killed an indexer goes alone, so that it cannot take others with it again.
        if batch and (
            document.attempts
            or batch[0].attempts
            or document.collection_id != batch[0].collection_id
            or document.size + sum(one.size for one in batch) > BATCH_BYTES
        ):
            break
        batch.append(document)
    claimed = Document.objects.filter(pk__in=[document.pk for document in batch])
    claimed.update(status=Status.INDEXING, claim=claim, attempts=F("attempts") + 1)
    return batch


def _read(document: Document) -> Outcome:
    # Left unhandled, the alarm ends the process, which stops even a parser that is stuck in C.
    signal.alarm(PARSE_SECONDS)
    try:
        with document.file.open() as file:
            parsed = parse(file.read(), document.filename)
        sections = [section for section in sections_of(parsed) if section.pieces]
        return Outcome(document, parsed.title, sections, error="" if sections else "The file holds no text.")
    except Unreadable as error:
        return Outcome(document, error=str(error))
    except MemoryError:
        return Outcome(document, error="Reading the file takes more memory than is allowed. Split it into parts.")
    except OSError:
        return Outcome(document, error="The stored file cannot be opened. Upload it again.")
    finally:
        signal.alarm(0)


def _cut(outcomes: list[Outcome]) -> None:
    texts = [text for outcome in outcomes for section in outcome.sections for text in section.texts_to_embed()]
    vectors = inference.embed(texts, bulk=True)
    for outcome in outcomes:
        for section in outcome.sections:
            outcome.cuts += chunks_of(section, vectors[: len(section.pieces)])
            vectors = vectors[len(section.pieces) :]


def _store(outcomes: list[Outcome], claim: uuid.UUID) -> None:
    """Swaps old chunks for new in one transaction, for the documents that were not deleted or replaced meanwhile."""
    any_cut = next((outcome.cuts[0] for outcome in outcomes if outcome.cuts), None)
    space = vector_index.open_space(any_cut.vectors.shape[1]) if any_cut else None
    with transaction.atomic():
        try:
            size = index.lock(outcomes[0].document.collection_id)
        except IndexSize.DoesNotExist:
            return
        ids = [outcome.document.pk for outcome in outcomes]
        still_ours = set(Document.objects.filter(pk__in=ids, claim=claim).select_for_update())
        outcomes = [outcome for outcome in outcomes if outcome.document in still_ours]
        index.remove(size, still_ours)
        if space:
            index.add(size, space, {outcome.document: outcome.cuts for outcome in outcomes})
        for outcome in outcomes:
            Document.objects.filter(pk=outcome.document.pk).update(
                status=Status.FAILED if outcome.error else Status.READY,
                error=outcome.error,
                title=outcome.title,
                space=None if outcome.error else space,
                claim=None,
                attempts=0,
            )


def sweep() -> None:
    """Frees what a dead indexer held, and makes up for lost wake-ups."""
    for claim in Document.objects.filter(status=Status.INDEXING).values_list("claim", flat=True).distinct():
        with transaction.atomic(), connection.cursor() as cursor:
            assert claim
            cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [_lock_key(claim)])
            if cursor.fetchone()[0]:
                _release(claim)
    if Document.objects.filter(status=Status.PENDING).exists():
        wake_after_commit("knowledge.index_waiting", queue="index")


def _release(claim: uuid.UUID) -> None:
    abandoned = Document.objects.filter(status=Status.INDEXING, claim=claim)
    error = f"Indexing stopped {MAX_ATTEMPTS} times on this file. It may need more time or memory than is allowed."
    if hopeless := [Outcome(document, error=error) for document in abandoned.filter(attempts__gte=MAX_ATTEMPTS)]:
        _store(hopeless, claim)
    abandoned.update(status=Status.PENDING, claim=None)


def requeue_for_current_model(model: str) -> int:
    """Vectors of different models cannot be compared, so a change of model indexes everything again."""
    return Document.objects.filter(status=Status.READY).exclude(space__model=model).update(status=Status.PENDING)
