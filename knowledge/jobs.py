import resource
import sys
import time
from contextlib import suppress
from typing import Any

from celery import shared_task, signals

from common.queue import enqueue_after_commit
from knowledge.indexing import indexer, reembedding
from knowledge.inference.client import InferenceUnavailable
from knowledge.sources import sync

INDEXER_MEMORY_BYTES = 3 * 2**30
INDEXER_SECONDS = 2 * 3600
TURN_SECONDS = 10


@shared_task(name="knowledge.index_waiting", time_limit=INDEXER_SECONDS)
def index_waiting() -> None:
    # Going on here spares a new database connection for each batch. Stopping now and then lets other jobs in.
    deadline = time.monotonic() + TURN_SECONDS
    while indexer.index_next_batch():
        if time.monotonic() > deadline:
            indexer.wake()
            return


@shared_task(name="knowledge.reembed", time_limit=INDEXER_SECONDS)
def reembed() -> None:
    with suppress(InferenceUnavailable):  # The next sweep tries again.
        if reembedding.take_step():
            enqueue_after_commit("knowledge.reembed", queue="index")


@shared_task(name="knowledge.sync_due", time_limit=INDEXER_SECONDS)
def sync_due() -> None:
    sync.sync_next()


@shared_task(name="knowledge.sweep")
def sweep() -> None:
    indexer.sweep()
    sync.sweep()
    if reembedding.is_due():
        enqueue_after_commit("knowledge.reembed", queue="index")


@signals.worker_process_init.connect
def _limit_memory(**_: Any) -> None:
    if sys.platform == "linux":  # macOS does not enforce it.
        resource.setrlimit(resource.RLIMIT_DATA, (INDEXER_MEMORY_BYTES, INDEXER_MEMORY_BYTES))
