"""Every task is bounded. At a limit it reports, and asks how to go on."""

from collections import Counter
from collections.abc import Iterator
from itertools import takewhile

from agents.progress import Progress
from tools.models import Call
from tools.registry import title_of

MAX_STEPS = 12
MAX_FAILURES_IN_A_ROW = 3
MAX_TOKENS = 400_000
MAX_MINUTES = 20


def has_a_step_to_spare(progress: Progress) -> bool:
    """After the one that is being taken."""
    return len(progress.steps) - progress.task.allowance_from + 1 < MAX_STEPS


def limit_reached(progress: Progress) -> str:
    """A report for the employee, or nothing if the task may take another step."""
    steps = progress.steps[progress.task.allowance_from :]
    calls = [call for call in progress.calls if call.step >= progress.task.allowance_from]
    if len(steps) >= MAX_STEPS:
        cause = f"This has taken {MAX_STEPS} steps."
    elif failure := _repeated_failure(calls):
        cause = f"{title_of(failure)} failed {MAX_FAILURES_IN_A_ROW} times in a row."
    elif sum(step.input_tokens + step.output_tokens for step in steps) >= MAX_TOKENS:
        cause = f"This has used {MAX_TOKENS:,} tokens."
    elif sum(step.seconds for step in steps) + sum(call.duration_ms for call in calls) / 1000 >= MAX_MINUTES * 60:
        cause = f"This has taken {MAX_MINUTES} minutes of work."
    else:
        return ""
    return "\n".join([cause, *_report(progress), "Go on, or stop here?"])


def _report(progress: Progress) -> Iterator[str]:
    receipt, plan = progress.receipt, progress.plan
    reads = [call for call in progress.work if call.effect != "write"]
    worked = Counter(title_of(call) for call in reads if not call.error)
    last_of = {call.tool: call for call in reads}
    failed = [f"{title_of(call)} ({call.error['message'].rstrip('.')})" for call in last_of.values() if call.error]
    done = [item.text for item in plan if item.state == "done"] or [f"{title} ×{n}" for title, n in worked.items()]
    left = [item.text for item in plan if item.state != "done"] + receipt.not_done + failed
    yield f"Done: {'; '.join(done) or 'nothing'}."
    yield f"Changed: {'; '.join(receipt.done) or 'nothing'}."
    yield f"Not done: {'; '.join(left) or 'the final answer'}."


def _repeated_failure(calls: list[Call]) -> Call | None:
    for tool, last in {call.tool: call for call in calls}.items():
        latest_first = (call.status for call in reversed(calls) if call.tool == tool)
        if len(list(takewhile(Call.Status.FAILED.__eq__, latest_first))) >= MAX_FAILURES_IN_A_ROW:
            return last
    return None
