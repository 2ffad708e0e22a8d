"""No task is lost or stuck: makes up for dead workers and lost enqueues, and ends what has waited too long."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from agents.models import Task
from agents.runtime import states
from agents.streaming import events
from agents.streaming.answer import drop_unfinished_text
from agents.subtasks import lifecycle as subtasks
from tools.gateway import pipeline
from tools.models import Call

State, Reason = Task.State, Task.Reason
MAX_LOST_LEASES = 8
TASKS_PER_SWEEP = 500


def sweep() -> None:
    overdue = Task.objects.filter(due_at__lt=timezone.now())
    for task_id in overdue.order_by("due_at").values_list("pk", flat=True)[:TASKS_PER_SWEEP]:
        with transaction.atomic():
            if task := overdue.select_for_update(skip_locked=True).filter(pk=task_id).first():
                handle_overdue(task)

    # A write in flight whose task has ended has no worker coming back for it.
    in_flight = Call.objects.filter(status=Call.Status.EXECUTING)
    long_ago = timezone.now() - timedelta(seconds=settings.TASK_LEASE_SECONDS)
    for task in Task.objects.filter(pk__in=in_flight.values("run"), finished_at__lt=long_ago):
        with transaction.atomic():
            task.refresh_from_db(from_queryset=Task.objects.select_for_update())
            for call in in_flight.filter(run=task.pk):
                pipeline.give_up(call)
                events.emit_call(task, call)


def handle_overdue(task: Task) -> None:
    if task.state == State.QUEUED:
        states.enqueue(task)
        task.save(update_fields=["due_at"])
    elif task.reason == Reason.SUBTASKS:
        subtasks.resume(task.pk)
    elif task.state == State.WAITING:
        states.move(task, State.FAILED, Reason.EXPIRED, "Nobody decided in time. Ask again if you still need it.")
    elif task.lost_leases >= MAX_LOST_LEASES:
        states.move(
            task, State.FAILED, Reason.INTERNAL_ERROR, "This task was interrupted too many times, so it was stopped."
        )
    else:
        task.lost_leases += 1
        drop_unfinished_text(task)
        states.move(task, State.QUEUED)
