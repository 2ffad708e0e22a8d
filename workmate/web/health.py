from collections.abc import Callable

from django.core.cache import cache
from django.db import connection
from django.http import HttpRequest, JsonResponse

from knowledge.inference import client as inference
from workmate.celery import QUEUES, heartbeat_key
from workmate.operations import disk_space


def database_answers() -> bool:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return True


def broker_answers() -> bool:
    return cache.get("absent") is None


def silent_queues() -> list[str]:
    return [queue for queue in QUEUES if not cache.get(heartbeat_key(queue))]


def passes(check: Callable[[], bool]) -> bool:
    try:
        return check()
    except Exception:
        return False


def healthz(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"web": True})


def parts_that_answer() -> dict[str, bool]:
    return {
        "database": passes(database_answers),
        "broker": passes(broker_answers),
        "workers": passes(lambda: not silent_queues()),
        "inference": passes(inference.is_up),
        "storage": passes(disk_space.can_store),
    }


def readyz(request: HttpRequest) -> JsonResponse:
    parts = parts_that_answer()
    return JsonResponse(parts, status=200 if all(parts.values()) else 503)
