"""Tells open sockets and streams to look at the database again."""

from contextlib import suppress
from functools import cache

import redis
from django.conf import settings
from django.db import transaction

CHANNELS = "workmate:"


@cache
def redis_client() -> redis.Redis:
    return redis.Redis.from_url(settings.REDIS_URL, socket_timeout=1, socket_connect_timeout=1)


def access_channel(user_id: int) -> str:
    return f"access:{user_id}"


def announce_access_change(user_id: int) -> None:
    publish_after_commit(access_channel(user_id))


def inbox_channel(user_id: int) -> str:
    return f"inbox:{user_id}"


def approvers_channel(role_id: int) -> str:
    return f"approvers:{role_id}"


def announce_inbox(user_id: int) -> None:
    publish_after_commit(inbox_channel(user_id))


def publish_after_commit(channel: str, message: str = "") -> None:
    def publish() -> None:
        with suppress(redis.RedisError):  # Without Redis, readers ask the database every second.
            redis_client().publish(CHANNELS + channel, message)

    transaction.on_commit(publish)
