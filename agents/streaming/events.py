"""The numbered events that tell readers about a task. Callers hold the task's row lock."""

from typing import Any

from agents.models import Task, TaskEvent
from agents.streaming import publisher
from tools.models import Call


def emit(task: Task, kind: str, data: dict[str, Any]) -> None:
    """Saves the task with its next event."""
    task.last_event, task.is_counted = task.last_event + 1, False
    task.save()
    TaskEvent.objects.create(task=task, number=task.last_event, kind=kind, data=data)
    publisher.announce_event(task.conversation_id, publisher.LiveEvent(str(task.pk), task.last_event, kind, data))


def emit_state(task: Task) -> None:
    emit(task, "state", {"state": task.state, "reason": task.reason, "notice": task.notice})


def emit_call(task: Task, call: Call) -> None:
    emit(task, "call", {"id": str(call.pk), "tool": call.tool, "status": call.status})
