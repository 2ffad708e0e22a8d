"""One task's events as server-sent events, from any point that a client has reached."""

import json
from collections.abc import AsyncIterator
from contextlib import aclosing
from typing import Any
from uuid import UUID

from channels.db import database_sync_to_async
from django.db.models import FilteredRelation, Q, QuerySet
from rest_framework.exceptions import Throttled

from agents import live
from agents.listening import listen
from agents.models import Task, TaskEvent
from audit.prepared import prepared
from permissions.access import Access, Seats

# An id is the last stored event's number and the answer's length so far, since live text falls between events.
POSITIONS_PER_EVENT = 1_000_000
STREAMS = Seats(per_person=200)


def open_stream(task: Task, last_event_id: int, access: Access) -> AsyncIterator[str]:
    if STREAMS.are_full(access.user_id):
        raise Throttled(5, f"You have {STREAMS.per_person} event streams open, which is the limit.")
    return _server_sent_events(task, last_event_id, access)


@prepared
def _state_and_events(task: UUID, after: int) -> QuerySet[Task, Any]:
    news = FilteredRelation("events", condition=Q(events__number__gt=after))
    rows: QuerySet[Any] = Task.objects.filter(pk=task).annotate(news=news)
    return rows.order_by("news__number").values_list("state", "reason", "news__number", "news__kind", "news__data")


def _read(task: Task, after: int, access: Access) -> tuple[bool, list[TaskEvent]]:
    if not access.holder():
        return False, []
    # One statement, so that the state and the events agree.
    rows = _state_and_events(task.pk, after)
    if not rows:
        return False, []
    task.state, task.reason = rows[0][:2]
    events = [TaskEvent(number=number, kind=kind, data=data) for _, _, number, kind, data in rows if number]
    return task.is_working or task.waits_only_for_subtasks, events


async def _server_sent_events(task: Task, last_event_id: int, access: Access) -> AsyncIterator[str]:
    number, length = divmod(last_event_id, POSITIONS_PER_EVENT)

    def frame(kind: str, data: dict[str, Any]) -> str:
        return f"id: {number * POSITIONS_PER_EVENT + length}\nevent: {kind}\ndata: {json.dumps(data)}\n\n"

    listening = listen([live.conversation_channel(task.conversation_id)], access.user_id, lambda: [task.pk])
    async with STREAMS.taken_by(access.user_id) as is_seated, aclosing(listening) as updates:
        if not is_seated:  # Streams that were opened together all found room.
            return
        async for update in updates:
            if update:
                if update.task == str(task.pk) and (text := update.news_for(number, length)):
                    length += len(text)
                    yield frame("delta", {"text": text})
                continue

            is_working, events = await database_sync_to_async(_read, thread_sensitive=False)(task, number, access)
            frames = []
            for event in events:
                number, data = event.number, event.data
                if event.kind == "delta":
                    data = {"text": data["text"][max(length - data["offset"], 0) :]}
                    length += len(data["text"])
                elif event.kind == "replace":
                    length = len(data["text"])
                if data != {"text": ""} or event.kind == "replace":
                    frames.append(frame(event.kind, data))
            yield "".join(frames) or ": waiting\n\n"
            if not is_working:
                return
