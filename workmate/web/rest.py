"""What all API endpoints share: the list shape and the limits on input."""

import time
from collections.abc import Mapping
from typing import IO, Any

from redis import RedisError
from rest_framework import exceptions, pagination, parsers, throttling
from rest_framework.request import Request

from common.pubsub import redis_client
from common.translation.messages import Message

REQUESTS_PER_MINUTE = 12_000


class Pages(pagination.CursorPagination):
    page_size = 100
    ordering = "-created_at"


class BoundedJSONParser(parsers.JSONParser):
    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        try:
            return super().parse(stream, media_type, parser_context)
        except RecursionError:
            raise exceptions.ParseError(Message("The JSON is nested too deeply.")) from None


class RequestsPerMinute(throttling.BaseThrottle):
    """A counter in Redis for each person and minute. DRF's own throttles store every request's time, which is slow."""

    def allow_request(self, request: Request, view: Any) -> bool:
        key = f"requests:{request.user.pk}:{int(time.time() // 60)}"
        both = redis_client().pipeline(transaction=False)
        both.incr(key)
        both.expire(key, 120)
        try:
            count, _ = both.execute()
        except RedisError:
            return True  # Losing Redis must not stop work.
        return bool(count <= REQUESTS_PER_MINUTE)

    def wait(self) -> float:
        return 60 - time.time() % 60
