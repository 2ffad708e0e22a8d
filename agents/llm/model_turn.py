"""Asks the model for the next step."""

import re
import time
import uuid
from typing import Any

from agents.llm.base import ChatModel, ModelError, Prompt, Reply, ReplyTooLong
from agents.llm.choice import Endpoint
from agents.llm.retries import ask
from agents.models import Step
from agents.prompt.builder import Briefing
from agents.runtime.lease import Lease, LeaseLost
from agents.runtime.limits import OutOfTime, seconds_left
from agents.runtime.progress import Progress
from agents.streaming.answer_stream import AnswerStream
from privacy.identifiers import map_strings
from privacy.redaction import storable
from tools.gateway.arguments import read_arguments

MAX_ANSWER_CHARACTERS = 200_000
MAX_CALLS_PER_STEP = 20


class ModelTurn:
    def __init__(self, lease: Lease, briefing: Briefing, stream: AnswerStream) -> None:
        self.lease, self.briefing, self.stream = lease, briefing, stream
        self.masker, self.prompt_for, self.rights = briefing.masker, briefing.prompt_for, briefing.access.rights
        self.deadline = time.monotonic() + seconds_left(briefing.progress)

    def take(self, endpoints: list[Endpoint]) -> Step:
        progress = self.briefing.progress
        answered = ask(endpoints, self, progress.task, len(progress.steps))
        reply = answered.reply
        return Step(
            requests=self._requests(reply, progress),
            carry=map_strings(reply.carry, storable),
            grants=self.briefing.grants,
            model=answered.endpoint.name,
            tools=[offer.tool.name for offer in self.briefing.toolset],
            input_tokens=reply.input_tokens,
            output_tokens=reply.output_tokens,
        )

    def pause(self, seconds: float) -> None:
        self.lease.lost.wait(seconds)
        self._check()

    def _check(self) -> None:
        if self.lease.lost.is_set():
            raise LeaseLost
        if time.monotonic() > self.deadline:
            raise OutOfTime

    def reply_from(self, model: ChatModel, prompt: Prompt) -> Reply:
        try:
            return self._streamed_reply(model, prompt)
        except ModelError:
            self.stream.take_back()
            self.masker.held_back = ""
            raise

    def _streamed_reply(self, model: ChatModel, prompt: Prompt) -> Reply:
        stream = self.stream

        def on_progress(text: str) -> None:
            self._check()
            if len(stream.before) + len(stream.text) > MAX_ANSWER_CHARACTERS:
                raise ReplyTooLong
            if text:
                stream.write(self.masker.restore_streamed(storable(text)))

        reply = model.reply(prompt, on_progress, self._check)
        stream.write(self.masker.restore_streamed("", last=True))
        if not stream.text and not reply.requests:
            raise ModelError("The model's answer was empty.", retryable=True)
        if len(reply.requests) > MAX_CALLS_PER_STEP:
            raise ModelError(f"The model asked for more than {MAX_CALLS_PER_STEP} actions at once. Ask for less.")
        if reply.cut_short:
            stream.write("\n\n*(The model's answer was cut short.)*")
        return reply

    def _requests(self, reply: Reply, progress: Progress) -> list[dict[str, Any]]:
        requests, ids = [], {request["id"] for step in progress.steps for request in step.requests}
        for one in reply.requests:
            request_id = storable(one.id) if one.id and one.id not in ids else f"call_{uuid.uuid4().hex[:24]}"
            ids.add(request_id)
            # Providers refuse a history that holds any other kind of name.
            name = re.sub(r"[^A-Za-z0-9_-]", "_", one.name)[:64] or "unnamed"
            arguments = self.masker.restore(read_arguments(one.arguments))
            request = {"id": request_id, "name": name, "arguments": arguments}
            if repeats := self._shortened_reads_like(request, progress):
                request["repeats"] = repeats
            requests.append(request)
        return requests

    def _shortened_reads_like(self, request: dict[str, Any], progress: Progress) -> list[str]:
        """The ids of the calls that it may repeat, because the model no longer had their whole results."""
        repeats = []
        for call in progress.calls:
            earlier = progress.steps[call.step].requests[call.position]
            is_same = (earlier["name"], earlier["arguments"]) == (request["name"], request["arguments"])
            is_a_read = call.effect == "read" and not call.error and call.pk not in progress.subtasks
            if is_same and is_a_read and earlier["id"] in self.briefing.shortened:
                repeats.append(str(call.pk))
        return repeats
