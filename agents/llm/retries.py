"""Gets one reply out of a person's models: with back-off, a fallback, and a record of each try."""

import random
import time
import zlib
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from typing import Protocol

from pydantic_core import to_json

from agents.llm import budgets
from agents.llm.base import ChatModel, ModelError, Prompt, PromptTooLong, RateLimited, Reply
from agents.llm.choice import Endpoint, connect
from agents.llm.slots import slot_at
from agents.models import Exchange, Task
from common.database import release_database
from common.tracing import span
from permissions.rights import Rights
from privacy.identifiers import map_strings
from privacy.redaction import storable

BYTES_PER_TOKEN = 3  # A little pessimistic for English, Chinese and JSON alike.
PAUSES_SECONDS = (0.3, 1)
RATE_LIMIT_PAUSES_SECONDS = (1, 2, 4, 8, 15)
MAX_PATIENCE_SECONDS = 90
PATIENCE_BEFORE_FALLBACK_SECONDS = 3
UNANSWERED = "No answer is on record. The request is still open, or its worker stopped."


class Asker(Protocol):
    rights: Rights

    def prompt_for(self, endpoint: Endpoint) -> Prompt: ...

    def reply_from(self, model: ChatModel, prompt: Prompt) -> Reply: ...

    def pause(self, seconds: float) -> None:
        """May raise, to stop."""


@dataclass(frozen=True)
class Answered:
    reply: Reply
    endpoint: Endpoint


@dataclass
class _Overheard:
    """A reply that is cut off reports no usage, and is charged for all the same."""

    model: ChatModel
    parts: list[str]

    def reply(self, prompt: Prompt, on_progress: Callable[[str], None], check: Callable[[], None]) -> Reply:
        def heard(text: str) -> None:
            self.parts.append(text)
            on_progress(text)

        return self.model.reply(prompt, heard, check)


def ask(endpoints: list[Endpoint], asker: Asker, task: Task, step: int | None) -> Answered:
    def try_once(endpoint: Endpoint) -> Reply:
        prompt = asker.prompt_for(endpoint)
        release_database()
        with slot_at(endpoint, task.user_id, asker.pause), span(f"chat {endpoint.name}") as facts:
            sent = _as_sent(prompt)
            # Before it leaves, since this worker may be killed before it ends.
            exchange = Exchange.objects.create(
                task=task, step=step, model=endpoint.name, packed=_packed(sent, b"null"), error=UNANSWERED, seconds=0
            )
            release_database()
            started, reply, failure = time.monotonic(), Reply(), "The task was stopped."
            parts: list[str] = []
            try:
                reply, failure = asker.reply_from(_Overheard(connect(endpoint), parts), prompt), ""
                return reply
            except ModelError as error:
                failure = str(error)
                if isinstance(error, PromptTooLong):
                    error.tokens = len(sent) // BYTES_PER_TOKEN
                raise
            finally:
                exchange.error, exchange.seconds = failure, time.monotonic() - started
                reply.text = reply.text or "".join(parts)
                _fill_in(exchange, endpoint, sent, reply, is_charged=bool(parts))
                facts |= {
                    "gen_ai.usage.input_tokens": reply.input_tokens,
                    "gen_ai.usage.output_tokens": reply.output_tokens,
                }
                budgets.store_and_charge(exchange, asker.rights)

    budgets.require_some_left(asker.rights)
    *preferred, last = endpoints
    for endpoint in preferred:
        try:
            return Answered(_persist(endpoint, try_once, asker, PATIENCE_BEFORE_FALLBACK_SECONDS), endpoint)
        except ModelError:
            continue
    return Answered(_persist(last, try_once, asker, MAX_PATIENCE_SECONDS), last)


def _persist(endpoint: Endpoint, try_once: Callable[[Endpoint], Reply], asker: Asker, patience: float) -> Reply:
    pauses, rate_limit_pauses = iter(PAUSES_SECONDS), iter(RATE_LIMIT_PAUSES_SECONDS)
    while True:
        try:
            return try_once(endpoint)
        except ModelError as error:
            pause = next(rate_limit_pauses if isinstance(error, RateLimited) else pauses, None)
            if pause is None or not error.retryable:
                raise
            # Spread out, so that tasks which were refused together do not come back together.
            pause = max(pause, getattr(error, "wait_seconds", 0)) * random.uniform(1, 1.25)
            if (patience := patience - pause) < 0:
                raise
            if isinstance(error, PromptTooLong):
                endpoint = replace(endpoint, prompt_tokens=min(endpoint.prompt_tokens // 3, error.tokens // 2))
            release_database()
            asker.pause(pause)


def _as_sent(prompt: Prompt) -> bytes:
    messages = [{"from": type(one).__name__, **vars(one)} for one in prompt.messages]
    return to_json({"instructions": prompt.instructions, "tools": prompt.tools, "messages": messages})


def _packed(sent: bytes, said: bytes) -> bytes:
    return zlib.compress(b'{"sent":%b,"said":%b}' % (sent, said), 1)


def _fill_in(exchange: Exchange, endpoint: Endpoint, sent: bytes, reply: Reply, *, is_charged: bool) -> None:
    said = to_json(map_strings({"text": reply.text, "requests": list(map(asdict, reply.requests))}, storable))
    if (is_charged or not exchange.error) and not reply.input_tokens:  # Some servers report no usage.
        reply.input_tokens, reply.output_tokens = len(sent) // BYTES_PER_TOKEN, len(said) // BYTES_PER_TOKEN
    exchange.packed = _packed(sent, said)
    exchange.input_tokens, exchange.output_tokens = reply.input_tokens, reply.output_tokens
    exchange.cost = endpoint.cost(reply.input_tokens, reply.output_tokens)
