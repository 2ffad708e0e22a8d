"""The agent loop: settle the last step's calls, then take another step, until the task ends or must wait."""

import logging
import time
from contextlib import suppress
from uuid import UUID

from django.db import InterfaceError, OperationalError, transaction

from agents import direct, states
from agents.answer_stream import AnswerStream
from agents.citations import without_invented
from agents.lease import Lease, LeaseLost, claim
from agents.limits import limit_reached
from agents.llm.base import ModelError
from agents.llm.choice import configured_endpoint, connect
from agents.model_turn import model_turn
from agents.models import Task
from agents.progress import Progress
from tools import gateway
from tools.models import Call

logger = logging.getLogger(__name__)
State, Reason, Status = Task.State, Task.Reason, Call.Status


def run_task(task_id: UUID | str) -> None:
    with claim(task_id) as lease, suppress(LeaseLost):
        try:
            while lease and lease.task.state == State.RUNNING:
                _advance(lease)
        except (LeaseLost, OperationalError, InterfaceError):
            raise  # Without a database the lease lapses, and the sweeper queues the task again.
        except Exception:
            logger.exception("Task %s failed", task_id)
            assert lease
            _stop(
                lease, State.FAILED, Reason.INTERNAL_ERROR, "Something went wrong in WorkMate. The log has the details."
            )


def _advance(lease: Lease) -> None:
    """Does the one next thing. All that it needs is in the database, so any worker can take over at any point."""
    progress = Progress.of(lease.task)
    step = progress.steps[-1] if progress.steps else None
    calls = progress.calls_of(step) if step else []
    by_status = {call.status: call for call in reversed(calls)}

    if step and len(calls) < len(step.requests):
        left = {
            place: (one["name"], one["arguments"]) for place, one in enumerate(step.requests) if place >= len(calls)
        }
        for proposed in gateway.propose(lease, step.number, left, progress.calls):
            _report(lease, proposed)
    elif call := by_status.get(Status.EXECUTING):
        gateway.recover(call)
        _report(lease, call)
    elif call := by_status.get(Status.APPROVED):
        gateway.carry_out(lease, call)
        _report(lease, call)
    elif Status.AWAITING in by_status:
        _wait_for_cards(lease, by_status[Status.AWAITING])
    elif Status.UNKNOWN in by_status and lease.task.allowance_from < len(progress.steps):
        notice = "It is not known whether an action was done. Check in the system itself, then go on or stop."
        _stop(lease, State.WAITING, Reason.UNKNOWN_OUTCOME, notice)
    elif report := limit_reached(progress):
        _stop(lease, State.WAITING, Reason.LIMIT, report)
    else:
        _take_step(lease, progress)


def _take_step(lease: Lease, progress: Progress) -> None:
    stream, started, endpoint = AnswerStream(lease), time.monotonic(), configured_endpoint()
    if lease.task.command:
        step = direct.command_turn(lease, lease.task.command, progress, stream)
    elif endpoint is None or lease.task.model_failure:
        step = direct.direct_turn(lease, progress, stream)
    else:
        try:
            step = model_turn(connect(endpoint), lease, progress, stream)
        except ModelError as error:
            _do_without_model(lease, progress, str(error))
            return
    with lease.fenced() as task:
        task.lapses = 0
        stream.store(task)
        step.task, step.number, step.text = task, len(progress.steps), stream.text
        step.seconds = time.monotonic() - started
        step.save()
        if step.requests:
            states.emit(task, "step", {"number": step.number, "tools": [one["name"] for one in step.requests]})
        else:
            _finish(task, progress)


def _finish(task: Task, progress: Progress) -> None:
    answer, invented = without_invented(task.answer, len(progress.sources))
    if answer != task.answer:
        states.replace_answer(task, answer)
    if task.model_failure:
        states.move(task, State.FAILED, Reason.MODEL_ERROR, task.model_failure)
    else:
        states.move(task, State.DONE, notice="A citation that matched no source was removed." if invented else "")


def _do_without_model(lease: Lease, progress: Progress, cause: str) -> None:
    """The task will fail, but unless the model had begun, direct mode first gives what it can."""
    with lease.fenced() as task:
        if progress.steps:
            states.move(task, State.FAILED, Reason.MODEL_ERROR, cause)
        else:
            task.model_failure = cause
            task.save(update_fields=["model_failure"])


def _wait_for_cards(lease: Lease, waiting: Call) -> None:
    with lease.fenced() as task:
        # A decision that came since the ledger was read found the task running, and so woke nobody.
        now = set(Call.objects.filter(run=task.pk, step=waiting.step).values_list("status", flat=True))
        if Status.AWAITING in now and Status.APPROVED not in now:
            states.move(task, State.WAITING, Reason.CARD)


def _stop(lease: Lease, state: str, reason: str, notice: str) -> None:
    with lease.fenced() as task:
        states.move(task, state, reason, notice)


def _report(lease: Lease, call: Call) -> None:
    # Not fenced: the page must learn of a write that went through even as its task was cancelled.
    with transaction.atomic():
        task = Task.objects.select_for_update().get(pk=lease.id)
        states.emit_call(task, call)
    if task.lease != lease.token:
        raise LeaseLost
    task.user, lease.task = lease.user, task
