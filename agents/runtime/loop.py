"""The agent loop: see the last step's calls through the gateway, then take another step, until the task ends or waits.

A runner decides each step: `MessageRunner` asks the model, and each kind of command has a runner of its own.
"""

import logging
import threading
import time
from contextlib import suppress
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import InterfaceError, OperationalError, transaction
from django.utils.module_loading import import_string

from agents.llm.base import ModelError
from agents.models import Step, Task
from agents.prompt.summary import refresh_summary
from agents.runtime import limits, states
from agents.runtime.errors import StepFailed
from agents.runtime.lease import Lease, LeaseLost, claim
from agents.runtime.progress import Progress
from agents.runtime.runners.base import Runner
from agents.runtime.runners.message import MessageRunner
from agents.streaming import events
from agents.streaming.answer import Answer
from agents.subtasks import lifecycle as subtasks
from common.logs import current_task
from common.tracing import span
from common.translation.messages import Message
from permissions.rights import rights_of
from tools.gateway import pipeline
from tools.models import Call

logger = logging.getLogger(__name__)
shutting_down = threading.Event()  # Set when this worker is asked to stop.
State, Reason, Status = Task.State, Task.Reason, Call.Status
COMMAND_RUNNERS: dict[str, type[Runner[Any]]] = {
    kind: import_string(path) for kind, path in settings.COMMAND_RUNNERS.items()
}


def run_task(task_id: UUID | str) -> None:
    log_context, started = current_task.set(str(task_id)), time.monotonic()
    try:
        with span("task") as facts:
            if task := claim(task_id):
                task = _run(task)
                facts |= {"workmate.state": str(task.state), "workmate.reason": str(task.reason)}
                outcome = f"{task.state} {task.reason}".strip()
                logger.info("The task is %s after %.1f s", outcome, time.monotonic() - started)
    finally:
        current_task.reset(log_context)


def _runner_for(task: Task) -> type[Runner[Any]]:
    return COMMAND_RUNNERS[task.command.kind] if task.command else MessageRunner


def _run(task: Task) -> Task:
    with Lease(task, _runner_for(task).constraints(task, task.command)) as lease, suppress(LeaseLost):
        try:
            while lease.task.state == State.RUNNING:
                if shutting_down.is_set():  # Another worker goes on from the last stored step.
                    _stop(lease, State.QUEUED)
                else:
                    _advance(lease)
        except (LeaseLost, OperationalError, InterfaceError):
            raise  # Without a database the lease expires, and the sweeper queues the task again.
        except Exception:
            logger.exception("The task failed")
            notice = Message("Something went wrong in WorkMate. The log has the details.")
            _stop(lease, State.FAILED, Reason.INTERNAL_ERROR, notice)
    if lease.task.state == State.DONE and not (task.command or task.parent_id):
        refresh_summary(lease.task)
    return lease.task


def _advance(lease: Lease) -> None:
    """Does the one next thing. All that it needs is in the database, so any worker can take over at any point."""
    progress = Progress.of(lease.task)
    step = progress.steps[-1] if progress.steps else None
    calls = progress.calls_of(step) if step else []
    first_with = {call.status: call for call in reversed(calls)}

    if step and len(calls) < len(step.requests):
        _send_to_gateway(lease, progress, step)
    elif progress.calls_to_start:
        subtasks.start(lease, progress.calls_to_start)
    elif call := first_with.get(Status.EXECUTING):
        pipeline.recover(call)
        _announce(lease, call)
    elif call := first_with.get(Status.APPROVED):
        pipeline.carry_out(lease, call)
        _announce(lease, call)
    elif call := first_with.get(Status.AWAITING):
        _wait_for_cards(lease, call)
    elif Status.UNKNOWN in first_with and lease.task.limits_from_step < len(progress.steps):
        # When the person chooses to go on, `limits_from_step` moves past this step, so they are asked only once.
        notice = Message("It is not known whether an action was done. Check in the system itself, then go on or stop.")
        _stop(lease, State.WAITING, Reason.UNKNOWN_OUTCOME, notice)
    elif step and progress.question_call(step) and not step.reply:
        _wait_for_reply(lease, step)
    elif any(not subtask.finished_at for subtask in progress.started):
        subtasks.wait(lease)
    elif report := limits.limit_reached(progress):
        _stop_at_limit(lease, report)
    else:
        _take_step(lease, progress)


def _take_step(lease: Lease, progress: Progress) -> None:
    task, started = lease.task, time.monotonic()
    rights = lease.constraints.restrict(rights_of(lease.user))
    only_reports = task.is_one_call and progress.steps
    if not rights.is_active:
        _stop(lease, State.FAILED, Reason.CANCELLED, "The account was disabled.")
        return
    if rights.pilot.refusal and not only_reports:
        _stop(lease, State.FAILED, Reason.NO_PILOT, rights.pilot.refusal)
        return
    with Answer(lease) as answer:
        runner = _runner_for(task)(task, task.command, lease, progress, rights, answer)
        try:
            step = runner.take_step()
        except StepFailed as cause:
            _stop(lease, State.FAILED, Reason.STEP_FAILED, str(cause))
        except ModelError as error:
            _go_on_without_model(lease, progress, str(error))
        except limits.OutOfTime:
            answer.discard_step()
            _stop_at_limit(lease, limits.report_out_of_time(progress))
        else:
            step.number, step.seconds = len(progress.steps), time.monotonic() - started
            _save_step(runner, step)


def _save_step(runner: Runner[Any], step: Step) -> None:
    with runner.lease.fenced() as task:
        task.lost_leases = 0
        runner.answer.save_step(task, step)
        if step.is_final:
            runner.finish(task, [*runner.progress.steps, step])
        else:
            events.emit(task, "step", {"number": step.number, "tools": [request.name for request in step.requests]})


def _send_to_gateway(lease: Lease, progress: Progress, step: Step) -> None:
    """Proposes those of the step's calls that are not in the ledger yet."""
    done = len(progress.calls_of(step))
    requests = {position: (one.name, one.arguments) for position, one in enumerate(step.requests[done:], done)}
    repeatable = {pk for request in step.requests for pk in request.repeats}
    earlier = [call for call in progress.calls if call.pk not in repeatable]
    for call in pipeline.propose(lease, step.number, requests, earlier, step.grants):
        _announce(lease, call)


def _announce(lease: Lease, call: Call) -> None:
    # Not fenced: the page must learn of a write that went through even as its task was cancelled.
    with transaction.atomic():
        task = Task.objects.select_for_update().get(pk=lease.id)
        events.emit_call(task, call)
    if call.undoes and call.status == Status.SUCCEEDED:
        with transaction.atomic():
            undone = Call.objects.get(pk=call.undoes.pk)
            events.emit_call(Task.objects.select_for_update().get(pk=undone.run), undone)
    if task.lease != lease.token:
        raise LeaseLost
    lease.refresh(task)


def _go_on_without_model(lease: Lease, progress: Progress, cause: str) -> None:
    """The task will fail. But if the model has taken no step yet, direct mode first gives what it can."""
    with lease.fenced() as task:
        if progress.steps:
            states.move(task, State.FAILED, Reason.MODEL_ERROR, cause)
        else:
            task.model_failure = cause
            task.save(update_fields=["model_failure"])


def _wait_for_cards(lease: Lease, waiting: Call) -> None:
    with lease.fenced() as task:
        # A decision that came since the ledger was read found the task running, and so woke nobody.
        statuses = set(Call.objects.filter(run=task.pk, step=waiting.step).values_list("status", flat=True))
        if Status.AWAITING in statuses and Status.APPROVED not in statuses:
            states.move(task, State.WAITING, Reason.CARD)


def _wait_for_reply(lease: Lease, step: Step) -> None:
    if step.reply is None:
        _stop(lease, State.WAITING, Reason.QUESTION)
    elif lease.task.origin != Task.Origin.PERSON:  # A coordinator or schedule would take "done" for a result.
        _stop(lease, State.FAILED, Reason.EXPIRED, "Its question was not answered.")
    else:
        _stop(lease, State.DONE, notice="You went on in a new message.")


def _stop_at_limit(lease: Lease, report: str) -> None:
    _stop(lease, State.FAILED if lease.task.parent_id else State.WAITING, Reason.LIMIT, report)


def _stop(lease: Lease, state: str, reason: str = "", notice: str = "") -> None:
    with lease.fenced() as task:
        states.move(task, state, reason, notice)
