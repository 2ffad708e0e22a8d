"""Asks a model, through the adapter for its protocol. Each request is recorded and charged for."""

import time
import zlib
from collections.abc import Callable
from dataclasses import asdict, dataclass

from pydantic_core import to_json

from agents.llm import budgets
from agents.llm.base import BYTES_PER_TOKEN, Cancellation, ModelError, Prompt, PromptTooLong, Reply
from agents.llm.concurrency import slot_at
from agents.llm.endpoints import Endpoint, connect
from agents.llm.retries import Retries
from agents.models import Exchange, Task
from common.database import release_database
from common.text import map_strings, storable
from common.tracing import span
from common.translation.messages import Message
from permissions.rights import Rights

MAX_CALLS_PER_STEP = 20
UNANSWERED = Message("No answer is on record. The request is still open, or its worker stopped.")


@dataclass
class ModelClient:
    task: Task
    step: int | None  # None for a summary of the conversation.
    rights: Rights
    cancellation: Cancellation

    def ask(
        self,
        endpoints: list[Endpoint],
        prompt_for: Callable[[Endpoint], Prompt],
        on_text: Callable[[str], None] = lambda text: None,
        on_failure: Callable[[], None] = lambda: None,
    ) -> tuple[Reply, Endpoint]:
        """Gives a reply that holds text or calls, and who gave it. Raises `ModelError` once nothing is left to try."""
        budgets.require_budget(self.rights)
        retries = Retries(endpoints)
        while True:
            try:
                return self._ask_once(retries.endpoint, prompt_for(retries.endpoint), on_text), retries.endpoint
            except ModelError as error:
                on_failure()
                retries.wait_or_raise(error, self.cancellation)

    def _ask_once(self, endpoint: Endpoint, prompt: Prompt, on_text: Callable[[str], None]) -> Reply:
        received: list[str] = []  # A reply that breaks off reports no usage, and is charged for all the same.

        def on_progress(text: str) -> None:
            received.append(text)
            self.cancellation.check()
            on_text(text)

        release_database()
        with slot_at(endpoint, self.task.user_id, self.cancellation.sleep), span(f"chat {endpoint.name}") as facts:
            sent = _as_sent(prompt)
            exchange = self._record_request(endpoint, sent)
            started, reply, exchange.error = time.monotonic(), Reply(), Message("The task was stopped.")
            try:
                reply = self._checked(connect(endpoint).reply(prompt, on_progress, self.cancellation.check))
                exchange.error = ""
                return reply
            except ModelError as error:
                exchange.error = str(error)
                if isinstance(error, PromptTooLong):
                    error.tokens = len(sent) // BYTES_PER_TOKEN
                raise
            finally:
                exchange.seconds, reply.text = time.monotonic() - started, reply.text or "".join(received)
                _add_reply(exchange, endpoint, sent, reply, is_charged=bool(received))
                facts["gen_ai.usage.input_tokens"] = reply.input_tokens
                facts["gen_ai.usage.output_tokens"] = reply.output_tokens
                budgets.store_and_charge(exchange, self.rights)

    def _record_request(self, endpoint: Endpoint, sent: bytes) -> Exchange:
        """Before it leaves, since this worker may be killed before the reply ends."""
        packed = _packed(sent, b"null")
        exchange = Exchange.objects.create(
            task=self.task, step=self.step, model=endpoint.name, packed=packed, error=UNANSWERED, seconds=0
        )
        release_database()
        return exchange

    def _checked(self, reply: Reply) -> Reply:
        if not (storable(reply.text).strip() or reply.requests):
            # A summary is not asked for again, since it can wait until the next task ends.
            raise ModelError("The model's answer was empty.", retryable=self.step is not None)
        if len(reply.requests) > MAX_CALLS_PER_STEP:
            raise ModelError(
                "The model asked for more than {count} actions at once. Ask for less.", count=MAX_CALLS_PER_STEP
            )
        return reply


def _as_sent(prompt: Prompt) -> bytes:
    messages = [{"from": type(one).__name__, **vars(one)} for one in prompt.messages]
    return to_json({"instructions": prompt.instructions, "tools": prompt.tools, "messages": messages})


def _packed(sent: bytes, said: bytes) -> bytes:
    return zlib.compress(b'{"sent":%b,"said":%b}' % (sent, said), 1)


def _add_reply(exchange: Exchange, endpoint: Endpoint, sent: bytes, reply: Reply, *, is_charged: bool) -> None:
    said = to_json(map_strings({"text": reply.text, "requests": list(map(asdict, reply.requests))}, storable))
    if (is_charged or not exchange.error) and not reply.input_tokens:  # Some servers report no usage.
        reply.input_tokens, reply.output_tokens = len(sent) // BYTES_PER_TOKEN, len(said) // BYTES_PER_TOKEN
    exchange.packed = _packed(sent, said)
    exchange.input_tokens, exchange.output_tokens = reply.input_tokens, reply.output_tokens
    exchange.cost = endpoint.cost(reply.input_tokens, reply.output_tokens)
