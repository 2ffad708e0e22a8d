import os
from contextlib import suppress
from typing import Any

from celery import Celery, signals
from django.conf import settings
from django.core.cache import cache
from redis import RedisError

from workmate.tuning import tune_for_threads

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "workmate.settings")

app = Celery("workmate")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()
app.autodiscover_tasks(["agents", "knowledge", "insights", "chat"], related_name="jobs")

QUEUES = ("agent", "index")
# Celery beats every two seconds.
HEARTBEAT_LASTS_SECONDS = 6


def heartbeat_key(queue: str) -> str:
    return f"worker:{queue}"


@signals.celeryd_after_setup.connect
def _tune_for_threads(**_: Any) -> None:
    tune_for_threads()


@signals.worker_ready.connect
def _start_timed_jobs(sender: Any, **_: Any) -> None:
    """Every agent worker enqueues the timed jobs, so no beat process is needed. A job is safe to run twice."""
    if "agent" in app.amqp.queues.consume_from:
        for job, seconds in settings.TIMED_JOBS.items():
            sender.timer.call_repeatedly(seconds, _enqueue, (job, max(seconds, 10)))


def _enqueue(job: str, expires: int) -> None:
    with suppress(Exception):  # Redis may be away, and the next turn comes soon.
        app.send_task(job, expires=expires, retry=False)


@signals.heartbeat_sent.connect
def _record_heartbeat(**_: Any) -> None:
    (settings.HOME.sockets / "worker-heartbeat").touch()  # For a container's health check.
    with suppress(RedisError):
        cache.set_many(
            {heartbeat_key(queue): True for queue in app.amqp.queues.consume_from}, timeout=HEARTBEAT_LASTS_SECONDS
        )
