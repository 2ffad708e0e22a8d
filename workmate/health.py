from collections.abc import Callable

from django.core.cache import cache
from django.db import connection
from django.http import HttpRequest, JsonResponse

from knowledge.inference import client as inference
from workmate.celery import QUEUES, heartbeat_key


def database_answers() -> bool:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return True


def broker_answers() -> bool:
    return cache.get("absent") is None


def workers_answer() -> bool:
    return len(cache.get_many([heartbeat_key(queue) for queue in QUEUES])) == len(QUEUES)


def holds(check: Callable[[], bool]) -> bool:
    try:
        return check()
    except Exception:
        return False


def healthz(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"web": True})


def readyz(request: HttpRequest) -> JsonResponse:
    parts = {
        "database": holds(database_answers),
        "broker": holds(broker_answers),
        "workers": holds(workers_answer),
        "inference": holds(inference.answers),
    }
    return JsonResponse(parts, status=200 if all(parts.values()) else 503)
