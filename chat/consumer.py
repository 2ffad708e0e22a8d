"""Keeps an open conversation up to date. It only sends: the page acts through the REST API."""

import asyncio
import logging
from contextlib import aclosing
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest

from agents import live
from agents.models import Conversation, Task
from agents.progress import Progress
from chat.turns import render_turns
from permissions.models import User

logger = logging.getLogger(__name__)
FORBIDDEN, SERVER_ERROR = 4403, 4500


@dataclass
class Shown:
    """How far the page has got with one task."""

    event: int
    length: int = 0
    is_working: bool = False


class ConversationConsumer(AsyncJsonWebsocketConsumer):
    following: asyncio.Task[None] | None = None

    async def connect(self) -> None:
        self.conversation_id = self.scope["url_route"]["kwargs"]["conversation_id"]
        self.shown: dict[str, Shown] = {}
        if self._is_own_page() and await database_sync_to_async(self._reader, thread_sensitive=False)():
            await self.accept()
        else:
            await self.close()

    async def receive_json(self, content: Any, **_: Any) -> None:
        """The page's one message gives the last event number of each finished or waiting task that it shows."""
        if self.following is None and isinstance(content, dict):
            self.shown = {task: Shown(event) for task, event in content.items()}
            self.following = asyncio.create_task(self._follow())

    async def disconnect(self, code: int) -> None:
        if self.following:
            self.following.cancel()

    def _is_own_page(self) -> bool:
        # Stricter than Channels' validator, which would let in a page on another port of the same host.
        headers = {name: value.decode("latin-1") for name, value in self.scope["headers"]}
        origin = headers.get(b"origin", "")
        return bool(origin) and (origin == settings.PUBLIC_URL or urlsplit(origin).netloc == headers.get(b"host"))

    def _reader(self) -> User | None:
        """Asked before every update, because signing out or being disabled does not close a socket."""
        request = HttpRequest()
        request.session = SessionStore(self.scope["session"].session_key)
        user = get_user(request)
        if isinstance(user, User) and Conversation.objects.visible_to(user).filter(pk=self.conversation_id).exists():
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

    async def _follow(self) -> None:
        try:
            async with aclosing(live.listen(self.conversation_id, self._working)) as updates:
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
        except Exception:
            logger.exception("Following a conversation failed")
            await self.close(SERVER_ERROR)  # The page connects again by itself.
