"""Hands wake-ups and live text to a web process's sockets and streams, over one connection to Redis for them all."""

import asyncio
import json
import time
from collections import defaultdict
from collections.abc import AsyncGenerator, Callable, Iterable
from contextlib import suppress
from contextvars import Context
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import redis.asyncio
from django.conf import settings

from agents.live import REPEAT_SECONDS, LiveText
from permissions.wakeups import CHANNELS, access_channel

TEXT_KEPT_SECONDS = 3 * REPEAT_SECONDS
CHECK_WORKING_SECONDS, CHECK_WITHOUT_REDIS_SECONDS = 5, 1


@dataclass(eq=False)
class _Reader:
    """However slow it is, it holds only the latest."""

    has_change: bool = True
    texts: dict[str, LiveText] = field(default_factory=dict)
    is_due: asyncio.Event = field(default_factory=asyncio.Event)

    def hear(self, text: LiveText | None) -> None:
        if text:
            self.texts[text.task] = text
        else:
            self.has_change = True
        self.is_due.set()


class _Hub:
    def __init__(self) -> None:
        self.readers: dict[str, set[_Reader]] = defaultdict(set)
        self.latest: dict[str, tuple[float, LiveText]] = {}  # By task, for readers who join late. The oldest first.
        self.running = asyncio.create_task(self._run(), context=Context())

    async def _run(self) -> None:
        while True:
            client = redis.asyncio.Redis.from_url(settings.REDIS_URL, socket_connect_timeout=1, health_check_interval=5)
            with suppress(redis.RedisError, OSError):
                async with client, client.pubsub() as subscription:
                    await subscription.psubscribe(f"{CHANNELS}*")
                    while True:
                        self._pass_on(await subscription.get_message(timeout=REPEAT_SECONDS))
            self._wake_all()
            await asyncio.sleep(CHECK_WITHOUT_REDIS_SECONDS)

    def _wake_all(self) -> None:
        for reader in set().union(*self.readers.values()):
            reader.hear(None)

    def _pass_on(self, message: dict[str, Any] | None) -> None:
        now = time.monotonic()
        while self.latest and self.latest[oldest := next(iter(self.latest))][0] < now - TEXT_KEPT_SECONDS:
            del self.latest[oldest]
        if message and message["type"] == "psubscribe":  # From here on no change can be missed.
            self._wake_all()
        elif message and message["type"] == "pmessage":
            if text := LiveText(*json.loads(message["data"])) if message["data"] else None:
                self.latest.pop(text.task, None)
                self.latest[text.task] = now, text
            for reader in self.readers.get(message["channel"].decode().removeprefix(CHANNELS), ()):
                reader.hear(text)


@cache
def _hub_of(loop: asyncio.AbstractEventLoop) -> _Hub:
    return _Hub()


async def listen(
    channels: list[str], user_id: int, working: Callable[[], Iterable[object]] = tuple, quiet_seconds: int = 15
) -> AsyncGenerator[LiveText | None, None]:
    """Yields live text, and None whenever the database should be read: at first, on a change, and now and then.

    A change to the reader's own access counts, and comes before any text that was written after it.
    `working` gives the ids of the tasks that the reader knows to be in progress.
    """
    hub, reader, own = _hub_of(asyncio.get_running_loop()), _Reader(), {*channels, access_channel(user_id)}
    check_at = 0.0
    for channel in own:
        hub.readers[channel].add(reader)
    try:
        while True:
            reader.is_due.clear()
            if reader.has_change:
                reader.has_change = False
                yield None
                reader.texts |= {task: hub.latest[task][1] for task in map(str, working()) if task in hub.latest}
                check_at = time.monotonic() + (CHECK_WORKING_SECONDS if list(working()) else quiet_seconds)
            elif reader.texts:
                yield reader.texts.popitem()[1]
            else:
                with suppress(TimeoutError):
                    async with asyncio.timeout(check_at - time.monotonic()):
                        await reader.is_due.wait()
                reader.has_change |= time.monotonic() + 0.01 >= check_at
    finally:
        for channel in own:
            hub.readers[channel].discard(reader)
            if not hub.readers[channel]:
                del hub.readers[channel]
