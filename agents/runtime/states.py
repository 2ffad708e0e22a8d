"""The five-state task machine.

Callers hold the task's row lock. docs/architecture.md gives the order in which locks are taken.
"""

import uuid
from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from agents.models import Task
from agents.streaming import events
from agents.streaming.answer import keep_live_text
from audit.chain import record
from common.pubsub import announce_inbox, approvers_channel, publish_after_commit
from common.queue import enqueue_after_commit
from common.translation.messages import Message
from permissions.models import User
from tools.approvals import confirmations

State = Task.State
TRANSITIONS: dict[str, set[str]] = {
    State.QUEUED: {State.RUNNING, State.FAILED},
    State.RUNNING: {State.DONE, State.FAILED, State.WAITING, State.QUEUED},
    State.WAITING: {State.QUEUED, State.FAILED},
    State.DONE: set(),
    State.FAILED: set(),
}
_NAMES: dict[str, str] = {
    State.QUEUED: Message("queued"),
    State.RUNNING: Message("running"),
    State.WAITING: Message("awaiting-confirmation"),
    State.DONE: Message("done"),
    State.FAILED: Message("failed"),
}
ENQUEUE_AGAIN_AFTER = timedelta(seconds=5)


def lease_end() -> datetime:
    return timezone.now() + timedelta(seconds=settings.TASK_LEASE_SECONDS)


def begin(task: Task) -> None:
    """Stores a new task, and queues it."""
    task.department_id = task.user.department_id
    enqueue(task)
    events.emit_state(task)  # Each event saves its task.


def move(task: Task, state: str, reason: str = "", notice: str = "", *, acting_user: User | None = None) -> None:
    if state not in TRANSITIONS[task.state]:
        raise confirmations.Conflict("The task is already {state}.", state=_NAMES[task.state])
    unfinished_subtasks = _unfinished_below(task) if state in (State.DONE, State.FAILED) else []
    starts_or_stops_waiting = State.WAITING in (task.state, state)
    if task.waiting_since and task.reason != Task.Reason.SUBTASKS:
        task.waited_seconds += (timezone.now() - task.waiting_since).total_seconds()
    task.state, task.reason, task.notice = state, reason, notice
    task.waiting_since = timezone.now() if state == State.WAITING else None
    task.lease = uuid.uuid4() if state == State.RUNNING else None
    match state:
        case State.QUEUED:
            enqueue(task)
        case State.RUNNING:
            task.due_at = lease_end()
        case State.WAITING if reason == Task.Reason.SUBTASKS:
            task.due_at = lease_end()
        case State.WAITING:
            task.due_at = confirmations.first_expiry(task.pk) or timezone.now() + confirmations.CARD_LIFETIME
        case _:
            task.due_at, task.finished_at = None, timezone.now()
            if acting_user == task.user:  # They ended it themselves, so it is no news to them.
                task.is_unread = False
    events.emit_state(task)
    if starts_or_stops_waiting or (task.finished_at and task.is_unread):
        announce_inbox(task.user_id)
    if starts_or_stops_waiting:
        for role_id in confirmations.approver_roles(task.pk):
            publish_after_commit(approvers_channel(role_id))
    if state == State.FAILED:
        confirmations.withdraw(task.pk, acting_user=acting_user)
    for subtask in unfinished_subtasks:
        stop(subtask, "", acting_user)
    if task.finished_at and task.parent_id:
        enqueue_after_commit("agents.resume", str(task.parent_id), queue="agent")
    if task.finished_at:
        record(f"task.{state}", f"task:{task.pk}", {"user": task.user.username, "reason": reason}, actor=acting_user)


def _unfinished_below(task: Task) -> list[Task]:
    """Gives the task's own unfinished subtasks, after locking them and all that lie below them."""
    subtasks = list(Task.objects.filter(parent=task, finished_at=None).order_by("created_at").select_for_update())
    for subtask in subtasks:
        _unfinished_below(subtask)
    return subtasks


def stop(task: Task, notice: str, acting_user: User | None) -> None:
    """Its subtasks stop with it. One that has ended stays as it is."""
    if task.state == State.RUNNING:
        keep_live_text(task)
    if not task.finished_at:
        move(task, State.FAILED, Task.Reason.CANCELLED, notice, acting_user=acting_user)


def enqueue(task: Task) -> None:
    """Sends the job in `agents/jobs.py`. If the message is lost, the sweeper sends it again at `due_at`."""
    task.due_at = timezone.now() + ENQUEUE_AGAIN_AFTER
    enqueue_after_commit("agents.run_task", str(task.pk), queue="agent")
