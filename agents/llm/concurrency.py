"""Caps the requests that all workers together have open at one model."""

import random
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from redis import RedisError
from redis.lock import Lock

from agents.llm.base import ModelError
from agents.llm.endpoints import Endpoint
from common.pubsub import redis_client

HELD_SECONDS = 15  # A killed worker's slot is free again after this.
MAX_WAIT_SECONDS = 180
# Of each person's requests only one looks for a slot at a time, so that having many brings no better chance.
_first_in_line: dict[tuple[str, int], object] = {}


@contextmanager
def slot_at(endpoint: Endpoint, person: int, pause: Callable[[float], None]) -> Iterator[None]:
    lock, released = None, threading.Event()
    with suppress(RedisError):  # Losing Redis must not stop work.
        lock = _wait_for_one(endpoint, person, pause) if endpoint.at_once else None
    if lock:
        threading.Thread(target=_renew, args=[lock, released], daemon=True).start()
    try:
        yield
    finally:
        released.set()
        with suppress(RedisError):
            if lock:
                lock.release()


def _wait_for_one(endpoint: Endpoint, person: int, pause: Callable[[float], None]) -> Lock:
    line, this_request = (endpoint.name, person), object()
    deadline = time.monotonic() + MAX_WAIT_SECONDS
    try:
        while time.monotonic() < deadline:
            if _first_in_line.setdefault(line, this_request) is this_request and (lock := _free_slot(endpoint)):
                return lock
            pause(random.uniform(0.03, 0.15))
    finally:
        if _first_in_line.get(line) is this_request:
            del _first_in_line[line]
    raise ModelError("The model is busy with other people's requests. Try again later.")


def _free_slot(endpoint: Endpoint) -> Lock | None:
    names = [f"model-slot:{endpoint.name}:{number}" for number in range(endpoint.at_once)]
    for name, holder in zip(names, redis_client().mget(names), strict=True):
        lock = Lock(redis_client(), name, HELD_SECONDS, thread_local=False)
        if not holder and lock.acquire(blocking=False):
            return lock
    return None


def _renew(lock: Lock, released: threading.Event) -> None:
    while not released.wait(HELD_SECONDS / 3):
        with suppress(RedisError):
            lock.reacquire()
