"""What an employee can do to tasks, from the page and the API alike."""

from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction

from agents import states
from agents.models import Conversation, Task
from agents.slash import read_command
from audit.chain import record
from permissions.models import User
from tools import confirmations

State, Reason = Task.State, Task.Reason
MAX_MESSAGE_CHARACTERS = 20_000
MAX_REPLY_CHARACTERS = 2000
MAX_WORKING_TASKS = 200


class TooManyTasks(Exception):
    pass


@transaction.atomic
def start_task(
    message: str,
    *,
    conversation: UUID | None = None,
    command: dict[str, Any] | None = None,
    scenario: str = "",
    acting_user: User,
) -> Task:
    message = _checked(message, MAX_MESSAGE_CHARACTERS)
    if Task.objects.filter(user=acting_user, state__in=[State.QUEUED, State.RUNNING]).count() >= MAX_WORKING_TASKS:
        raise TooManyTasks(f"You already have {MAX_WORKING_TASKS} tasks in progress. Wait for some to finish.")

    if conversation:
        thread = Conversation.objects.visible_to(acting_user).get(pk=conversation)
        for waiting in thread.tasks.filter(reason=Reason.QUESTION).select_for_update():
            _resume_with("", waiting)
        thread.save(update_fields=["active_at"])
    else:
        thread = Conversation.objects.create(user=acting_user, title=" ".join(message.split())[:80])
    task = Task(conversation=thread, user=acting_user, message=message, scenario=scenario)
    task.command = command or read_command(message)
    states.enqueue(task)
    states.emit(task, "state", {"state": task.state, "reason": "", "notice": ""})
    record("task.start", f"task:{task.pk}", {"conversation": thread.pk, "characters": len(message)}, actor=acting_user)
    return task


def _checked(message: str, limit: int) -> str:
    if not (message := message.strip()):
        raise ValidationError("The message is empty.")
    if len(message) > limit:
        raise ValidationError(f"The message has {len(message):,} characters. The limit is {limit:,}.")
    return message


@transaction.atomic
def reply(task_id: UUID, text: str, *, acting_user: User) -> Task:
    """Answers the question that a task waits with."""
    task = _locked(task_id, acting_user)
    if task.reason != Reason.QUESTION:
        raise confirmations.Conflict("The task is not waiting for an answer.")
    _resume_with(_checked(text, MAX_REPLY_CHARACTERS), task)
    record("task.reply", f"task:{task.pk}", {"characters": len(text)}, actor=acting_user)
    return task


def _resume_with(text: str, task: Task) -> None:
    task.steps.filter(number=task.steps.count() - 1).update(reply=text)
    states.move(task, State.QUEUED)


def _locked(task_id: UUID, user: User) -> Task:
    return Task.objects.visible_to(user).select_for_update().get(pk=task_id)


@transaction.atomic
def cancel(task: Task, *, acting_user: User) -> Task:
    """Cancelling a task that has ended changes nothing. An administrator may cancel anyone's."""
    allowed = Task.objects.all() if acting_user.is_superuser else Task.objects.visible_to(acting_user)
    task = allowed.select_for_update().get(pk=task.pk)
    notice = "You stopped this." if task.user_id == acting_user.pk else "An administrator stopped this."
    if task.state == State.RUNNING:
        states.replace_answer(task, task.answer)
    if not task.finished_at:
        states.move(task, State.FAILED, Reason.CANCELLED, notice, acting_user=acting_user)
    return task


@transaction.atomic
def go_on(task_id: UUID, *, acting_user: User) -> Task:
    """Gives a task that stopped at a limit, or at an unknown outcome, a new allowance."""
    task = _locked(task_id, acting_user)
    if task.reason not in (Reason.LIMIT, Reason.UNKNOWN_OUTCOME):
        raise confirmations.Conflict("The task is not waiting to be told to go on.")
    reason, task.allowance_from = task.reason, task.steps.count()
    states.move(task, State.QUEUED)
    record("task.continue", f"task:{task.pk}", {"after": reason}, actor=acting_user)
    return task
