"""The windows' vectors, in pgvector."""

from collections.abc import Iterable, Iterator
from itertools import groupby

import numpy as np
from django.db import connection, transaction
from django.db.models import F, QuerySet, Value
from django.db.models.functions import Cast
from pgvector import HalfVector
from pgvector.django import HalfVectorField, MaxInnerProduct

from knowledge.inference import client as inference
from knowledge.models import Chunk, EmbeddingSpace, Partition, Window

# Up to here, comparing with every window is quick, and it misses nothing however little a person may see.
EXACT_UP_TO_CHUNKS = 4000
HNSW_MAX_DIMENSIONS = 4000
WINDOW_WEIGHT, CHUNK_WEIGHT, SECTION_WEIGHT, DOCUMENT_WEIGHT = 0.5, 0.25, 0.125, 0.125
# Models differ widely in how alike they find texts that have nothing in common. These show it.
UNRELATED_TEXTS = (
    "How deep should tulip bulbs be planted?",
    "The invoice is due thirty days after delivery.",
    "Restart the router if the light keeps blinking.",
    "The orchestra opened with a slow symphony.",
    "这道菜要先把豆腐煎到两面金黄。",
    "火山喷发是怎样形成的？",
)


def active_space() -> EmbeddingSpace | None:
    return EmbeddingSpace.objects.filter(active=True).first()


@transaction.atomic
def open_space(model: str, *, active: bool) -> EmbeddingSpace:
    probes = inference.embed(UNRELATED_TEXTS, model=model, bulk=True)
    dimensions, unrelated = probes.shape[1], float((probes @ probes.T)[np.triu_indices(len(probes), 1)].mean())
    measured = {"dimensions": dimensions, "unrelated": unrelated, "active": active}
    space, is_new = EmbeddingSpace.objects.get_or_create(model=model, defaults=measured)
    if is_new and dimensions <= HNSW_MAX_DIMENSIONS:
        with connection.cursor() as cursor:
            cursor.execute(
                f"CREATE INDEX knowledge_window_space_{space.pk} ON knowledge_window"
                f" USING hnsw ((embedding::halfvec({dimensions})) halfvec_ip_ops) WHERE space_id = {space.pk}"
            )
    return space


def drop_space(space: EmbeddingSpace) -> None:
    with connection.cursor() as cursor:
        cursor.execute(f"DROP INDEX IF EXISTS knowledge_window_space_{space.pk}")
    Window.objects.filter(space=space).delete()
    space.delete()


def layered(chunks: list[tuple[str, np.ndarray]]) -> Iterator[np.ndarray]:
    """Takes one document's chunks, as headings and window vectors, and gives each chunk's index entries.

    An entry blends four layers: the window, its chunk, its section and the document. An inner product is linear,
    so one comparison scores a query against all four.
    """

    def centre(parts: Iterable[np.ndarray]) -> np.ndarray:
        total = np.sum([vectors.sum(axis=0) for vectors in parts], axis=0)
        return np.asarray(total / (np.linalg.norm(total) or 1))

    document = centre(vectors for _, vectors in chunks)
    for _, group in groupby(chunks, key=lambda chunk: chunk[0]):
        section = [vectors for _, vectors in group]
        above = SECTION_WEIGHT * centre(section) + DOCUMENT_WEIGHT * document
        for vectors in section:
            yield WINDOW_WEIGHT * vectors + CHUNK_WEIGHT * centre([vectors]) + above


def add(space: EmbeddingSpace, entries: Iterable[tuple[Chunk, np.ndarray]]) -> None:
    columns = "chunk_id, number, partition_id, space_id, embedding"
    with (
        connection.wrap_database_errors,
        connection.cursor() as cursor,
        cursor.copy(f"COPY knowledge_window ({columns}) FROM STDIN (FORMAT BINARY)") as copy,
    ):
        copy.set_types(["int8", "int2", "int8", "int8", "bytea"])
        for chunk, vectors in entries:
            for number, vector in enumerate(vectors):
                copy.write_row(
                    (chunk.pk, number, chunk.document.partition_id, space.pk, HalfVector(vector).to_binary())
                )


def _distance(space: EmbeddingSpace, query: np.ndarray) -> MaxInnerProduct:
    return MaxInnerProduct(Cast("embedding", HalfVectorField(dimensions=space.dimensions)), HalfVector(query))


def nearest(
    space: EmbeddingSpace, query: np.ndarray, partitions: list[Partition], among: QuerySet[Chunk] | None, count: int
) -> list[int]:
    """The chunks of the `count` nearest windows."""
    windows = Window.objects.filter(space=space, partition__in=partitions).alias(distance=_distance(space, query))
    if among is not None:
        windows = windows.filter(chunk__in=among)
    if sum(partition.chunks for partition in partitions) > EXACT_UP_TO_CHUNKS:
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


def similarity(space: EmbeddingSpace, query: np.ndarray, chunk_ids: Iterable[int]) -> dict[int, dict[int, float]]:
    """For each of these chunks, how near each window is to the query: 0 is unrelated, and 1 the same."""
    windows = Window.objects.filter(space=space, chunk__in=chunk_ids).annotate(distance=_distance(space, query))
    found: dict[int, dict[int, float]] = {}
    for chunk, number, distance in windows.values_list("chunk", "number", "distance"):
        found.setdefault(chunk, {})[number] = (-distance - space.unrelated) / (1 - space.unrelated)
    return found
