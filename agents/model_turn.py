"""Asks the model for the next step."""

import re
import time
import uuid

from agents.answer_stream import AnswerStream
from agents.lease import Lease, LeaseLost
from agents.llm.base import ChatModel, ModelError, Prompt, Reply
from agents.masking import Masker
from agents.models import Step
from agents.progress import Progress
from agents.prompt import build_prompt
from audit.identifiers import map_strings
from audit.redaction import storable
from tools.arguments import read_arguments
from tools.database import release_database

ATTEMPTS = 2
MAX_REPLY_SECONDS = 600
MAX_ANSWER_CHARACTERS = 200_000
MAX_CALLS_PER_STEP = 20


def model_turn(model: ChatModel, lease: Lease, progress: Progress, stream: AnswerStream) -> Step:
    prompt, masker = build_prompt(progress)
    release_database()
    for attempts_left in reversed(range(ATTEMPTS)):
        try:
            reply = _streamed_reply(model, prompt, masker, lease, stream)
            break
        except ModelError as error:
            stream.take_back()
            masker.held_back = ""
            if not (error.retryable and attempts_left):
                raise

    requests, ids = [], {request["id"] for step in progress.steps for request in step.requests}
    for request in reply.requests:
        request_id = storable(request.id) if request.id and request.id not in ids else f"call_{uuid.uuid4().hex[:24]}"
        ids.add(request_id)
        # Providers refuse a history that holds any other kind of name.
        name = re.sub(r"[^A-Za-z0-9_-]", "_", request.name)[:64] or "unnamed"
        requests.append(
            {"id": request_id, "name": name, "arguments": masker.restore(read_arguments(request.arguments))}
        )
    return Step(
        requests=requests,
        carry=map_strings(reply.carry, storable),
        input_tokens=reply.input_tokens,
        output_tokens=reply.output_tokens,
    )


def _streamed_reply(model: ChatModel, prompt: Prompt, masker: Masker, lease: Lease, stream: AnswerStream) -> Reply:
    deadline = time.monotonic() + MAX_REPLY_SECONDS

    def on_progress(text: str) -> None:
        if lease.lost.is_set():
            raise LeaseLost
        if time.monotonic() > deadline or len(stream.before) + len(stream.text) > MAX_ANSWER_CHARACTERS:
            raise ModelError("The model went on for too long and was stopped.")
        if text:
            stream.write(masker.restore_streamed(storable(text)))

    reply = model.reply(prompt, on_progress)
    stream.write(masker.restore_streamed("", last=True))
    if not stream.text and not reply.requests:
        raise ModelError("The model's answer was empty.", retryable=True)
    if len(reply.requests) > MAX_CALLS_PER_STEP:
        raise ModelError(f"The model asked for more than {MAX_CALLS_PER_STEP} actions at once. Ask for less.")
    if reply.cut_short:
        stream.write("\n\n*(The model's answer was cut short.)*")
    return reply
