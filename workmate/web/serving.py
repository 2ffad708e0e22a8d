"""Serves a request in one go, on a thread that lasts.

Django's own handler makes a thread for each request, and goes back and forth to it around each middleware.
"""

import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import IO, Any

from asgiref.sync import iscoroutinefunction, sync_to_async
from django.conf import settings
from django.core import signals
from django.core.exceptions import MiddlewareNotUsed, RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.core.handlers.base import BaseHandler
from django.db import close_old_connections
from django.http import FileResponse, HttpResponseBase
from servestatic.middleware import ServeStaticMiddleware

THREADS = 40


class StaticFiles(ServeStaticMiddleware):
    """It is asynchronous, so it keeps out of the synchronous chain."""

    sync_capable = True

    def __init__(self, get_response: Any) -> None:
        if not iscoroutinefunction(get_response):
            raise MiddlewareNotUsed
        super().__init__(get_response)


class Handler(ASGIHandler):
    def __init__(self) -> None:
        super().__init__()
        self.synchronous = BaseHandler()
        self.synchronous.load_middleware()
        self.respond = sync_to_async(self._respond, thread_sensitive=False, executor=ThreadPoolExecutor(THREADS))

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["path"].startswith(settings.STATIC_URL):
            return await super().__call__(scope, receive, send)
        with suppress(RequestAborted), await self.read_body(receive) as body:
            response = await self.respond(scope, body)
            await (self._stream(response, receive, send) if response.streaming else self.send_response(response, send))
        return None

    def _respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        signals.request_started.send(type(self), scope=scope)
        request, refusal = self.create_request(scope, body)
        response = refusal or self.synchronous.get_response(request)  # type: ignore[arg-type]
        if response.streaming:
            close_old_connections()
        else:
            response.close()
        return response

    async def _stream(self, response: HttpResponseBase, receive: Any, send: Any) -> None:
        """Until it ends, or its reader has gone."""
        if isinstance(response, FileResponse):
            response.block_size = self.chunk_size
            response.streaming_content = _read_in_a_thread(response.streaming_content)
        sending = asyncio.create_task(self.send_response(response, send))
        (leaving := asyncio.create_task(receive())).add_done_callback(lambda _: sending.cancel())
        try:
            await asyncio.wait([sending])
            if not sending.cancelled():
                sending.result()
        finally:
            leaving.cancel()
            await sync_to_async(response.close, thread_sensitive=False)()


async def _read_in_a_thread(blocks: Any) -> AsyncIterator[bytes]:
    """Django would read all of a file into memory first."""
    while block := await asyncio.to_thread(next, blocks, b""):
        yield block
