"""A worker's hold on a running task, and the fence that stops one who has lost it."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from uuid import UUID

from django.conf import settings
from django.db import DatabaseError, connection, transaction

from agents import states
from agents.models import Step, Task
from agents.own_tools import ask_employee
from tools.models import Call
from tools.outbound import History

# A worker that hangs in a tool stops renewing after this, and another takes over.
LONGEST_HOLD_SECONDS = 3600


class LeaseLost(Exception):
    """The task was cancelled, or given to another worker."""


class Lease:
    def __init__(self, task: Task) -> None:
        self.task = task
        self.id, self.user, self.token = task.pk, task.user, task.lease
        self.lost = threading.Event()

    @contextmanager
    def fenced(self) -> Iterator[Task]:
        """A transaction that holds the task's row, freshly read."""
        with transaction.atomic():
            task = Task.objects.select_for_update().filter(pk=self.id, lease=self.token).first()
            if task is None:
                raise LeaseLost
            task.user, self.task = self.user, task
            yield task

    def history(self) -> History:
        tasks = list(
            Task.objects.filter(conversation=self.task.conversation_id).values_list("pk", "message", "command")
        )
        calls = Call.objects.filter(run__in=[pk for pk, *_ in tasks]).order_by("created_at")
        replies = Step.objects.filter(task__conversation=self.task.conversation_id, reply__isnull=False)
        # An option that was merely clicked is still the model's wording.
        options = {
            one
            for call in calls
            if call.tool == ask_employee.name and not call.error
            for one in call.arguments["options"]
        }
        typed = set(replies.values_list("reply", flat=True)) - options
        return History([*(said for _, *said in tasks), *typed], list(calls))

    def messages(self) -> list[str]:
        asked = Task.objects.filter(conversation=self.task.conversation_id, created_at__lte=self.task.created_at)
        return list(asked.filter(command=None).order_by("-created_at").values_list("message", flat=True)[:5])[::-1]

    def renew_until(self, released: threading.Event) -> None:
        deadline = time.monotonic() + LONGEST_HOLD_SECONDS
        while not released.wait(settings.TASK_LEASE_SECONDS / 4) and time.monotonic() < deadline:
            with suppress(DatabaseError):
                if not Task.objects.filter(pk=self.id, lease=self.token).update(due_at=states.lease_end()):
                    self.lost.set()
            connection.close()


@contextmanager
def claim(task_id: UUID | str) -> Iterator[Lease | None]:
    """Gives None unless the task is queued, so a message that is delivered twice does nothing the second time."""
    with transaction.atomic():
        queued = Task.objects.filter(pk=task_id, state=Task.State.QUEUED).select_related("user")
        if task := queued.select_for_update(of=["self"]).first():
            states.move(task, Task.State.RUNNING)
    if task is None:
        yield None
        return
    lease, released = Lease(task), threading.Event()
    threading.Thread(target=lease.renew_until, args=[released], daemon=True).start()
    try:
        yield lease
    finally:
        released.set()
