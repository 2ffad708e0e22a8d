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

from common.pubsub import CHANNELS, redis_client, wake_readers

SEND_EVERY_SECONDS = 0.05
REPEAT_SECONDS = 2  # For a reader whose web process has only just started.
KEPT_SECONDS = 10  # In case its worker is killed. Each repeat renews it.


class LiveText(NamedTuple):
    """All of an answer that is not stored yet, so that a reader who joins late needs only the latest."""

    task: str
    after_event: int
    offset: int
    text: str

    def news_for(self, event: int, length: int) -> str:
        """What it adds for a reader who has seen that event and that much text."""
        return self.text[length - self.offset :] if event == self.after_event and length >= self.offset else ""


class LiveEvent(NamedTuple):
    """A copy of a stored event, which spares a reader who has the one before it a look at the database."""

    task: str
    number: int
    kind: str
    data: dict[str, Any]


News = LiveText | LiveEvent | None  # None says only that something has changed.


def _packed(news: LiveText | LiveEvent) -> str:
    return json.dumps([isinstance(news, LiveText), *news])


def unpacked(message: bytes | str | None) -> News:
    if not message:
        return None
    is_text, *parts = json.loads(message)
    return LiveText(*parts) if is_text else LiveEvent(*parts)


def conversation_channel(conversation: UUID) -> str:
    return f"conversation:{conversation}"


def announce_change(conversation: UUID) -> None:
    wake_readers(conversation_channel(conversation))


def announce_event(conversation: UUID, event: LiveEvent) -> None:
    wake_readers(conversation_channel(conversation), _packed(event))


def _key_of(task: str) -> str:
    return f"live-text:{task}"


def unstored_text(task: UUID, event: int, length: int) -> str:
    """What readers have been shown beyond a task's stored answer."""
    with suppress(redis.RedisError):
        if isinstance(live := unpacked(redis_client().get(_key_of(str(task)))), LiveText):
            return live.news_for(event, length)
    return ""


class Announcer:
    """Sends an answer's first words at once, and the rest of all answers together."""

    def __init__(self) -> None:
        self.latest: dict[object, tuple[UUID, LiveText]] = {}
        self.ended: deque[str] = deque()  # Tasks whose live text is still in Redis.
        self.has_news, self.is_started = threading.Event(), threading.Lock()

    def announce(self, writer: object, conversation: UUID, live: LiveText) -> None:
        is_first, self.latest[writer] = writer not in self.latest, (conversation, live)
        if is_first:
            _publish([(conversation, live)])
            if self.is_started.acquire(blocking=False):
                threading.Thread(target=self._keep_sending, daemon=True).start()
        elif not self.has_news.is_set():
            self.has_news.set()

    def forget(self, writer: object) -> None:
        if last := self.latest.pop(writer, None):
            self.ended.append(last[1].task)
            self.has_news.set()

    def _keep_sending(self) -> None:
        sent: set[tuple[UUID, LiveText]] = set()
        repeated_at = time.monotonic()
        while True:
            self.has_news.wait(REPEAT_SECONDS)
            self.has_news.clear()
            if time.monotonic() - repeated_at >= REPEAT_SECONDS:
                sent, repeated_at = set(), time.monotonic()
            # Only this thread removes a text, or it might put one back just after.
            ended = {self.ended.popleft() for _ in range(len(self.ended))}
            present = set(self.latest.copy().values())
            _publish(present - sent, ended - {live.task for _, live in present})
            sent = present
            time.sleep(SEND_EVERY_SECONDS)


def _publish(texts: Iterable[tuple[UUID, LiveText]], ended: Iterable[str] = ()) -> None:
    with suppress(redis.RedisError), redis_client().pipeline(transaction=False) as pipeline:
        for conversation, live in texts:
            pipeline.set(_key_of(live.task), packed := _packed(live), ex=KEPT_SECONDS)
            pipeline.publish(CHANNELS + conversation_channel(conversation), packed)
        for task in ended:
            pipeline.delete(_key_of(task))
        pipeline.execute()


announcer = Announcer()
