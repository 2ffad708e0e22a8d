import os
from contextlib import suppress
from typing import Any

from celery import Celery, signals
from django.core.cache import cache
from redis import RedisError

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


@signals.heartbeat_sent.connect
def _show_that_this_worker_answers(**_: Any) -> None:
    with suppress(RedisError):
        cache.set_many(
            {heartbeat_key(queue): True for queue in app.amqp.queues.consume_from}, timeout=HEARTBEAT_LASTS_SECONDS
        )
