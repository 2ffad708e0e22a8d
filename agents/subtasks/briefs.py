"""What a subtask is told and may use, and what its coordinator is told of it."""

from collections.abc import Mapping
from typing import Any

from agents.grounding.citations import left_unmoved, renumbered, without_invented
from agents.models import Specialist, Task
from agents.prompt.earlier_turn import WITHHELD
from agents.runtime.errors import RESULT_IS_GONE, StepFailed
from agents.runtime.progress import Progress
from agents.runtime.steering_tools import STEERING_TOOLS
from agents.subtasks.tools import hand_over
from tools.catalogue.registry import all_tools
from tools.gateway.constraints import Constraints
from tools.models import Call
from tools.plugin import Tool
from tools.results.access import ResultAccess

_WRITER = "A playbook needs one text from you. Write only that text, as plain text, with no preamble."
_SPECIALIST = "You are a specialist. A coordinator wrote the request. Do only that part, and report the facts briefly."
_CHECK = "Check this against the request and the other reports, and settle any gap or conflict before you answer."


class Brief:
    def __init__(self, progress: Progress, access: ResultAccess) -> None:
        task = progress.task
        self.specialist, self.grants = _specialist_of(task), Call.objects.get(pk=task.pk).grants
        if task.specialist and not self.specialist:
            raise StepFailed("This specialist has been switched off.")
        if not access.covers(self.grants):  # The request may repeat what its writer had read.
            raise StepFailed(RESULT_IS_GONE)

    @property
    def role(self) -> str:
        return f"{_SPECIALIST}\n{self.specialist.instructions}" if self.specialist else _WRITER


def _specialist_of(task: Task) -> Specialist | None:
    return Specialist.objects.filter(name=task.specialist, enabled=True).first() if task.specialist else None


def subtask_constraints(task: Task) -> Constraints:
    """A specialist has only its own tools and collections. A playbook's model step has no tools."""
    if not (specialist := _specialist_of(task)):
        return Constraints(tools=frozenset())
    own = (
        name
        for name, tool in all_tools().items()
        if {name, tool.group} & {*specialist.tools}
        and not tool.starts_a_task
        and (specialist.may_write or tool.effect != "write")
    )
    collections = frozenset(specialist.collections.values_list("pk", flat=True))
    return Constraints(
        tools=frozenset([*own, *STEERING_TOOLS]),
        collections=collections if collections or specialist.keeps_to_collections else None,
        is_dry=task.is_dry,
    )


def specialists_for(tools: Mapping[str, Tool]) -> list[str]:
    enabled = Specialist.objects.filter(enabled=True).values_list("name", "good_for") if hand_over.name in tools else []
    lines = [f"- {name}: {good_for}" for name, good_for in enabled]
    return [f"For a large job with several parts, {hand_over.name} has these specialists:", *lines] if lines else []


def report_of(subtask: Progress, reader: Progress, access: ResultAccess) -> dict[str, Any]:
    if not access.covers(subtask.grants):
        return {"status": "ok", "data": {"note": WITHHELD}}
    task, receipt, known = subtask.task, subtask.receipt, reader.sources
    numbers = {}
    if subtask.sources.keys() <= known.keys():
        numbers = {one.number: known[key].number for key, one in subtask.sources.items()}
        text = renumbered(subtask.final_text, numbers)
    else:
        text = without_invented(subtask.final_text, 0)[0]
    kept = [call for call in subtask.work if call.effect != "write" and "reference" in call.envelope]
    facts = {
        "report": text,
        "cite_marks_joined_to_a_word_as": left_unmoved(subtask.final_text, numbers),
        "notice": task.notice,
        "changed": receipt.done,
        "not_done": receipt.not_done,
        "uncertain": receipt.uncertain,
        "results": [f"{call.tool}: {call.reference}" for call in kept],
        "files": [file["reference"] for call in kept for file in call.envelope.get("files", ())],
    }
    status = "ok" if task.state == Task.State.DONE else f"unfinished ({task.reason})"
    return {"status": status, "data": {name: one for name, one in facts.items() if one}, "next_actions": [_CHECK]}
