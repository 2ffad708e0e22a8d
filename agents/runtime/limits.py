"""Every task is bounded. At a limit it reports, and asks how to go on."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from agents.grounding.receipt import with_remark
from agents.models import Task
from agents.runtime.progress import Progress
from common.translation.messages import Message, clause, join
from tools.catalogue.registry import title_of
from tools.models import Call

MAX_STEPS, MAX_SHARED_STEPS = 12, 36
MAX_FAILURES_IN_A_ROW = 3
MAX_TOKENS = 400_000
MAX_MINUTES = 20


class OutOfTime(Exception):
    """The task's time ran out in the middle of a step."""


@dataclass(frozen=True)
class _Usage:
    """A task and its subtasks have one budget."""

    shared_steps: int  # The coordinator's and its specialists' together. Zero if no specialist has taken one.
    tokens: int
    seconds: float


def has_a_step_to_spare(progress: Progress) -> bool:
    """Whether another step may follow the one that is being taken."""
    return len(progress.steps) - progress.task.limits_from_step + 1 < MAX_STEPS


def limit_reached(progress: Progress) -> str:
    """A report for the employee, or nothing if the task may take another step."""
    cause = _own_limit(progress) or _shared_limit(progress)
    return _with_report(cause, progress) if cause else ""


def seconds_left(progress: Progress) -> float:
    return MAX_MINUTES * 60 - _usage_of(progress).seconds


def report_out_of_time(progress: Progress) -> str:
    return _with_report(_time_is_up(), progress)


def _time_is_up() -> str:
    return Message("This has taken {count} minutes of work.", count=MAX_MINUTES)


def _with_report(cause: str, progress: Progress) -> str:
    if progress.task.parent_id:
        return cause
    return join("\n", [cause, *_report(progress), Message("Go on, or stop here?")])


def _own_limit(progress: Progress) -> str:
    if progress.task.runs_a_playbook:  # A playbook has a fixed length, and ends as soon as a step fails.
        return ""
    if len(progress.steps) - progress.task.limits_from_step >= MAX_STEPS:
        return Message("This has taken {count} steps.", count=MAX_STEPS)
    if failure := _repeated_failure([call for call in progress.calls if call.step >= progress.task.limits_from_step]):
        action = Message(title_of(failure))
        return Message("{action} failed {count} times in a row.", action=action, count=MAX_FAILURES_IN_A_ROW)
    return ""


def _shared_limit(progress: Progress) -> str:
    used = _usage_of(progress)
    if used.shared_steps >= MAX_SHARED_STEPS:
        return Message("This has taken {count} steps.", count=MAX_SHARED_STEPS)
    if used.tokens >= MAX_TOKENS:
        return Message("This has used {count:,} tokens.", count=MAX_TOKENS)
    if used.seconds >= MAX_MINUTES * 60:
        return _time_is_up()
    return ""


def _usage_of(progress: Progress) -> _Usage:
    root = progress.task.root
    whole = progress if root is progress.task else Progress.of(root)
    steps = whole.steps[root.limits_from_step :]
    calls = [call for call in whole.calls if call.step >= root.limits_from_step]
    descendants = [one for call in calls if call.pk in whole.subtasks for one in whole.subtasks[call.pk].family]
    by_specialists = [step for one in descendants if one.task.specialist for step in one.steps]
    shared_steps = len(steps) + len(by_specialists) if by_specialists else 0
    steps += [step for one in descendants for step in one.steps]
    calls += [call for one in descendants for call in one.calls]
    seconds = sum(step.seconds for step in steps) + sum(call.duration_ms for call in calls) / 1000
    for one in descendants:
        if one.task.state == Task.State.FAILED:  # The step that it failed in was never stored.
            seconds += sum(one.task.exchanges.filter(step=len(one.steps)).values_list("seconds", flat=True))
    return _Usage(shared_steps, sum(step.input_tokens + step.output_tokens for step in steps), seconds)


def _report(progress: Progress) -> Iterator[str]:
    receipt, plan = progress.receipt, progress.plan
    reads = [call for call in progress.work if call.effect != "write"]
    worked = Counter(title_of(call) for call in reads if not call.error)
    last_of = {call.tool: call for call in reads}
    failed = [with_remark(title_of(call), clause(call.error["message"])) for call in last_of.values() if call.error]
    counted = [Message("{action} ×{count}", action=Message(title), count=count) for title, count in worked.items()]
    done = [item.text for item in plan if item.state == "done"] or counted
    left = [item.text for item in plan if item.state != "done"] + receipt.not_done + failed
    yield Message("Done: {items}.", items=join("; ", done) or Message("nothing"))
    yield Message("Changed: {items}.", items=join("; ", receipt.done) or Message("nothing"))
    yield Message("Not done: {items}.", items=join("; ", left) or Message("the final answer"))


def _repeated_failure(calls: list[Call]) -> Call | None:
    for tool, last in {call.tool: call for call in calls}.items():
        latest_first = (call.status for call in reversed(calls) if call.tool == tool)
        if len(list(takewhile(lambda status: status == Call.Status.FAILED, latest_first))) >= MAX_FAILURES_IN_A_ROW:
            return last
    return None
