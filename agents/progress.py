"""What has happened in a task so far, read from the database alone."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from uuid import UUID

from agents.citations import Source, cited_in, sources_of
from agents.models import Step, Task
from agents.own_tools import STEERING_TOOLS, ask_employee
from agents.plans import PlanItem, plan_of
from agents.receipt import Receipt, receipt_of
from tools.models import Call, Confirmation


@dataclass
class Progress:
    task: Task
    steps: list[Step]
    calls: list[Call]

    @classmethod
    def of(cls, task: Task) -> "Progress":
        return cls.of_all([task])[0]

    @classmethod
    def of_all(cls, tasks: Sequence[Task]) -> list["Progress"]:
        steps: dict[UUID, list[Step]] = defaultdict(list)
        calls: dict[UUID, list[Call]] = defaultdict(list)
        for step in Step.objects.filter(task__in=tasks):
            steps[step.task_id].append(step)
        if steps:
            for call in Call.objects.filter(run__in=steps).prefetch_related("confirmations"):
                calls[call.run].append(call)
        return [cls(task, steps[task.pk], calls[task.pk]) for task in tasks]

    def calls_of(self, step: Step) -> list[Call]:
        return [call for call in self.calls if call.step == step.number]

    @cached_property
    def work(self) -> list[Call]:
        """The calls other than those that plan, ask or look for tools."""
        return [call for call in self.calls if call.tool not in STEERING_TOOLS]

    @cached_property
    def sources(self) -> dict[str, Source]:
        return sources_of(self.work)

    @property
    def passages(self) -> list[Source]:
        return [source for source in self.sources.values() if source.is_passage]

    @cached_property
    def plan(self) -> list[PlanItem]:
        return plan_of(self.calls, is_done=self.task.state == Task.State.DONE)

    @cached_property
    def receipt(self) -> Receipt:
        return receipt_of(self.calls)

    @property
    def grants(self) -> set[str]:
        """The rights behind all that was read or written in it."""
        return {
            grant
            for grants in (*(one.grants for one in self.steps), *(one.grants for one in self.calls))
            for grant in grants
        }

    def asking_call(self, step: Step) -> Call | None:
        asking = (call for call in self.calls_of(step) if call.tool == ask_employee.name and not call.error)
        return None if self.task.command else next(asking, None)

    def question_of(self, step: Step) -> dict[str, Any] | None:
        return dict(call.arguments) if (call := self.asking_call(step)) else None

    @property
    def open_question(self) -> dict[str, Any] | None:
        return self.question_of(self.steps[-1]) if self.task.reason == Task.Reason.QUESTION else None

    @property
    def citations(self) -> list[Source]:
        cited = cited_in(self.task.answer)
        return [source for source in self.sources.values() if source.number in cited]

    @property
    def cards(self) -> list[Confirmation]:
        return [card for call in self.calls for card in call.confirmations.all()]
