"""One task's events as server-sent events, from any point that a client has reached."""

import json
import time
from collections.abc import AsyncIterator
from contextlib import aclosing
from typing import Any
from uuid import UUID

from channels.db import database_sync_to_async
from django.db.models import FilteredRelation, Q, QuerySet
from rest_framework.exceptions import NotFound, Throttled

from agents.models import Task
from agents.streaming.publisher import LiveEvent, LiveText, Update, conversation_channel
from agents.streaming.subscriber import listen
from common.translation.messages import Message
from common.translation.sentences import translated
from permissions.models import User
from permissions.sign_in.open_connections import Access, ConnectionLimit

# An id is the last stored event's number and the answer's length so far, since live text falls between events.
POSITIONS_PER_EVENT = 1_000_000
STREAMS = ConnectionLimit(per_person=200)
State = Task.State


def open_stream(task_id: UUID, last_event_id: int, access: Access) -> AsyncIterator[str]:
    if STREAMS.is_reached(access.user_id):
        message = Message("You have {count} event streams open, which is the limit.", count=STREAMS.per_person)
        raise Throttled(5, translated(message))
    stream, read_at = _Stream(task_id, last_event_id, access), time.monotonic()
    if (stored := stream.stored_frames()) is None:
        raise NotFound
    return stream.follow(stored, read_at)


def _state_and_events(task: UUID, user: int, after: int) -> QuerySet[Task, Any]:
    """In one statement, so that the state and the events agree."""
    unseen = FilteredRelation("events", condition=Q(events__number__gt=after))
    rows: QuerySet[Any] = Task.objects.filter(Task.objects.all().grants(User(pk=user)), pk=task).annotate(unseen=unseen)
    wanted = ("conversation", "state", "reason", "unseen__number", "unseen__kind", "unseen__data")
    return rows.order_by("unseen__number").values_list(*wanted)


class _Stream:
    def __init__(self, task_id: UUID, last_event_id: int, access: Access) -> None:
        self.task, self.task_id, self.access = Task(pk=task_id), str(task_id), access
        self.number, self.length = divmod(last_event_id, POSITIONS_PER_EVENT)
        self.is_open = False

    def stored_frames(self) -> str | None:
        """None if the task is not this person's, or is gone."""
        rows = list(_state_and_events(self.task.pk, self.access.user_id, self.number))
        if not rows:
            return None
        self.task.conversation_id, self.task.state, self.task.reason = rows[0][:3]
        self.is_open = self.task.is_working or self.task.waits_only_for_subtasks
        return "".join(self._stored(number, kind, data) for *_, number, kind, data in rows if number) or ": waiting\n\n"

    def _checked_frames(self) -> str | None:
        if not self.access.holder():
            return None
        return self.stored_frames()

    async def follow(self, stored: str, read_at: float) -> AsyncIterator[str]:
        user_id, channels = self.access.user_id, [conversation_channel(self.task.conversation_id)]
        listening = listen(channels, user_id, lambda: True, read_at=read_at)
        async with STREAMS.taken_by(user_id) as is_allowed, aclosing(listening) as updates:
            if not is_allowed:  # Several streams that were opened at once all passed the check in `open_stream`.
                return
            yield stored
            while self.is_open:
                if (frames := self._frames_for(await anext(updates))) is None:
                    frames = await database_sync_to_async(self._checked_frames, thread_sensitive=False)()
                if frames is None:
                    return
                if frames:
                    yield frames

    def _frames_for(self, update: Update) -> str | None:
        """None if only the database can tell."""
        if isinstance(update, LiveText):
            return self._delta(update.text_after(self.number, self.length)) if update.task == self.task_id else ""
        if not (isinstance(update, LiveEvent) and self.task.is_working):
            return None
        if update.task != self.task_id or update.number <= self.number:
            return ""
        state = update.data["state"] if update.kind == "state" else self.task.state
        if update.number > self.number + 1 or state == State.WAITING:
            return None
        self.task.state = state
        self.is_open = self.task.is_working
        return self._stored(update.number, update.kind, update.data)

    def _stored(self, number: int, kind: str, data: dict[str, Any]) -> str:
        self.number = number
        if kind == "delta":
            return self._delta(data["text"][max(self.length - data["offset"], 0) :])
        if kind == "replace":
            self.length = len(data["text"])
        return self._frame(kind, data)

    def _delta(self, text: str) -> str:
        self.length += len(text)
        return self._frame("delta", {"text": text}) if text else ""

    def _frame(self, kind: str, data: dict[str, Any]) -> str:
        return f"id: {self.number * POSITIONS_PER_EVENT + self.length}\nevent: {kind}\ndata: {json.dumps(data)}\n\n"
