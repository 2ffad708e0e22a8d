"""Keeps an open conversation up to date: whole turns when they change, and text as it is written."""

import asyncio
from contextlib import aclosing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from typing import Any
from uuid import UUID

from agents.conversations.tasks import task_id_for_key
from agents.models import Conversation, Task
from agents.models.tasks import new_conversation_id
from agents.streaming import publisher
from agents.streaming.subscriber import listen
from chat.rendering.partial_answer import PartialAnswer
from chat.rendering.turns import Turn, render_turns
from chat.sockets.base import Socket
from permissions.models import User

THE_BEGINNING = datetime(2000, 1, 1, tzinfo=UTC)
GREETING_SECONDS = 10
FRAME_SECONDS = 0.04


def _turn_of(event: publisher.LiveEvent, user: User) -> list[Turn]:
    return render_turns(list(Task.objects.filter(pk=event.task)), user)


@dataclass
class TaskOnPage:
    """How far the page has got with one task."""

    version: int
    event: int = 0
    length: int = 0
    partial_answer: PartialAnswer | None = None  # While the task works.
    has_news: bool = False


class ConversationSocket(Socket):
    async def connect(self) -> None:
        self.address: dict[str, UUID] = self.scope["url_route"]["kwargs"]
        self.shown: dict[str, TaskOnPage] = {}
        self.since: datetime | None = None
        self.greeted, self.written = asyncio.Event(), asyncio.Event()
        await super().connect()

    async def receive_json(self, content: Any, **_: Any) -> None:
        """The page's one message gives the version of each task that it shows, the oldest first."""
        if not self.greeted.is_set() and isinstance(content, dict):
            self.shown = {task: TaskOnPage(version) for task, version in content.items()}
            self.greeted.set()

    def may_follow(self, user: User) -> bool:
        named = Conversation.objects.filter(pk=self._conversation_of(user.pk))
        return named.visible_to(user).exists() or ("key" in self.address and not named.exists())

    def _conversation_of(self, user_id: int) -> UUID:
        """A page with no conversation yet names the key that its first message will have."""
        return self.address.get("conversation_id") or new_conversation_id(task_id_for_key(self.address["key"], user_id))

    async def follow(self, user_id: int) -> None:
        self.conversation = self._conversation_of(user_id)
        await asyncio.wait_for(self.greeted.wait(), GREETING_SECONDS)
        listening = listen([publisher.conversation_channel(self.conversation)], user_id, self._is_working)
        async with aclosing(listening) as updates, asyncio.TaskGroup() as group:
            group.create_task(self._send_text())
            async for update in updates:
                if isinstance(update, publisher.LiveText):
                    self._note_text(update)
                elif not (update and self._needs_no_new_turn(update)):
                    reading = partial(_turn_of, update) if update and update.task in self.shown else self._changed_turns
                    await self._send_turns(await self.read(reading))

    def _needs_no_new_turn(self, event: publisher.LiveEvent) -> bool:
        """Queued and running look the same, and so do live and stored text."""
        if not (shown := self.shown.get(event.task)) or event.number <= shown.event:
            return bool(shown)
        is_text, is_start = event.kind == "delta", event.data.get("state") == Task.State.RUNNING
        if not (shown.partial_answer and event.number == shown.event + 1 and (is_text or is_start)):
            return False
        shown.event, shown.version = event.number, shown.version + 1
        if is_text:
            self._note_text(publisher.LiveText(event.task, event.number, event.data["offset"], event.data["text"]))
        return True

    def _note_text(self, update: publisher.LiveText) -> None:
        shown = self.shown.get(update.task)
        if shown and shown.partial_answer and (text := update.text_after(shown.event, shown.length)):
            shown.length += len(text)
            shown.partial_answer.text += text
            shown.has_news = True
            self.written.set()

    def _is_working(self) -> bool:
        return any(shown.partial_answer for shown in self.shown.values())

    def _changed_turns(self, user: User) -> list[Turn]:
        if self.shown and not self.since:
            with suppress(ValueError, Task.DoesNotExist):
                oldest = UUID(next(iter(self.shown)))
                self.since = Task.objects.get(pk=oldest, conversation=self.conversation).created_at
        on_the_page = Task.objects.filter(conversation=self.conversation, created_at__gte=self.since or THE_BEGINNING)
        rows = list(on_the_page.order_by("created_at").values_list("pk", "parent", "last_event"))
        versions = {pk: event for pk, _, event in rows}
        for pk, parent, _ in reversed(rows):
            if parent in versions:
                versions[parent] += versions[pk]
        turns = (pk for pk, parent, _ in rows if not parent)
        changed = [pk for pk in turns if str(pk) not in self.shown or self.shown[str(pk)].version != versions[pk]]
        return render_turns(list(Task.objects.filter(pk__in=changed).order_by("created_at")), user)

    async def _send_turns(self, turns: list[Turn]) -> None:
        for turn in turns:
            task, self.since = turn.task, self.since or THE_BEGINNING
            partial_answer = turn.partial_answer if task.is_working else None
            self.shown[str(task.pk)] = TaskOnPage(turn.version, task.last_event, len(task.answer), partial_answer)
            await self.send_json({"task": str(task.pk), "conversation": str(self.conversation), "html": turn.html})
        if not turns:
            await self.send_json({})  # So that the page can tell a quiet socket from a dead one.

    async def _send_text(self) -> None:
        """The first word goes at once. Those that follow closely go together."""
        while await self.written.wait():
            self.written.clear()
            while task := next((task for task, shown in self.shown.items() if shown.has_news), None):
                shown = self.shown[task]
                shown.has_news = False
                assert shown.partial_answer
                await self.send_json({"task": task} | shown.partial_answer.patch())
            await asyncio.sleep(FRAME_SECONDS)
