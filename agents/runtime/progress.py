"""What has happened in a task so far, read from the database alone."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any
from uuid import UUID

from agents.grounding.citations import Source, cited_in, sources_of
from agents.grounding.receipt import Receipt, receipt_of
from agents.llm.budgets import USED_UP
from agents.models import Step, Task
from agents.runtime.plans import PlanItem, plan_of
from agents.runtime.steering_tools import STEERING_TOOLS, ask_employee
from permissions.grants import Grants
from tools.catalogue.registry import coded_tools
from tools.models import Call, Confirmation
from tools.results.store import call_behind


@dataclass
class Progress:
    task: Task
    steps: list[Step]
    calls: list[Call]
    subtasks: dict[UUID, "Progress"] = field(default_factory=dict)  # By the id of the call that started each.

    @classmethod
    def of(cls, task: Task) -> "Progress":
        return cls.of_all([task])[0]

    @classmethod
    def of_all(cls, tasks: Sequence[Task]) -> list["Progress"]:
        steps: dict[UUID, list[Step]] = defaultdict(list)
        calls: dict[UUID, list[Call]] = defaultdict(list)
        for step in Step.objects.filter(task__in=[task.pk for task in tasks]):
            steps[step.task_id].append(step)
        if any(step.requests for own in steps.values() for step in own):
            for call in Call.objects.filter(run__in=steps).prefetch_related("confirmations"):
                calls[call.run].append(call)
        found = {task.pk: cls(task, steps[task.pk], calls[task.pk]) for task in tasks}
        if handing := [call.pk for own in calls.values() for call in own if _starts_a_task(call)]:
            for subtask in cls.of_all(list(Task.objects.filter(pk__in=handing).order_by("created_at"))):
                assert subtask.task.parent_id
                found[subtask.task.parent_id].subtasks[subtask.task.pk] = subtask
        return list(found.values())

    @property
    def family(self) -> list["Progress"]:
        """This task and its subtasks, at every level."""
        return [self, *(member for subtask in self.subtasks.values() for member in subtask.family)]

    @property
    def started(self) -> list[Task]:
        return [subtask.task for subtask in self.subtasks.values()]

    @property
    def calls_to_start(self) -> list[Call]:
        return [call for call in self.calls if _starts_a_task(call) and call.pk not in self.subtasks]

    @cached_property
    def handed(self) -> list[Call]:
        """The results that a subtask was given."""
        if not self.task.parent_id:
            return []
        references = Call.objects.get(pk=self.task.pk).arguments.get("results", ())
        found = (call_behind(reference, self.task.user_id) for reference in references)
        return [call for call in found if call and call.conversation == self.task.conversation_id]

    @property
    def final_text(self) -> str:
        return self.steps[-1].shown_text if self.steps else ""

    def calls_of(self, step: Step) -> list[Call]:
        return [call for call in self.calls if call.step == step.number]

    @cached_property
    def work(self) -> list[Call]:
        """The calls that did real work, its subtasks' included. Those that plan, ask or look for tools are not."""
        parts = (self.subtasks[call.pk].work if call.pk in self.subtasks else [call] for call in self.calls)
        return [call for part in parts for call in part if call.tool not in STEERING_TOOLS and not _starts_a_task(call)]

    @cached_property
    def sources(self) -> dict[str, Source]:
        return sources_of([*(call for call in self.handed if not _starts_a_task(call)), *self.work])

    @property
    def passages(self) -> list[Source]:
        return [source for source in self.sources.values() if source.is_passage]

    @cached_property
    def plan(self) -> list[PlanItem]:
        states = {pk: subtask.task.state for pk, subtask in self.subtasks.items()}
        return plan_of(self.calls, states, is_done=self.task.state == Task.State.DONE)

    @cached_property
    def receipt(self) -> Receipt:
        return receipt_of(self.work)

    @property
    def grants(self) -> Grants:
        """The rights behind all that was read or written in it."""
        parts = [part.grants for member in self.family for part in member.steps]
        return Grants().union(*parts, *(call.grants for member in self.family for call in member.calls))

    @property
    def was_blocked(self) -> bool:
        """Whether a pause, a stop switch, a budget or a return to Shadow ended it. That is no failure of the work."""
        is_held = self.task.reason == Task.Reason.NO_PILOT or self.task.notice == USED_UP
        return is_held or any(map(_was_stopped, (call for member in self.family for call in member.calls)))

    def question_call(self, step: Step) -> Call | None:
        questions = (call for call in self.calls_of(step) if call.tool == ask_employee.name and not call.error)
        return None if self.task.command else next(questions, None)

    def question_of(self, step: Step) -> dict[str, Any] | None:
        return dict(call.arguments) if (call := self.question_call(step)) else None

    @property
    def open_question(self) -> dict[str, Any] | None:
        return self.question_of(self.steps[-1]) if self.task.reason == Task.Reason.QUESTION else None

    @property
    def citations(self) -> list[Source]:
        cited = cited_in(self.task.answer, len(self.sources))
        return [source for source in self.sources.values() if source.number in cited]

    @property
    def cards(self) -> list[Confirmation]:
        return [card for member in self.family for call in member.calls for card in call.confirmations.all()]


def _was_stopped(call: Call) -> bool:
    """A write fails as a dry run only if its pilot went back to Shadow after its card was opened."""
    code = call.error.get("code")
    return code == "stopped" or (code, call.status) == ("dry_run", Call.Status.FAILED)


def _starts_a_task(call: Call) -> bool:
    tool = coded_tools().get(call.tool)
    return bool(tool and tool.starts_a_task) and call.status == Call.Status.SUCCEEDED
