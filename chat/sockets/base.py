"""The base class of a page's sockets. They only send updates: the page acts through the REST API."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import AsyncExitStack
from typing import Any, TypeVar
from urllib.parse import urlsplit

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.conf import settings
from django.utils import timezone, translation

from permissions.models import User
from permissions.sign_in.open_connections import ConnectionLimit, user_of_session

logger = logging.getLogger(__name__)
FORBIDDEN, SERVER_ERROR = 4403, 4500
SOCKETS = ConnectionLimit(per_person=100)
ResultT = TypeVar("ResultT")


class Forbidden(Exception):
    pass


class Socket(AsyncJsonWebsocketConsumer):
    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        async with AsyncExitStack() as self.held:  # Channels skips `disconnect` when a handler raises.
            await super().__call__(scope, receive, send)

    async def connect(self) -> None:
        user = self._is_own_page() and await database_sync_to_async(self._reader, thread_sensitive=False)()
        if user and await self.held.enter_async_context(SOCKETS.taken_by(user.pk)):
            await self.accept()
            self.held.callback(asyncio.create_task(self._follow(user)).cancel)
        else:
            await self.close()

    def may_follow(self, user: User) -> bool:
        return True

    async def follow(self, user_id: int) -> None:
        raise NotImplementedError

    async def read(self, reading: Callable[[User], ResultT]) -> ResultT:
        """Checks the reader again first, since they may have been signed out."""

        def checked() -> ResultT:
            if not (user := self._reader()):
                raise Forbidden
            return reading(user)

        result: ResultT = await database_sync_to_async(checked, thread_sensitive=False)()
        return result

    def _is_own_page(self) -> bool:
        # Stricter than Channels' validator, which would let in a page on another port of the same host.
        headers = {name: value.decode("latin-1") for name, value in self.scope["headers"]}
        origin = headers.get(b"origin", "")
        return bool(origin) and (origin == settings.PUBLIC_URL or urlsplit(origin).netloc == headers.get(b"host"))

    @property
    def _session_key(self) -> str:
        return str(self.scope["cookies"].get(settings.SESSION_COOKIE_NAME, ""))

    def _reader(self) -> User | None:
        user = user_of_session(self._session_key)
        return user if user and self.may_follow(user) else None

    async def _follow(self, user: User) -> None:
        of_page = self.scope["query_string"].decode("latin-1")
        language = of_page if of_page in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
        try:
            with translation.override(language), timezone.override(user.zone_name):
                await self.follow(user.pk)
        except* Forbidden:
            await self.close(FORBIDDEN)
        except* TimeoutError:
            await self.close()
        except* OSError:
            pass  # The page has gone.
        except* Exception:
            logger.exception("Keeping a page up to date failed")
            await self.close(SERVER_ERROR)  # The page connects again by itself.
