"""A worker's hold on a running task, and the fence that stops one who has lost it."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Self
from uuid import UUID

from django.conf import settings
from django.db import DatabaseError, connection, transaction

from agents.models import Task
from agents.models.commands import ToolCommand
from agents.prompt.personal_values import personal_values_of
from agents.runtime import states
from agents.runtime.provenance import provenance_of
from tools.gateway.constraints import Constraints
from tools.gateway.outbound import Provenance

# A worker that hangs in a tool stops renewing after this, and another takes over.
LONGEST_HOLD_SECONDS = 3600


class LeaseLost(Exception):
    """The task was cancelled, or given to another worker."""


class Lease:
    """Renewed for as long as it is entered. It is also the `Run` on whose behalf the gateway makes calls."""

    def __init__(self, task: Task, constraints: Constraints) -> None:
        self.task = task
        self.id, self.user, self.token, self.conversation = task.pk, task.user, task.lease, task.conversation_id
        self.undoes = task.command.undoes if isinstance(task.command, ToolCommand) else None
        self.constraints = constraints
        self.lost, self._released = threading.Event(), threading.Event()

    def __enter__(self) -> Self:
        threading.Thread(target=self._keep_renewing, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._released.set()

    @contextmanager
    def fenced(self) -> Iterator[Task]:
        """A transaction that holds the task's row, freshly read."""
        with transaction.atomic():
            task = Task.objects.filter(pk=self.id, lease=self.token).select_for_update().first()
            if task is None:
                raise LeaseLost
            self.refresh(task)
            yield task

    def refresh(self, fresh: Task) -> None:
        fresh.user, fresh.conversation, self.task = self.user, self.task.conversation, fresh

    def provenance(self) -> Provenance:
        return provenance_of(self.task)

    def personal_values(self) -> frozenset[str]:
        return personal_values_of(self.conversation)

    def messages(self) -> list[str]:
        asked = Task.objects.filter(conversation=self.conversation, command__isnull=True, is_replaced=False)
        asked = asked.filter(created_at__lte=self.task.created_at, parent=None)
        return list(asked.order_by("-created_at").values_list("message", flat=True)[:5])[::-1]

    def _keep_renewing(self) -> None:
        deadline = time.monotonic() + LONGEST_HOLD_SECONDS
        while not self._released.wait(settings.TASK_LEASE_SECONDS / 4) and time.monotonic() < deadline:
            with suppress(DatabaseError):
                if not Task.objects.filter(pk=self.id, lease=self.token).update(due_at=states.lease_end()):
                    self.lost.set()
            connection.close()


def claim(task_id: UUID | str) -> Task | None:
    """Gives None unless the task is queued, so a message that is delivered twice does nothing the second time."""
    queued = Task.objects.filter(pk=task_id, state=Task.State.QUEUED).select_related("user__department", "conversation")
    with transaction.atomic():
        if task := queued.select_for_update(of=["self"]).first():
            states.move(task, Task.State.RUNNING)
    return task
