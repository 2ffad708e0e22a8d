"""Tells a person's open sockets and streams to look again at whether they may stay open."""

from contextlib import suppress
from functools import cache

import redis
from django.conf import settings
from django.db import transaction


@cache
def redis_client() -> redis.Redis:
    return redis.Redis.from_url(settings.REDIS_URL, socket_timeout=1, socket_connect_timeout=1)


def access_channel(user_id: int) -> str:
    return f"access:{user_id}"


def announce_access_change(user_id: int) -> None:
    def publish() -> None:
        with suppress(redis.RedisError):  # Without Redis, readers ask the database every second.
            redis_client().publish(access_channel(user_id), "")

    transaction.on_commit(publish)
