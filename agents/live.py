"""Wake-ups and live text over Redis. All of it is also in PostgreSQL within a second, so losing it loses nothing."""

import asyncio
import json
from collections.abc import AsyncGenerator, Callable, Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass
from uuid import UUID

import redis
import redis.asyncio
from django.conf import settings

from permissions.wakeups import access_channel, redis_client, wake_readers

LIVE_TEXT_LASTS_SECONDS = 600


@dataclass(frozen=True)
class LiveText:
    """All of an answer that is not stored yet, so that a reader who joins late needs only the latest."""

    task: str
    after_event: int
    offset: int
    text: str

    def news_for(self, event: int, length: int) -> str:
        """What it adds for a reader who has seen that event and that much text."""
        return self.text[length - self.offset :] if event == self.after_event and length >= self.offset else ""


def conversation_channel(conversation: UUID) -> str:
    return f"conversation:{conversation}"


def announce_change(conversation: UUID) -> None:
    wake_readers(conversation_channel(conversation))


def announce_text(conversation: UUID, live: LiveText) -> None:
    message = json.dumps(asdict(live))
    with suppress(redis.RedisError), redis_client().pipeline(transaction=False) as pipeline:
        pipeline.set(f"live:{live.task}", message, ex=LIVE_TEXT_LASTS_SECONDS)
        pipeline.publish(conversation_channel(conversation), message)
        pipeline.execute()


def forget_texts(tasks: Iterable[UUID]) -> None:
    with suppress(redis.RedisError), redis_client().pipeline(transaction=False) as pipeline:
        for task in tasks:
            pipeline.delete(f"live:{task}")
        pipeline.execute()


async def listen(
    channels: list[str], user_id: int, working: Callable[[], Iterable[object]] = tuple, quiet_seconds: int = 15
) -> AsyncGenerator[LiveText | None, None]:
    """Yields live text, and None whenever the database should be read: at first, on a change, and now and then.

    A change to the reader's own access counts, and comes before any text that was written after it.
    `working` gives the ids of the tasks that the reader knows to be in progress.
    """
    while True:
        client = redis.asyncio.Redis.from_url(settings.REDIS_URL, socket_connect_timeout=1)
        try:
            async with client, client.pubsub() as subscription:
                await subscription.subscribe(*channels, access_channel(user_id))
                for _ in channels:
                    await subscription.get_message(timeout=2)
                while True:
                    # The last channel's confirmation comes next, after which no change can be missed.
                    message = await subscription.get_message(timeout=2 if list(working()) else quiet_seconds)
                    if message and message["type"] == "message" and message["data"]:
                        yield LiveText(**json.loads(message["data"]))
                        continue
                    yield None
                    if (not message or message["type"] == "subscribe") and (tasks := list(working())):
                        for latest in filter(None, await client.mget([f"live:{task}" for task in tasks])):
                            yield LiveText(**json.loads(latest))
        except (redis.RedisError, OSError):
            yield None
            await asyncio.sleep(1)
