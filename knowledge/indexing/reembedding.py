"""Moves documents to a newly configured embedding model. Search uses the old vectors until all new ones are there."""

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from common.locks import job_lock
from knowledge.indexing import index, vector_index
from knowledge.indexing.chunking import with_heading
from knowledge.inference import client as inference
from knowledge.models import Chunk, EmbeddingSpace, Window

DOCUMENTS_AT_ONCE = 100


def is_due() -> bool:
    return EmbeddingSpace.objects.exclude(model=settings.EMBEDDING_MODEL).exists()


def take_step() -> bool:
    """Returns whether there is more to do straight away."""
    with job_lock("reembedding") as is_ours:
        if not is_ours or not is_due():
            return False
        target = vector_index.open_space(settings.EMBEDDING_MODEL, active=False)
        if target.active:
            # Left until the sweep after the switch, so that no search loses its vectors halfway.
            for space in EmbeddingSpace.objects.filter(active=False):
                vector_index.drop_space(space)
            return False
        for document in _first_chunks_missing_from(target).values_list("document", flat=True)[:DOCUMENTS_AT_ONCE]:
            _embed_again(
                list(Chunk.objects.filter(document=document).select_related("document").order_by("position")), target
            )
        return not _switch_to(target)


def _first_chunks_missing_from(space: EmbeddingSpace) -> QuerySet[Chunk]:
    return Chunk.objects.filter(~Exists(Window.objects.filter(space=space, chunk=OuterRef("pk"))), position=0)


def _embed_again(chunks: list[Chunk], space: EmbeddingSpace) -> None:
    if not chunks:
        return
    texts = [with_heading(chunk.heading, chunk.text[start:end]) for chunk in chunks for start, end in chunk.spans]
    vectors, by_chunk = inference.embed(texts, bulk=True), []
    for chunk in chunks:
        by_chunk.append((chunk.heading, vectors[: len(chunk.spans)]))
        vectors = vectors[len(chunk.spans) :]
    with transaction.atomic():
        index.lock(chunks[0].document.collection_id)
        if Chunk.objects.filter(pk=chunks[0].pk).exists():  # Unless the document was replaced meanwhile.
            vector_index.add(space, zip(chunks, vector_index.layered(by_chunk), strict=True))


@transaction.atomic
def _switch_to(target: EmbeddingSpace) -> bool:
    list(EmbeddingSpace.objects.select_for_update())  # Waits for indexers that are storing old vectors.
    if _first_chunks_missing_from(target).exists():
        return False
    EmbeddingSpace.objects.update(active=False)
    EmbeddingSpace.objects.filter(pk=target.pk).update(active=True)
    return True
