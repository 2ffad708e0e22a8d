"""Changes chunks and both indexes together. Callers hold `lock`."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from uuid import UUID

import numpy as np
from django.db.models import QuerySet

from common.locks import lock_until_commit
from knowledge.indexing import keyword_index, vector_index
from knowledge.indexing.chunking import NewChunk
from knowledge.indexing.terms import tokenize
from knowledge.models import Chunk, Document, EmbeddingSpace, Partition, Window
from knowledge.search.file_names import tokenize_name

# Bounds the memory that a very long document takes.
CHUNKS_AT_ONCE = 2000


def lock(collection_id: UUID) -> None:
    """Makes this transaction the only writer of the collection's index. Take it before any document's row."""
    lock_until_commit(collection_id)


def add(space: EmbeddingSpace, cuts_of: dict[Document, list[NewChunk]]) -> None:
    rows: dict[int, list[tuple[Document, int, NewChunk, np.ndarray]]] = defaultdict(list)
    for document, cuts in cuts_of.items():
        entries = vector_index.layered([(cut.heading, cut.vectors) for cut in cuts]) if cuts else ()
        rows[document.partition_id] += [(document, *row) for row in zip(range(len(cuts)), cuts, entries, strict=True)]
    for partition in Partition.objects.filter(pk__in=rows):
        for start in range(0, len(rows[partition.pk]), CHUNKS_AT_ONCE):
            batch = rows[partition.pk][start : start + CHUNKS_AT_ONCE]
            chunks = Chunk.objects.bulk_create(_chunk(document, position, cut) for document, position, cut, _ in batch)
            keyword_index.add(partition, chunks)
            vector_index.add(space, zip(chunks, (vectors for *_, vectors in batch), strict=True))


def _chunk(document: Document, position: int, cut: NewChunk) -> Chunk:
    return Chunk(
        document=document,
        position=position,
        heading=cut.heading,
        page=cut.page,
        text=cut.text,
        spans=cut.spans,
        terms=_terms(document, cut.heading, cut.text),
    )


def _terms(document: Document, heading: str, text: str) -> str:
    terms = tokenize(f"{heading}\n{text}")
    held = set(terms)
    return " ".join(terms + [term for term in tokenize_name(document.filename) if term not in held])


def renew_terms(documents: Iterable[Document]) -> None:
    """For documents whose passages stay as they are, with their vectors and the ids that answers cite."""
    for partition, batch in _in_batches(Chunk.objects.filter(document__in=documents).select_related("document")):
        keyword_index.remove(partition, batch)
        for chunk in batch:
            chunk.terms = _terms(chunk.document, chunk.heading, chunk.text)
        Chunk.objects.bulk_update(batch, ["terms"], batch_size=200)
        keyword_index.add(partition, batch)


def remove(documents: Iterable[Document]) -> None:
    for partition, batch in _in_batches(Chunk.objects.filter(document__in=documents).only("terms")):
        keyword_index.remove(partition, batch)
        Window.objects.filter(chunk__in=batch).delete()
        Chunk.objects.filter(pk__in=[chunk.pk for chunk in batch]).only("pk").delete()


def _in_batches(stored: QuerySet[Chunk]) -> Iterator[tuple[Partition, list[Chunk]]]:
    for partition in Partition.objects.filter(pk__in=stored.values("document__partition")):
        chunks, last = stored.filter(document__partition=partition).order_by("pk"), 0
        while batch := list(chunks.filter(pk__gt=last)[:CHUNKS_AT_ONCE]):
            yield partition, batch
            last = batch[-1].pk
