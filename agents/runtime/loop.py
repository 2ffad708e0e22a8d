"""The agent loop: settle the last step's calls, then take another step, until the task ends or must wait."""

import logging
import threading
import time
from contextlib import suppress
from uuid import UUID

from django.db import InterfaceError, OperationalError, transaction
from django.utils import translation

from agents.automation.playbooks.running import playbook_turn
from agents.automation.watchers.running import reminder_turn, watch_turn
from agents.grounding.checks import Faults, corrected, faults_in
from agents.llm.base import ModelError
from agents.llm.choice import endpoints_for
from agents.llm.model_turn import ModelTurn
from agents.models import Step, Task
from agents.prompt.builder import Briefing
from agents.prompt.summary import refresh_summary
from agents.runtime import direct_mode, states
from agents.runtime.errors import Stopped
from agents.runtime.lease import Lease, LeaseLost, claim
from agents.runtime.limits import OutOfTime, has_a_step_to_spare, limit_reached, report_out_of_time
from agents.runtime.progress import Progress
from agents.streaming.answer_stream import AnswerStream, joined
from agents.subtasks import starting
from common.logs import current_task
from common.tracing import span
from permissions.rights import Rights, rights_of
from tools.gateway import pipeline
from tools.models import Call

logger = logging.getLogger(__name__)
leaving = threading.Event()  # Set when this worker is asked to stop.
State, Reason, Status = Task.State, Task.Reason, Call.Status


def run_task(task_id: UUID | str) -> None:
    earlier, started = current_task.set(str(task_id)), time.monotonic()
    try:
        with span("task") as facts:
            if task := _run(task_id):
                facts |= {"workmate.state": str(task.state), "workmate.reason": str(task.reason)}
                logger.info(
                    "The task is %s after %.1f s", f"{task.state} {task.reason}".strip(), time.monotonic() - started
                )
    finally:
        current_task.reset(earlier)


def _run(task_id: UUID | str) -> Task | None:
    with claim(task_id) as lease, suppress(LeaseLost):
        try:
            while lease and lease.task.state == State.RUNNING:
                if leaving.is_set():  # Another worker goes on from the last stored step.
                    _stop(lease, State.QUEUED, "", "")
                else:
                    _advance(lease)
        except (LeaseLost, OperationalError, InterfaceError):
            raise  # Without a database the lease lapses, and the sweeper queues the task again.
        except Exception:
            logger.exception("The task failed")
            assert lease
            _stop(
                lease, State.FAILED, Reason.INTERNAL_ERROR, "Something went wrong in WorkMate. The log has the details."
            )
    task = lease.task if lease else None
    if task and task.state == State.DONE and not (task.command or task.parent_id):
        refresh_summary(task)
    return task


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
        repeatable = {pk for one in step.requests for pk in one.get("repeats", ())}
        earlier = [one for one in progress.calls if str(one.pk) not in repeatable]
        for proposed in pipeline.propose(lease, step.number, left, earlier, step.grants):
            _report(lease, proposed)
    elif progress.unstarted:
        starting.start(lease, progress.unstarted)
    elif call := by_status.get(Status.EXECUTING):
        pipeline.recover(call)
        _report(lease, call)
    elif call := by_status.get(Status.APPROVED):
        pipeline.carry_out(lease, call)
        _report(lease, call)
    elif Status.AWAITING in by_status:
        _wait_for_cards(lease, by_status[Status.AWAITING])
    elif Status.UNKNOWN in by_status and lease.task.allowance_from < len(progress.steps):
        notice = "It is not known whether an action was done. Check in the system itself, then go on or stop."
        _stop(lease, State.WAITING, Reason.UNKNOWN_OUTCOME, notice)
    elif step and progress.asking_call(step) and not step.reply:
        _wait_for_reply(lease, step)
    elif any(not one.task.finished_at for one in progress.subtasks.values()):
        starting.wait(lease)
    elif report := limit_reached(progress):
        _stop_at_limit(lease, report)
    else:
        try:
            with AnswerStream(lease) as stream:
                _take_step(lease, progress, stream)
        except Stopped as cause:
            _stop(lease, State.FAILED, Reason.STEP_FAILED, str(cause))


def _take_step(lease: Lease, progress: Progress, stream: AnswerStream) -> None:
    started = time.monotonic()
    if not (rights := lease.constraints.narrowing(rights_of(lease.user))).is_active:
        _stop(lease, State.FAILED, Reason.CANCELLED, "The account was disabled.")
        return
    if rights.pilot.refusal and not (lease.task.is_one_call and progress.steps):  # That only has its result to tell.
        _stop(lease, State.FAILED, Reason.NO_PILOT, rights.pilot.refusal)
        return
    try:
        step, faults = _next_step(lease, progress, rights, stream)
    except ModelError as error:
        _do_without_model(lease, progress, str(error))
        return
    except OutOfTime:
        stream.take_back()
        _stop_at_limit(lease, report_out_of_time(progress))
        return
    step.number, step.text, step.seconds = len(progress.steps), stream.text, time.monotonic() - started
    if faults and has_a_step_to_spare(progress) and not any(one.objection for one in progress.steps):
        step.objection = faults.objection
        stream.take_back()

    with lease.fenced() as task:
        task.lapses, step.task = 0, task
        step.save()
        stream.store(task)
        if step.requests or step.objection:
            states.emit(task, "step", {"number": step.number, "tools": [one["name"] for one in step.requests]})
        else:
            _finish(task, [*progress.steps, step], faults, len(progress.sources))


def _next_step(lease: Lease, progress: Progress, rights: Rights, stream: AnswerStream) -> tuple[Step, Faults | None]:
    """With what is wrong in it, if it is a model's final answer."""
    task = lease.task
    if not (task.command or task.model_failure) and (endpoints := endpoints_for(rights)):
        briefing = Briefing(progress, rights)
        step = ModelTurn(lease, briefing, stream).take(endpoints)
        history, reread = briefing.history, briefing.rereader.turns
        return step, None if step.requests else faults_in(stream.answer, progress, history, reread)
    with translation.override(task.language):
        return _without_a_model(lease, progress, rights, stream), None


def _without_a_model(lease: Lease, progress: Progress, rights: Rights, stream: AnswerStream) -> Step:
    if not (command := lease.task.command):
        if lease.task.parent_id or lease.task.origin == Task.Origin.SCHEDULE:
            raise Stopped(lease.task.model_failure or "This needs a chat model, and none is set up.")
        return direct_mode.direct_turn(lease, progress, stream)
    if "playbook" in command:
        return playbook_turn(progress, rights, stream)
    if "watch" in command:
        return watch_turn(lease, progress, rights, stream)
    if "reminder" in command:
        return reminder_turn(lease, progress, rights, stream)
    return direct_mode.command_turn(lease, command, progress, stream)


def _finish(task: Task, steps: list[Step], faults: Faults | None, source_count: int) -> None:
    if faults is not None:
        for step in steps:
            text = corrected(step.text, faults, source_count, is_last=step is steps[-1])
            if text != step.text and not step.objection:
                step.text = text
                task.steps.filter(number=step.number).update(text=text)
                states.replace_answer(task, joined([one.shown_text for one in steps]))
    if task.model_failure:
        states.move(task, State.FAILED, Reason.MODEL_ERROR, task.model_failure)
    else:
        states.move(task, State.DONE, notice=faults.notice if faults else "")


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


def _wait_for_reply(lease: Lease, step: Step) -> None:
    if step.reply is None:
        _stop(lease, State.WAITING, Reason.QUESTION, "")
    elif lease.task.origin != Task.Origin.PERSON:  # Something else would take its silence for a result.
        _stop(lease, State.FAILED, Reason.EXPIRED, "Its question was not answered.")
    else:
        _stop(lease, State.DONE, "", "You went on in a new message.")


def _stop_at_limit(lease: Lease, report: str) -> None:
    _stop(lease, State.FAILED if lease.task.parent_id else State.WAITING, Reason.LIMIT, report)


def _stop(lease: Lease, state: str, reason: str, notice: str) -> None:
    with lease.fenced() as task:
        states.move(task, state, reason, notice)


def _report(lease: Lease, call: Call) -> None:
    # Not fenced: the page must learn of a write that went through even as its task was cancelled.
    with transaction.atomic():
        task = Task.objects.select_for_update().get(pk=lease.id)
        states.emit_call(task, call)
    if call.undoes and call.status == Status.SUCCEEDED:
        with transaction.atomic():
            undone = Call.objects.get(pk=call.undoes.pk)
            states.emit_call(Task.objects.select_for_update().get(pk=undone.run), undone)
    if task.lease != lease.token:
        raise LeaseLost
    lease.take_up(task)
