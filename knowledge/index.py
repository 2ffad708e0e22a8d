"""Changes a collection's chunks and both of its indexes together."""

from collections.abc import Iterable
from uuid import UUID

from knowledge import keyword_index, vector_index
from knowledge.chunking import Cut
from knowledge.models import Chunk, Document, EmbeddingSpace, IndexSize, Window
from knowledge.terms import terms_of

# Bounds the memory that a very long document takes.
CHUNKS_AT_ONCE = 2000


def lock(collection_id: UUID) -> IndexSize:
    """Take this before any document's row. Raises `DoesNotExist` if the collection is gone."""
    return IndexSize.objects.select_for_update().get(collection=collection_id)


def add(size: IndexSize, space: EmbeddingSpace, cuts_of: dict[Document, list[Cut]]) -> None:
    rows = [(document, position, cut) for document, cuts in cuts_of.items() for position, cut in enumerate(cuts)]
    for start in range(0, len(rows), CHUNKS_AT_ONCE):
        batch = rows[start : start + CHUNKS_AT_ONCE]
        chunks = Chunk.objects.bulk_create(
            Chunk(
                document=document,
                position=position,
                heading=cut.heading,
                page=cut.page,
                text=cut.text,
                terms=" ".join(terms_of(f"{cut.heading}\n{cut.text}")),
            )
            for document, position, cut in batch
        )
        keyword_index.add(size, chunks)
        vector_index.add(space, size.pk, zip(chunks, (cut for _, _, cut in batch), strict=True))


def remove(size: IndexSize, documents: Iterable[Document]) -> None:
    chunks = Chunk.objects.filter(document__in=documents).only("terms").order_by("pk")
    while batch := list(chunks[:CHUNKS_AT_ONCE]):
        keyword_index.remove(size, batch)
        Window.objects.filter(chunk__in=batch).delete()
        Chunk.objects.filter(pk__in=[chunk.pk for chunk in batch]).delete()
