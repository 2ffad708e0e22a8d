"""BM25 over postings that are packed in blocks in PostgreSQL and scored with NumPy.

Writers hold the collection's `IndexSize` row.
"""

import struct
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from uuid import UUID

import numpy as np
import psycopg
from django.db import connection

from knowledge.models import Chunk, IndexSize

K1, B = 1.2, 0.75
BLOCK = 1024
POSTING = np.dtype([("offset", "<u2"), ("count", "u1"), ("length", "<u2")])
_pack = struct.Struct("<HBH").pack


@dataclass(frozen=True)
class Matches:
    """Every chunk that holds a query term, by ascending id."""

    chunk_ids: np.ndarray
    scores: np.ndarray
    weights: dict[str, float]  # How rare each matched term is.

    def best(self, count: int) -> list[int]:
        top = np.argpartition(-self.scores, count)[:count] if count < len(self.scores) else slice(None)
        return list(self.chunk_ids[top].tolist())

    def scores_of(self, chunk_ids: list[int]) -> np.ndarray:
        if not len(self.scores):
            return np.zeros(len(chunk_ids))
        places = np.searchsorted(self.chunk_ids, chunk_ids).clip(max=len(self.scores) - 1)
        return np.where(self.chunk_ids[places] == chunk_ids, self.scores[places], 0)


def add(size: IndexSize, chunks: Iterable[Chunk]) -> None:
    additions: dict[tuple[str, int], bytearray] = defaultdict(bytearray)
    for chunk in chunks:
        terms = chunk.terms.split()
        block, offset = divmod(chunk.pk, BLOCK)
        for term, count in Counter(terms).items():
            additions[term, block] += _pack(offset, min(count, 255), len(terms))
        size.chunks += 1
        size.terms += len(terms)
    _append(size.pk, additions)
    size.save()


def remove(size: IndexSize, chunks: Iterable[Chunk]) -> None:
    gone: dict[tuple[str, int], list[int]] = defaultdict(list)
    for chunk in chunks:
        terms = chunk.terms.split()
        block, offset = divmod(chunk.pk, BLOCK)
        for term in set(terms):
            gone[term, block].append(offset)
        size.chunks -= 1
        size.terms -= len(terms)
    remaining = {}
    with connection.cursor() as cursor:
        cursor.execute(
            "DELETE FROM knowledge_postingblock WHERE collection_id = %s"
            " AND (term, block) IN (SELECT * FROM unnest(%s::text[], %s::bigint[])) RETURNING term, block, postings",
            [size.pk, [term for term, _ in gone], [block for _, block in gone]],
        )
        for term, block, packed in cursor:
            postings = np.frombuffer(packed, POSTING)
            if len(postings) > len(gone[term, block]):
                remaining[term, block] = bytearray(postings[~np.isin(postings["offset"], gone[term, block])].tobytes())
    _append(size.pk, remaining)
    size.save()


def _append(collection_id: UUID, additions: dict[tuple[str, int], bytearray]) -> None:
    if not additions:
        return
    # psycopg's own cursor sends the arrays in binary, where Django's would spell each one out in the SQL.
    with connection.wrap_database_errors, psycopg.Cursor(connection.connection) as cursor:
        cursor.execute(
            "INSERT INTO knowledge_postingblock AS old (collection_id, term, block, postings)"
            " SELECT %s, * FROM unnest(%b::text[], %b::bigint[], %b::bytea[])"
            " ON CONFLICT (term, collection_id, block) DO UPDATE SET postings = old.postings || excluded.postings",
            [collection_id, *map(list, zip(*additions, strict=True)), list(additions.values())],
        )


def match(terms: list[str], sizes: list[IndexSize]) -> Matches:
    """Scores against these collections alone, so that no other one can even shift a score."""
    chunks = sum(size.chunks for size in sizes)
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT term, array_agg(block), array_agg(length(postings)), string_agg(postings, '')"
            " FROM knowledge_postingblock WHERE term = ANY(%s) AND collection_id = ANY(%s) GROUP BY term",
            [terms, [size.pk for size in sizes]],
        )
        rows = cursor.fetchall()
    if not rows or not chunks:
        return Matches(np.zeros(0, int), np.zeros(0), {})

    mean_length = max(sum(size.terms for size in sizes) / chunks, 1)
    blocks = np.unique(np.concatenate([row[1] for row in rows]))
    totals = np.zeros(len(blocks) * BLOCK)
    weights, repeats = {}, Counter(terms)
    for term, term_blocks, byte_counts, packed in rows:
        postings = np.frombuffer(packed, POSTING)
        starts = np.repeat(np.searchsorted(blocks, term_blocks) * BLOCK, np.array(byte_counts) // POSTING.itemsize)
        weights[term] = rarity(len(postings), chunks)
        counts = postings["count"].astype(float)
        saturated = counts * (K1 + 1) / (counts + K1 * (1 - B + B * postings["length"] / mean_length))
        totals[starts + postings["offset"]] += repeats[term] * weights[term] * saturated
    slots = np.flatnonzero(totals)
    return Matches(blocks[slots // BLOCK] * BLOCK + slots % BLOCK, totals[slots], weights)


def rarity(holding: int, chunks: int) -> float:
    """Lucene's inverse document frequency, which stays positive for a term that most chunks hold."""
    return float(np.log1p((max(chunks - holding, 0) + 0.5) / (holding + 0.5)))
