"""Hands updates to a web process's sockets and streams, over one connection to Redis for them all."""

import asyncio
import math
import time
from collections import defaultdict
from collections.abc import AsyncGenerator, Callable
from contextlib import suppress
from contextvars import Context
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import redis.asyncio
from django.conf import settings

from agents.streaming.publisher import REPEAT_SECONDS, LiveEvent, LiveText, Update, unpacked
from common.pubsub import CHANNELS, access_channel

UPDATES_KEPT_SECONDS, EVENTS_KEPT = 3 * REPEAT_SECONDS, 8
CHECK_WORKING_SECONDS, CHECK_WITHOUT_REDIS_SECONDS = 5, 1


@dataclass(eq=False)
class _Mailbox:
    """Updates that wait for one reader, or that came recently on one channel. It never grows beyond a few."""

    has_change: bool = False
    events: list[LiveEvent] = field(default_factory=list)
    texts: dict[str, LiveText] = field(default_factory=dict)
    at: float = 0
    has_mail: asyncio.Event = field(default_factory=asyncio.Event)

    def deliver(self, update: Update) -> None:
        if isinstance(update, LiveText):
            self.texts[update.task] = update
        elif update and len(self.events) < EVENTS_KEPT:
            self.events.append(update)
        else:
            self.has_change = True
        self.at = time.monotonic()
        self.has_mail.set()


class _Hub:
    def __init__(self) -> None:
        self.readers: dict[str, set[_Mailbox]] = defaultdict(set)
        self.recent: dict[str, _Mailbox] = {}  # By channel, for readers who join late. The least recently used first.
        self.subscribed_at = math.inf
        self.running = asyncio.create_task(self._run(), context=Context())

    async def _run(self) -> None:
        while True:
            client = redis.asyncio.Redis.from_url(settings.REDIS_URL, socket_connect_timeout=1, health_check_interval=5)
            with suppress(redis.RedisError, OSError):
                async with client, client.pubsub() as subscription:
                    await subscription.psubscribe(f"{CHANNELS}*")
                    while True:
                        self._dispatch(await subscription.get_message(timeout=REPEAT_SECONDS))
            self._wake_all(subscribed_at=math.inf)
            await asyncio.sleep(CHECK_WITHOUT_REDIS_SECONDS)

    def _wake_all(self, *, subscribed_at: float) -> None:
        self.subscribed_at = subscribed_at
        for reader in set().union(*self.readers.values()):
            reader.deliver(None)

    def _dispatch(self, message: dict[str, Any] | None) -> None:
        now = time.monotonic()
        while self.recent and next(iter(self.recent.values())).at < now - UPDATES_KEPT_SECONDS:
            del self.recent[next(iter(self.recent))]
        if message and message["type"] == "psubscribe":  # From here on no change can be missed.
            self._wake_all(subscribed_at=now)
        elif message and message["type"] == "pmessage":
            channel, update = message["channel"].decode().removeprefix(CHANNELS), unpacked(message["data"])
            self.recent[channel] = self.recent.pop(channel) if channel in self.recent else _Mailbox()
            for listener in (self.recent[channel], *self.readers.get(channel, ())):
                listener.deliver(update)

    def has_all_since(self, moment: float) -> bool:
        return max(self.subscribed_at, time.monotonic() - UPDATES_KEPT_SECONDS) < moment

    def recent_on(self, channels: set[str]) -> list[_Mailbox]:
        return [self.recent[channel] for channel in channels if channel in self.recent]


@cache
def _hub_of(loop: asyncio.AbstractEventLoop) -> _Hub:
    return _Hub()


async def listen(
    channels: list[str],
    user_id: int,
    is_working: Callable[[], bool] = lambda: False,
    *,
    quiet_seconds: int = 15,
    read_at: float = -math.inf,
) -> AsyncGenerator[Update, None]:
    """Yields events and live text, and None whenever the database should be read: on a change, and now and then.

    It begins with None, unless it can tell all that has happened since the reader last looked, at `read_at`.
    A change to the reader's own access counts, and comes before anything that was written after it.
    """
    hub, own = _hub_of(asyncio.get_running_loop()), {*channels, access_channel(user_id)}
    reader, check_at = _Mailbox(has_change=not hub.has_all_since(read_at)), read_at + CHECK_WORKING_SECONDS
    for missed in hub.recent_on(own):
        reader.has_change |= missed.has_change
        reader.events += missed.events
        reader.texts |= missed.texts
    for channel in own:
        hub.readers[channel].add(reader)
    try:
        while True:
            reader.has_mail.clear()
            if reader.has_change or time.monotonic() + 0.01 >= check_at:
                reader.has_change, reader.events = False, []
                yield None
                for mailbox in hub.recent_on(own):  # Text that was of no use before may follow on from what was read.
                    reader.texts |= mailbox.texts
                check_at = time.monotonic() + (CHECK_WORKING_SECONDS if is_working() else quiet_seconds)
            elif reader.events:
                yield reader.events.pop(0)
                check_at = min(check_at, time.monotonic() + CHECK_WORKING_SECONDS)
            elif reader.texts:
                yield reader.texts.popitem()[1]
            else:
                with suppress(TimeoutError):
                    async with asyncio.timeout(check_at - time.monotonic()):
                        await reader.has_mail.wait()
    finally:
        for channel in own:
            hub.readers[channel].discard(reader)
            if not hub.readers[channel]:
                del hub.readers[channel]
