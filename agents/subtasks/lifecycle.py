"""A task starts its subtasks, waits for them, and is woken by the last."""

from uuid import UUID

from django.db import transaction

from agents.models import Task
from agents.models.commands import PlaybookCommand
from agents.runtime import states
from agents.runtime.lease import Lease
from audit.chain import record
from permissions.rights import rights_of
from tools.models import Call
from tools.results.store import ResultStore


def start(lease: Lease, calls: list[Call]) -> None:
    """A subtask gets the id of the call that asked for it, so none can start twice."""
    store = ResultStore(lease.user, rights_of(lease.user))
    handed = {}
    for call in calls:
        whole = store.result(call.reference)  # The envelope may hold only a sample of a long request.
        handed[call.pk] = whole.data if whole else call.envelope["data"]
    with lease.fenced() as parent:
        for pk, work in handed.items():
            task = Task(id=pk, parent=parent, conversation_id=parent.conversation_id, user=lease.user)
            task.origin, task.language, task.is_dry = Task.Origin.SUBTASK, parent.language, parent.is_dry
            task.message, task.specialist = work["task"], work["specialist"]
            if work["command"]:
                task.command = playbook = PlaybookCommand(**work["command"])
                task.is_dry |= playbook.dry
            states.begin(task)
            details = {"parent": parent.pk, "specialist": task.specialist}
            record("task.start", f"task:{task.pk}", details, actor=lease.user)


def wait(lease: Lease) -> None:
    with lease.fenced() as task:
        # One that ended since the ledger was read found this task running, and so woke nobody.
        if task.subtasks.filter(finished_at=None).exists():
            states.move(task, Task.State.WAITING, Task.Reason.SUBTASKS)


@transaction.atomic
def resume(task_id: UUID | str) -> None:
    task = Task.objects.filter(pk=task_id).select_for_update().first()
    if task and task.reason == Task.Reason.SUBTASKS:
        if task.subtasks.filter(finished_at=None).exists():
            Task.objects.filter(pk=task_id).update(due_at=states.lease_end())
        else:
            states.move(task, Task.State.QUEUED)
