"""Search time through the REST API at 10,000 and 100,000 chunks, for everyone, for 1%, and during a bulk import.

    python -m benchmarks.scale FOLDER

Chunks are random pairs of stretches from the data set's texts, with random vectors. The queries are its own.
"""

import os
import random
import statistics
import sys
import tempfile
import threading
import time
from pathlib import Path

import django
import numpy as np
from django.conf import settings
from django.db import connection, transaction

from insights.evaluation.datasets import Dataset, read_dataset
from tests.support.stack import Api, Stack

SIZES = (10_000, 100_000)
QUERIES = 60
CHUNKS_PER_DOCUMENT = 100
STRETCH = 320


def grow(dataset: Dataset, start: int, stop: int) -> None:
    """One document in a hundred goes to the only collection that `reader` sees."""

    from knowledge.indexing import index, vector_index
    from knowledge.indexing.chunking import NewChunk
    from knowledge.management.batch import collection_named
    from knowledge.models import Document

    chance, vectors = random.Random(start), np.random.default_rng(start)
    stretches = [text[at : at + STRETCH] for text in dataset.files.values() for at in range(0, len(text), STRETCH)]
    space = vector_index.open_space(settings.EMBEDDING_MODEL, active=True)

    def cut(number: int) -> NewChunk:
        first, second = chance.sample(stretches, 2)
        windows = vectors.normal(size=(2, space.dimensions))
        spans = [(0, len(first)), (len(first), len(first) + len(second))]
        return NewChunk(
            f"Part {number}", None, first + second, spans, windows / np.linalg.norm(windows, axis=1, keepdims=True)
        )

    with connection.cursor() as cursor:
        # Building the vector index afterwards only saves set-up time.
        name = f"knowledge_window_space_{space.pk}"
        cursor.execute("SELECT pg_get_indexdef(%s::regclass)", [name])
        [definition] = cursor.fetchone()
        cursor.execute(f"DROP INDEX {name}")
        for hundred in range(start // CHUNKS_PER_DOCUMENT, stop // CHUNKS_PER_DOCUMENT, 100):
            cuts_of = {}
            for number in range(100):
                collection = collection_named("Most" if number else "Few", "admin")
                partition, _ = collection.partitions.get_or_create()
                facts = {"filename": f"{hundred + number}.txt", "size": 0, "dated": "2026-01-01", "status": "ready"}
                document = Document.objects.create(collection=collection, partition=partition, **facts)
                cuts_of[document] = [cut(one) for one in range(CHUNKS_PER_DOCUMENT)]
            with transaction.atomic():
                index.add(space, cuts_of)
        cursor.execute(f"SET maintenance_work_mem = '1GB'; {definition}")
        cursor.execute("VACUUM ANALYZE")
        cursor.execute("CHECKPOINT")


def median_ms(api: Api, queries: list[str]) -> float:
    seconds = []
    for query in [*queries[:5], *queries]:
        started = time.perf_counter()
        api.search(query)
        seconds.append(time.perf_counter() - started)
    return statistics.median(seconds[5:]) * 1000


def first_stage_ms(username: str, queries: list[str]) -> float:
    """Without reranking, whose depth varies with the random vectors and would hide any growth."""
    from knowledge.search.hybrid import search
    from permissions.models import User

    user = User.objects.get(username=username)
    stages = (search(query, acting_user=user).milliseconds for query in queries[:20])
    return statistics.median(sum(one.values()) - one["reranking"] for one in stages)


def during_import(admin: Api, dataset: Dataset, queries: list[str]) -> float:
    collection, stop = admin.collection("Import"), threading.Event()
    texts = list(dataset.files.values())

    def upload() -> None:
        for start in range(0, len(texts), 10):
            if stop.wait(0.1):
                return
            admin.upload(collection, f"{start}.txt", "\n\n".join(texts[start : start + 10]).encode())

    (uploader := threading.Thread(target=upload)).start()
    time.sleep(3)
    took = median_ms(admin, queries)
    stop.set()
    uploader.join()
    waiting = admin.get("documents/", params={"collection": collection, "status": "pending"}).json()["results"]
    assert waiting, "The import ended before the searches did. Use a larger data set."
    return took


def main() -> None:
    dataset = read_dataset(Path(sys.argv[1]))
    queries = [query.text for query in random.Random(0).sample(dataset.queries, QUERIES)]
    with tempfile.TemporaryDirectory() as home, Stack(home) as stack:
        os.environ.update(WORKMATE_HOME=home, DJANGO_SETTINGS_MODULE="workmate.settings")
        django.setup()
        from knowledge.management.batch import collection_named
        from permissions.models import User

        collection_named("Few", "admin").users.add(User.objects.create_user("reader"))
        times = {}
        for start, size in zip((0, *SIZES), SIZES, strict=False):
            grow(dataset, start, size)
            for user in ("admin", "reader"):
                took = times[user, size] = median_ms(stack.api(user), queries)
                share = "all" if user == "admin" else "1%"
                print(
                    f"{size:,} chunks, sees {share}: {took:.0f} ms ({took / times[user, SIZES[0]]:.2f}×),",
                    f"before reranking {first_stage_ms(user, queries):.0f} ms",
                    flush=True,
                )
        took = during_import(stack.api("admin"), dataset, queries)
        print(f"{SIZES[-1]:,} chunks, during an import: {took:.0f} ms ({took / times['admin', SIZES[0]]:.2f}×)")


if __name__ == "__main__":
    main()
