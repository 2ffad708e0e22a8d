"""What one task adds to the figures. `insights.figures.definitions` states the same rules in words."""

from collections import defaultdict

from agents.models import Task
from agents.models.commands import ToolCommand
from agents.runtime.progress import Progress
from agents.runtime.steering_tools import find_tools
from insights.figures.counting.calls import outcome_of
from insights.models import Fact, Feedback, Gap, ToolHour
from tools.catalogue.registry import coded_tools
from tools.models import Call

Status, Outcome = Call.Status, ToolHour.Outcome
STEP_FAILED, REJECTED = "step-failed", "rejected"


def is_counted_in(task: Task, corrections: list[Feedback]) -> bool:
    """Asking for a form, undoing, or passing on a correction is not a piece of work of its own."""
    earlier = (one.correction for one in corrections if one.task.created_at < task.created_at)
    if isinstance(task.command, ToolCommand) and (task.command.undoes or task.command.is_form):
        return False
    return task.origin == Task.Origin.PERSON and not any(map(task.message.endswith, earlier))


def fact_of(progress: Progress, feedback: Feedback | None) -> Fact:
    task = progress.task
    fact = Fact(task=task, started_at=task.created_at, started=1)
    if not task.finished_at or _only_asked_for_more(progress) or progress.was_blocked:
        return fact
    if gap_in(progress) and _found_only_a_stopped_tool(progress):
        return fact
    calls = progress.work
    fact.ended, fact.results, fact.calls = 1, int(task.state == Task.State.DONE), len(calls)
    fact.clean_calls = sum(outcome_of(call) not in (Outcome.ARGUMENT, Outcome.PERMISSION) for call in calls)
    fact.corrected = int(fact.results and _was_corrected(calls, feedback))
    fact.why_not = task.reason or gap_in(progress) or _why_incomplete(progress)
    if not fact.why_not:
        fact.completed, fact.waiting_seconds = 1, _waited(progress)
        fact.working_seconds = max((task.finished_at - task.created_at).total_seconds() - fact.waiting_seconds, 0)
    return fact


def _only_asked_for_more(progress: Progress) -> bool:
    """It ended in a form or in a question, and the employee's next task has the result."""
    is_open = (progress.task.is_one_call and not progress.calls) or any(one.reply == "" for one in progress.steps[-1:])
    return is_open and progress.task.state == Task.State.DONE


def _found_only_a_stopped_tool(progress: Progress) -> bool:
    """A model is not shown a tool that is switched off, so it looks for one, and learns of the switch there."""
    searches = (call for member in progress.family for call in member.calls if call.tool == find_tools.name)
    return any((call.envelope.get("data") or {}).get("stopped_for_now") for call in searches)


def _was_corrected(calls: list[Call], feedback: Feedback | None) -> bool:
    if feedback and (feedback.correction or feedback.rating == Feedback.Rating.BAD):
        return True
    return any(call.edited_from is not None or call.status in (Status.REJECTED, Status.UNDONE) for call in calls)


def _why_incomplete(progress: Progress) -> str:
    receipt = progress.receipt
    failed = [call for call in receipt.refused if call.status == Status.FAILED]
    if failed or receipt.partial or receipt.unknown or any(call.status == Status.FAILED for call in progress.work[-1:]):
        return STEP_FAILED
    return REJECTED if not receipt.succeeded and any(call.status == Status.REJECTED for call in receipt.refused) else ""


def _waited(progress: Progress) -> float:
    """Subtasks of one step wait side by side."""
    by_step: dict[int, float] = defaultdict(float)
    for call in progress.calls:
        if subtask := progress.subtasks.get(call.pk):
            by_step[call.step] = max(by_step[call.step], _waited(subtask))
    return progress.task.waited_seconds + sum(by_step.values())


def gap_in(progress: Progress) -> str:
    """Whether it ended with nothing to show for want of a document or a tool."""
    lookups = [call for call in progress.work if (tool := coded_tools().get(call.tool)) and tool.answers_questions]
    others = [call for call in progress.work if call not in lookups]
    if progress.task.state != Task.State.DONE or progress.citations or any(call.version for call in others):
        return ""
    if others or any(call.tool == find_tools.name and call.arguments.get("query") for call in progress.calls):
        return "" if progress.task.command else Gap.Kind.UNSUPPORTED
    return Gap.Kind.UNANSWERED if any(not call.error for call in lookups) else ""
