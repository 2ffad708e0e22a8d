"""Starts what is due. A run and its schedule's next time are one transaction, so any number of schedulers agree."""

import logging
import time
from datetime import timedelta
from itertools import takewhile
from uuid import UUID

from django.db import InterfaceError, OperationalError, transaction
from django.utils import timezone

from agents.automation.conversations import monthly_conversation
from agents.automation.playbooks.library import command_for
from agents.automation.schedules.changes import PAGE, pause
from agents.automation.schedules.recurrence import Recurrence
from agents.conversations.tasks import TooManyTasks, start_unattended
from agents.models import Playbook, Schedule, ScheduledRun, Task
from agents.models.commands import Command, WatcherCommand
from agents.models.playbooks import USE_SCHEDULES
from agents.runtime.errors import StepFailed
from agents.runtime.progress import Progress
from common.translation.messages import Message, join
from permissions.rights import rights_of
from tools import notices
from tools.plugin import ToolError

logger = logging.getLogger(__name__)
MAX_FAILURES = 3
TICK_SECONDS = 3
# Runs that are due together start a few at a time, so that people's own tasks find the workers free.
STARTING_AT_ONCE, COUNTS_AS_STARTING_FOR = 2, timedelta(seconds=1)


def tick() -> None:
    count_outcomes()
    deadline = time.monotonic() + TICK_SECONDS
    postponed: list[UUID] = []
    due = Schedule.objects.filter(next_at__lte=timezone.now()).order_by("next_at")
    working = Task.objects.filter(origin=Task.Origin.SCHEDULE, state__in=[Task.State.QUEUED, Task.State.RUNNING])
    while time.monotonic() < deadline and due.exclude(pk__in=postponed).exists():
        if working.filter(created_at__gt=timezone.now() - COUNTS_AS_STARTING_FOR).count() >= STARTING_AT_ONCE:
            time.sleep(0.03)
            continue
        try:
            with transaction.atomic():
                schedule = due.exclude(pk__in=postponed).select_for_update(no_key=True, skip_locked=True).first()
                if not schedule:
                    return
                _start(schedule)
        except TooManyTasks:
            assert schedule
            postponed.append(schedule.pk)
        except (OperationalError, InterfaceError):
            raise
        except Exception:
            assert schedule
            logger.exception("Schedule %s could not be started", schedule.pk)
            with transaction.atomic():
                pause(schedule, Message("Something went wrong in WorkMate. The log has the details."))


def _start(schedule: Schedule) -> None:
    """After downtime only the latest time is run, and the owner is told of the others."""
    assert schedule.next_at
    now, recurrence = timezone.now(), Recurrence(**schedule.recurrence)
    *missed, due_at = [schedule.next_at, *takewhile(lambda at: at <= now, recurrence.times_after(schedule.next_at))]
    try:
        message, command = _work_of(schedule)
    except (StepFailed, ToolError) as cause:
        pause(schedule, str(cause))
        return
    schedule.next_at = next(recurrence.times_after(now))
    schedule.save(update_fields=["next_at"])
    if schedule.runs.filter(due_at=due_at).exists():  # The server's clock was set back.
        return
    task = start_unattended(
        message,
        command=command,
        conversation=monthly_conversation(schedule.pk, schedule.name, schedule.owner),
        personal=schedule.work.get("personal", ()),
        origin=Task.Origin.SCHEDULE,
        from_page=schedule.kind != Schedule.Kind.WATCHER,
        acting_user=schedule.owner,
    )
    ScheduledRun.objects.create(schedule=schedule, task=task, due_at=due_at)
    if missed:
        text = Message(
            "“{name}” has run late, once. Earlier runs that were missed: {count:,}.",
            name=schedule.name,
            count=len(missed),
        )
        notices.notify(schedule.owner, text, PAGE)


def _work_of(schedule: Schedule) -> tuple[str, Command | None]:
    owner, work = schedule.owner, schedule.work
    if USE_SCHEDULES not in rights_of(owner).labels:
        raise StepFailed("You may no longer use schedules.")
    if schedule.kind == Schedule.Kind.REQUEST:
        return work["request"], None
    if schedule.kind == Schedule.Kind.WATCHER:
        return schedule.name, WatcherCommand(schedule=schedule.pk)
    if not (playbook := Playbook.objects.visible_to(owner).filter(schedules=schedule).first()):
        raise StepFailed("The playbook was deleted, or is no longer shared with you.")
    version = playbook.version_for(owner, work["version"])
    return playbook.name, command_for(playbook, work["inputs"], owner, version=version)


def count_outcomes() -> None:
    ended = ScheduledRun.objects.filter(is_counted=False, task__finished_at__isnull=False)
    for pk in ended.order_by("due_at").values_list("pk", flat=True)[:500]:
        with transaction.atomic():
            # It waits for no lock, since deleting a schedule and erasing a person take these two in opposite orders.
            run = ended.filter(pk=pk).select_related("task").select_for_update(skip_locked=True, of=["self"]).first()
            if not run:
                continue
            if run.schedule_id:
                free = Schedule.objects.select_for_update(no_key=True, skip_locked=True)
                if not (schedule := free.filter(pk=run.schedule_id).first()):
                    return  # Until the next tick, so that its runs are counted in order.
                _count(run.task, schedule)
            ended.filter(pk=pk).update(is_counted=True)


def _count(task: Task, schedule: Schedule) -> None:
    has_failed = task.state == Task.State.FAILED
    if has_failed and (task.reason == Task.Reason.CANCELLED or Progress.of(task).was_blocked):
        return
    schedule.failures = schedule.failures + 1 if has_failed else 0
    schedule.save(update_fields=["failures"])
    if schedule.failures == 1 and schedule.kind == Schedule.Kind.WATCHER:  # Its checks are not in the inbox.
        text = Message("The watcher “{name}” failed. {cause}", name=schedule.name, cause=Message(task.notice))
        notices.notify(schedule.owner, text, PAGE)
    if schedule.failures >= MAX_FAILURES and schedule.next_at:
        pause(schedule, join(" ", [Message("It failed {count} times in a row.", count=MAX_FAILURES), task.notice]))
