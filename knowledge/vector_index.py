"""The windows' vectors, in pgvector."""

from collections.abc import Iterable
from uuid import UUID

import numpy as np
from django.conf import settings
from django.db import connection, transaction
from django.db.models import F, Value
from django.db.models.functions import Cast
from pgvector import HalfVector
from pgvector.django import HalfVectorField, MaxInnerProduct

from knowledge.chunking import Cut
from knowledge.models import Chunk, EmbeddingSpace, IndexSize, Window

# Up to here, comparing with every window is quick, and it misses nothing however little a person may see.
EXACT_UP_TO_CHUNKS = 5000
HNSW_MAX_DIMENSIONS = 4000


def current_space() -> EmbeddingSpace | None:
    return EmbeddingSpace.objects.filter(model=settings.EMBEDDING_MODEL).first()


@transaction.atomic
def open_space(dimensions: int) -> EmbeddingSpace:
    space, is_new = EmbeddingSpace.objects.get_or_create(
        model=settings.EMBEDDING_MODEL, defaults={"dimensions": dimensions}
    )
    if is_new and dimensions <= HNSW_MAX_DIMENSIONS:
        with connection.cursor() as cursor:
            cursor.execute(
                f"CREATE INDEX knowledge_window_space_{space.pk} ON knowledge_window"
                f" USING hnsw ((embedding::halfvec({dimensions})) halfvec_ip_ops) WHERE space_id = {space.pk}"
            )
    return space


def add(space: EmbeddingSpace, collection_id: UUID, chunks: Iterable[tuple[Chunk, Cut]]) -> None:
    columns = 'chunk_id, collection_id, space_id, start, "end", embedding'
    with (
        connection.wrap_database_errors,
        connection.cursor() as cursor,
        cursor.copy(f"COPY knowledge_window ({columns}) FROM STDIN (FORMAT BINARY)") as copy,
    ):
        copy.set_types(["int8", "uuid", "int8", "int4", "int4", "bytea"])
        for chunk, cut in chunks:
            for (start, end), vector in zip(cut.spans, cut.vectors, strict=True):
                copy.write_row((chunk.pk, collection_id, space.pk, start, end, HalfVector(vector).to_binary()))


def _distance(space: EmbeddingSpace, query: np.ndarray) -> MaxInnerProduct:
    return MaxInnerProduct(Cast("embedding", HalfVectorField(dimensions=space.dimensions)), HalfVector(query))


def nearest(space: EmbeddingSpace, query: np.ndarray, sizes: list[IndexSize], count: int) -> list[int]:
    """The chunks of the `count` nearest windows in these collections."""
    windows = Window.objects.filter(space=space, collection__in=[size.pk for size in sizes])
    windows = windows.alias(distance=_distance(space, query))
    if sum(size.chunks for size in sizes) > EXACT_UP_TO_CHUNKS:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(
                "SELECT set_config('hnsw.iterative_scan', 'relaxed_order', true),"
                " set_config('hnsw.ef_search', %s, true)",
                [str(count)],
            )
            found = list(windows.order_by("distance").values_list("chunk", flat=True)[:count])
        # HNSW filters after it scans, so it comes up short for someone who may see only a small share.
        if len(found) == count:
            return found
    # Adding zero keeps PostgreSQL off the approximate index.
    return list(windows.order_by(F("distance") + Value(0.0)).values_list("chunk", flat=True)[:count])


def likeness(space: EmbeddingSpace, query: np.ndarray, chunk_ids: list[int]) -> list[tuple[int, int, int, float]]:
    """For each window of these chunks: its chunk, start, end and cosine with the query."""
    windows = Window.objects.filter(space=space, chunk__in=chunk_ids).annotate(distance=_distance(space, query))
    rows = windows.values_list("chunk", "start", "end", "distance")
    return [(chunk, start, end, -distance) for chunk, start, end, distance in rows]
