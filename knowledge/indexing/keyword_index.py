"""BM25 over postings that are packed in blocks in PostgreSQL and scored with NumPy.

Writers hold `index.lock`.
"""

import math
import struct
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
import psycopg
from django.db import connection

from knowledge.models import Chunk, Partition

K1, B = 1.2, 0.75
BLOCK = 1024
POSTING = np.dtype([("offset", "<u2"), ("count", "u1"), ("length", "<u2")])
_HEAD = np.dtype([("block", ">i8"), ("bytes", ">i4")])
_pack = struct.Struct("<HBH").pack


@dataclass(frozen=True)
class Matches:
    """Each query term's postings, over one shared list of chunk ids."""

    chunk_ids: np.ndarray  # Ascending. Most hold no term.
    by_term: dict[str, tuple[np.ndarray, np.ndarray]]  # Places in `chunk_ids`, and the saturated count at each.
    corpus_size: int

    def idf(self, term: str) -> float:
        """Lucene's inverse document frequency, which stays positive for a term that most chunks hold."""
        holding = len(self.by_term[term][0]) if term in self.by_term else 0
        return math.log1p((max(self.corpus_size - holding, 0) + 0.5) / (holding + 0.5))

    def bm25(self, terms: list[str]) -> np.ndarray:
        scores = np.zeros(len(self.chunk_ids), np.float32)
        for term in terms:
            if term in self.by_term:
                places, saturated = self.by_term[term]
                scores[places] += self.idf(term) * saturated
        return scores


@contextmanager
def _binary_cursor() -> Iterator[psycopg.Cursor[Any]]:
    """psycopg's own, because Django's cursor would spell every byte out as text."""
    connection.ensure_connection()
    with connection.wrap_database_errors, psycopg.Cursor(connection.connection) as cursor:
        yield cursor


def add(partition: Partition, chunks: Iterable[Chunk]) -> None:
    additions: dict[tuple[str, int], bytearray] = defaultdict(bytearray)
    for chunk in chunks:
        terms = chunk.terms.split()
        block, offset = divmod(chunk.pk, BLOCK)
        for term, count in Counter(terms).items():
            additions[term, block] += _pack(offset, min(count, 255), len(terms))
        partition.chunks += 1
        partition.terms += len(terms)
    _append(partition.pk, additions)
    partition.save()


def remove(partition: Partition, chunks: Iterable[Chunk]) -> None:
    gone: dict[tuple[str, int], list[int]] = defaultdict(list)
    for chunk in chunks:
        terms = chunk.terms.split()
        block, offset = divmod(chunk.pk, BLOCK)
        for term in set(terms):
            gone[term, block].append(offset)
        partition.chunks -= 1
        partition.terms -= len(terms)
    remaining = {}
    with connection.cursor() as cursor:
        cursor.execute(
            "DELETE FROM knowledge_postingblock WHERE partition_id = %s"
            " AND (term, block) IN (SELECT * FROM unnest(%s::text[], %s::bigint[])) RETURNING term, block, postings",
            [partition.pk, [term for term, _ in gone], [block for _, block in gone]],
        )
        for term, block, packed in cursor:
            postings = np.frombuffer(packed, POSTING)
            if len(postings) > len(gone[term, block]):
                remaining[term, block] = bytearray(postings[~np.isin(postings["offset"], gone[term, block])].tobytes())
    _append(partition.pk, remaining)
    partition.save()


def _append(partition_id: int, additions: dict[tuple[str, int], bytearray]) -> None:
    if not additions:
        return
    with _binary_cursor() as cursor:
        cursor.execute(
            "INSERT INTO knowledge_postingblock AS old (partition_id, term, block, postings)"
            " SELECT %s, * FROM unnest(%b::text[], %b::bigint[], %b::bytea[])"
            " ON CONFLICT (term, partition_id, block) DO UPDATE SET postings = old.postings || excluded.postings",
            [partition_id, *map(list, zip(*additions, strict=True)), list(additions.values())],
        )


def match(terms: set[str], partitions: list[Partition]) -> Matches:
    """Counts within these partitions alone, so that no other one can even shift a score."""
    chunks = sum(partition.chunks for partition in partitions)
    with _binary_cursor() as cursor:
        cursor.execute(
            "SELECT term, string_agg(int8send(block) || int4send(length(postings)), ''), string_agg(postings, '')"
            " FROM knowledge_postingblock WHERE term = ANY(%s) AND partition_id = ANY(%s) GROUP BY term",
            [list(terms), [partition.pk for partition in partitions]],
            binary=True,
        )
        rows = [(term, np.frombuffer(heads, _HEAD), np.frombuffer(packed, POSTING)) for term, heads, packed in cursor]
    if not rows or not chunks:
        return Matches(np.zeros(0, int), {}, chunks)

    mean_length = max(sum(partition.terms for partition in partitions) / chunks, 1)
    blocks = np.unique(np.concatenate([heads["block"] for _, heads, _ in rows]))
    by_term = {}
    for term, heads, postings in rows:
        starts = np.repeat(np.searchsorted(blocks, heads["block"]) * BLOCK, heads["bytes"] // POSTING.itemsize)
        counts = postings["count"].astype(np.float32)
        damping = K1 * (1 - B + B * postings["length"].astype(np.float32) / mean_length)
        by_term[term] = (starts + postings["offset"], counts * (K1 + 1) / (counts + damping))
    return Matches((blocks[:, None] * BLOCK + np.arange(BLOCK)).ravel(), by_term, chunks)
