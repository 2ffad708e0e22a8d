import resource
import sys
from typing import Any

from celery import shared_task, signals

from knowledge import indexing
from knowledge.wakeup import wake_after_commit

INDEXER_MEMORY_BYTES = 3 * 2**30
INDEXER_SECONDS = 2 * 3600


@shared_task(name="knowledge.index_waiting", time_limit=INDEXER_SECONDS)
def index_waiting() -> None:
    if indexing.index_next_batch():
        wake_after_commit("knowledge.index_waiting", queue="index")


@shared_task(name="knowledge.sweep")
def sweep() -> None:
    indexing.sweep()


@signals.worker_process_init.connect
def _limit_memory(**_: Any) -> None:
    if sys.platform == "linux":  # macOS does not enforce it.
        resource.setrlimit(resource.RLIMIT_DATA, (INDEXER_MEMORY_BYTES, INDEXER_MEMORY_BYTES))
