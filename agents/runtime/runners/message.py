"""Answers a message: builds the prompt, asks the model, and turns its reply into a step."""

import re
import time
import uuid
from dataclasses import dataclass

from agents.grounding.checks import Problems, check_answer, corrected
from agents.llm.base import Cancellation, Reply, ReplyTooLong
from agents.llm.client import ModelClient
from agents.llm.endpoints import Endpoint, endpoints_for
from agents.models import Step, Task
from agents.models.commands import RawArguments, RequestedCall
from agents.prompt.builder import PromptBuilder
from agents.runtime import limits, states
from agents.runtime.errors import StepFailed
from agents.runtime.lease import Lease, LeaseLost
from agents.runtime.runners.base import Runner
from agents.runtime.runners.direct_mode import direct_step
from agents.subtasks.briefs import subtask_constraints
from common.text import map_strings, storable
from common.translation.messages import Message
from tools.gateway.arguments.validation import read_arguments
from tools.gateway.constraints import Constraints

MAX_ANSWER_CHARACTERS = 200_000


class MessageRunner(Runner[None]):
    problems: Problems | None = None  # What the check found in the model's final answer.

    @classmethod
    def constraints(cls, task: Task, command: None) -> Constraints:
        return subtask_constraints(task) if task.parent_id else super().constraints(task, command)

    def take_step(self) -> Step:
        if not self.task.model_failure and (endpoints := endpoints_for(self.rights)):
            return self._model_step(endpoints)
        return super().take_step()

    def step_without_model(self) -> Step:
        if self.task.parent_id or self.task.origin == Task.Origin.SCHEDULE:
            raise StepFailed(self.task.model_failure or Message("This needs a chat model, and none is set up."))
        return direct_step(self)

    def _model_step(self, endpoints: list[Endpoint]) -> Step:
        progress, builder = self.progress, PromptBuilder(self.progress, self.rights)
        reply, endpoint = self._ask_model(builder, endpoints)
        step = Step(
            requests=self._requested_calls(reply, builder),
            carry=map_strings(reply.carry, storable),
            grants=builder.grants,
            model=endpoint.name,
            tools=[offer.tool.name for offer in builder.toolset],
            input_tokens=reply.input_tokens,
            output_tokens=reply.output_tokens,
        )
        if not step.requests:
            self.problems = check_answer(self.answer.text, progress, builder.history, builder.rereader.turns)
        was_sent_back = any(earlier.retry_prompt for earlier in progress.steps)
        if self.problems and not was_sent_back and limits.has_a_step_to_spare(progress):
            step.retry_prompt = self.problems.retry_prompt
        return step

    def _ask_model(self, builder: PromptBuilder, endpoints: list[Endpoint]) -> tuple[Reply, Endpoint]:
        """Streams the reply's text into the answer, with real values in the place of placeholders."""
        answer, masker = self.answer, builder.masker
        cancellation = _TaskCancellation(self.lease, time.monotonic() + limits.seconds_left(self.progress))
        client = ModelClient(self.task, len(self.progress.steps), self.rights, cancellation)

        def write(text: str) -> None:
            if len(answer.text) > MAX_ANSWER_CHARACTERS:
                raise ReplyTooLong
            answer.write(masker.restore_streamed(storable(text)))

        def start_again() -> None:
            answer.discard_step()
            masker.held_back = ""

        reply, endpoint = client.ask(endpoints, builder.prompt_for, write, on_failure=start_again)
        answer.write(masker.restore_streamed("", last=True))
        if reply.cut_short:
            answer.write("\n\n*(The model's answer was cut short.)*")
        return reply, endpoint

    def _requested_calls(self, reply: Reply, builder: PromptBuilder) -> list[RequestedCall]:
        proposed, ids = [], {request.id for step in self.progress.steps for request in step.requests}
        for request in reply.requests:
            is_usable = request.id and request.id not in ids
            call_id = storable(request.id) if is_usable else f"call_{uuid.uuid4().hex[:24]}"
            ids.add(call_id)
            # Providers refuse a history that holds any other kind of name.
            name = re.sub(r"[^A-Za-z0-9_-]", "_", request.name)[:64] or "unnamed"
            arguments = builder.masker.restore(read_arguments(request.arguments))
            repeats = self._reads_to_repeat(name, arguments, builder.shortened)
            proposed.append(RequestedCall(id=call_id, name=name, arguments=arguments, repeats=repeats))
        return proposed

    def _reads_to_repeat(self, name: str, arguments: RawArguments, shortened: set[str]) -> list[uuid.UUID]:
        """The same read may be made again if its result was cut from the prompt."""
        repeats = []
        for call in self.progress.calls:
            earlier = self.progress.steps[call.step].requests[call.position]
            is_a_read = call.effect == "read" and not call.error and call.pk not in self.progress.subtasks
            if is_a_read and earlier.id in shortened and (earlier.name, earlier.arguments) == (name, arguments):
                repeats.append(call.pk)
        return repeats

    def finish(self, task: Task, steps: list[Step]) -> None:
        if self.problems is not None:  # Even with none, citation marks get their one spelling.
            for step in steps:
                text = corrected(step.text, self.problems, len(self.progress.sources), is_last=step is steps[-1])
                self.answer.rewrite_step(task, steps, step, text)
        if task.model_failure:
            states.move(task, Task.State.FAILED, Task.Reason.MODEL_ERROR, task.model_failure)
        else:
            states.move(task, Task.State.DONE, notice=self.problems.notice if self.problems else "")


@dataclass
class _TaskCancellation(Cancellation):
    lease: Lease
    deadline: float

    def check(self) -> None:
        if self.lease.lost.is_set():
            raise LeaseLost
        if time.monotonic() > self.deadline:
            raise limits.OutOfTime

    def sleep(self, seconds: float) -> None:
        self.lease.lost.wait(seconds)
        self.check()
