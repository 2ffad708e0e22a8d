"""What the loop asks of each kind of work."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Generic, TypeVar

from django.utils import translation

from agents.models import Step, Task
from agents.runtime import states
from agents.runtime.lease import Lease
from agents.runtime.progress import Progress
from agents.streaming.answer import Answer
from permissions.rights import Rights
from tools.gateway.constraints import Constraints
from tools.plugin import Tool

CommandType = TypeVar("CommandType")


@dataclass
class Runner(ABC, Generic[CommandType]):
    """Decides one step of a task. The loop makes a new runner for each step, and sends its calls to the gateway."""

    task: Task
    command: CommandType
    lease: Lease
    progress: Progress
    rights: Rights
    answer: Answer

    @classmethod
    def constraints(cls, task: Task, command: CommandType) -> Constraints:
        """What the gateway holds the task to, besides its person's rights."""
        return Constraints(is_dry=task.is_dry)

    @abstractmethod
    def step_without_model(self) -> Step:
        """A step that proposes no calls is the last. Its text goes to `self.answer`. May raise `StepFailed`."""

    def take_step(self) -> Step:
        """What the loop calls. `MessageRunner` overrides it, to ask the model."""
        with translation.override(self.task.language):  # For what WorkMate itself writes in the answer.
            return self.step_without_model()

    def finish(self, task: Task, steps: list[Step]) -> None:
        """Ends the task, in the transaction that stores its last step."""
        states.move(task, Task.State.DONE)

    def offer_forms(self, tools: list[Tool]) -> None:
        with self.lease.fenced() as task:
            task.offers = [tool.name for tool in tools]
            task.save(update_fields=["offers"])
