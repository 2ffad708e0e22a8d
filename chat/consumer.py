"""Keeps an open conversation up to date. It only sends: the page acts through the REST API."""

import asyncio
import logging
from contextlib import AsyncExitStack, aclosing
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.conf import settings

from agents import live
from agents.models import Conversation, Task
from agents.progress import Progress
from chat.turns import render_turns
from permissions.access import Seats, user_of_session
from permissions.models import User

logger = logging.getLogger(__name__)
FORBIDDEN, SERVER_ERROR = 4403, 4500
SOCKETS = Seats(per_person=50)
GREETING_SECONDS = 10


@dataclass
class Shown:
    """How far the page has got with one task."""

    event: int
    length: int = 0
    is_working: bool = False


class ConversationConsumer(AsyncJsonWebsocketConsumer):
    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        async with AsyncExitStack() as self.held:  # Channels skips `disconnect` when a handler raises.
            await super().__call__(scope, receive, send)

    async def connect(self) -> None:
        self.conversation_id = self.scope["url_route"]["kwargs"]["conversation_id"]
        self.shown: dict[str, Shown] = {}
        self.greeted = asyncio.Event()
        user = self._is_own_page() and await database_sync_to_async(self._reader, thread_sensitive=False)()
        if user and await self.held.enter_async_context(SOCKETS.taken_by(user.pk)):
            await self.accept()
            self.held.callback(asyncio.create_task(self._follow(user.pk)).cancel)
        else:
            await self.close()

    async def receive_json(self, content: Any, **_: Any) -> None:
        """The page's one message gives the last event number of each finished or waiting task that it shows."""
        if not self.greeted.is_set() and isinstance(content, dict):
            self.shown = {task: Shown(event) for task, event in content.items()}
            self.greeted.set()

    def _is_own_page(self) -> bool:
        # Stricter than Channels' validator, which would let in a page on another port of the same host.
        headers = {name: value.decode("latin-1") for name, value in self.scope["headers"]}
        origin = headers.get(b"origin", "")
        return bool(origin) and (origin == settings.PUBLIC_URL or urlsplit(origin).netloc == headers.get(b"host"))

    def _reader(self) -> User | None:
        """Asked at every wake-up, and signing out or being disabled sends one."""
        user = user_of_session(self.scope["session"].session_key)
        if user and Conversation.objects.visible_to(user).filter(pk=self.conversation_id).exists():
            return user
        return None

    def _changed_turns(self) -> list[dict[str, str]] | None:
        if not (user := self._reader()):
            return None
        tasks = Task.objects.visible_to(user).filter(conversation=self.conversation_id).order_by("created_at")
        latest = tasks.values_list("pk", "last_event")
        changed = [pk for pk, event in latest if str(pk) not in self.shown or self.shown[str(pk)].event != event]
        progresses = Progress.of_all(list(tasks.filter(pk__in=changed)))
        for task in (progress.task for progress in progresses):
            self.shown[str(task.pk)] = Shown(task.last_event, len(task.answer), task.is_working)
        turns = zip(progresses, render_turns(progresses, user), strict=True)
        return [{"task": str(progress.task.pk), "html": html} for progress, html in turns]

    def _working(self) -> list[str]:
        return [task for task, shown in self.shown.items() if shown.is_working]

    async def _follow(self, user_id: int) -> None:
        try:
            await asyncio.wait_for(self.greeted.wait(), GREETING_SECONDS)
            async with aclosing(live.listen(self.conversation_id, user_id, self._working)) as updates:
                async for update in updates:
                    if update is None:
                        turns = await database_sync_to_async(self._changed_turns, thread_sensitive=False)()
                        if turns is None:
                            await self.close(FORBIDDEN)
                            return
                        for turn in turns:
                            await self.send_json(turn)
                    elif (shown := self.shown.get(update.task)) and (
                        text := update.news_for(shown.event, shown.length)
                    ):
                        shown.length += len(text)
                        await self.send_json({"task": update.task, "text": text})
        except TimeoutError:
            await self.close()
        except Exception:
            logger.exception("Following a conversation failed")
            await self.close(SERVER_ERROR)  # The page connects again by itself.
