"""Wake-ups, events and live text over Redis. All of it also goes into PostgreSQL, so losing it loses nothing."""

import json
import threading
import time
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple
from uuid import UUID

import redis

from common.pubsub import CHANNELS, publish_after_commit, redis_client

# The more answers a worker is writing, the longer the pieces that it sends, so that the work of sending stays level.
SHORTEST_INTERVAL_SECONDS, INTERVAL_PER_ANSWER_SECONDS = 0.04, 0.003
REPEAT_SECONDS = 2  # Live text is sent again, for a reader whose web process has only just started.
KEPT_SECONDS = 10  # Redis drops the text after this if its worker is killed. Each repeat renews it.


class LiveText(NamedTuple):
    """All of an answer that is not stored yet, so that a reader who joins late needs only the latest."""

    task: str
    after_event: int
    offset: int
    text: str

    def text_after(self, event: int, length: int) -> str:
        """What it adds for a reader who has seen that event and that much text."""
        return self.text[length - self.offset :] if event == self.after_event and length >= self.offset else ""


class LiveEvent(NamedTuple):
    """A copy of a stored event, which spares a reader who has the one before it a look at the database."""

    task: str
    number: int
    kind: str
    data: dict[str, Any]


Update = LiveText | LiveEvent | None  # None says only that something has changed.


def _packed(update: LiveText | LiveEvent) -> str:
    return json.dumps([isinstance(update, LiveText), *update])


def unpacked(message: bytes | str | None) -> Update:
    if not message:
        return None
    is_text, *parts = json.loads(message)
    return LiveText(*parts) if is_text else LiveEvent(*parts)


def conversation_channel(conversation: UUID) -> str:
    return f"conversation:{conversation}"


def announce_change(conversation: UUID) -> None:
    publish_after_commit(conversation_channel(conversation))


def announce_event(conversation: UUID, event: LiveEvent) -> None:
    publish_after_commit(conversation_channel(conversation), _packed(event))


def _key_of(task: str) -> str:
    return f"live-text:{task}"


def unstored_text(task: UUID, event: int, length: int) -> str:
    """What readers have been shown beyond a task's stored answer."""
    with suppress(redis.RedisError):
        live = unpacked(redis_client().get(_key_of(str(task))))
        if isinstance(live, LiveText):
            return live.text_after(event, length)
    return ""


class TextPublisher:
    """Sends an answer's first words at once, and the rest of all answers together."""

    def __init__(self) -> None:
        self.latest: dict[object, tuple[UUID, LiveText]] = {}
        self.ended: deque[str] = deque()  # Tasks whose live text is still in Redis.
        self.has_update, self.is_started = threading.Event(), threading.Lock()

    def announce(self, writer: object, conversation: UUID, live: LiveText) -> None:
        is_first, self.latest[writer] = writer not in self.latest, (conversation, live)
        if is_first:
            _publish([(conversation, live)])
            if self.is_started.acquire(blocking=False):
                threading.Thread(target=self._keep_sending, daemon=True).start()
        elif not self.has_update.is_set():
            self.has_update.set()

    def forget(self, writer: object) -> None:
        if last := self.latest.pop(writer, None):
            self.ended.append(last[1].task)
            self.has_update.set()

    def _keep_sending(self) -> None:
        sent: set[tuple[UUID, LiveText]] = set()
        repeated_at = time.monotonic()
        while True:
            self.has_update.wait(REPEAT_SECONDS)
            self.has_update.clear()
            if time.monotonic() - repeated_at >= REPEAT_SECONDS:
                sent, repeated_at = set(), time.monotonic()
            # Only this thread removes a text, or it might put one back just after.
            ended = {self.ended.popleft() for _ in range(len(self.ended))}
            present = set(self.latest.copy().values())
            _publish(present - sent, ended - {live.task for _, live in present})
            sent = present
            time.sleep(max(SHORTEST_INTERVAL_SECONDS, INTERVAL_PER_ANSWER_SECONDS * len(present)))


def _publish(texts: Iterable[tuple[UUID, LiveText]], ended: Iterable[str] = ()) -> None:
    with suppress(redis.RedisError), redis_client().pipeline(transaction=False) as pipeline:
        for conversation, live in texts:
            packed = _packed(live)
            pipeline.set(_key_of(live.task), packed, ex=KEPT_SECONDS)
            pipeline.publish(CHANNELS + conversation_channel(conversation), packed)
        for task in ended:
            pipeline.delete(_key_of(task))
        pipeline.execute()


text_publisher = TextPublisher()
