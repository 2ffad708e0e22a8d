"""What both adapters share: the request, its deadlines, and plain words for why it failed."""

import json
import logging
import re
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import Any

import httpx2
import openai
from pydantic_core import to_json

from agents.llm.base import ModelError, PromptTooLong, RateLimited, ReplyTooLong
from agents.llm.connection import Connection
from common.translation.messages import Message

logger = logging.getLogger(__name__)
# A model on a CPU can take minutes over a long prompt before its first word.
SILENCE_SECONDS = 240
MAX_REPLY_SECONDS = 600
_TOO_LONG = re.compile(r"context[ _](?:length|size|window)|range of input length", re.I)


def stopped_early() -> ModelError:
    return ModelError("The model's answer broke off before it was finished.", retryable=True)


def too_slow() -> ModelError:
    return ModelError("The model did not answer in time. Try again later.")


class _Deadlines:
    """Limits the whole reply, and the silence between events. A keep-alive comment does not count as an event."""

    def __init__(self) -> None:
        self.started_at = self.last_event_at = time.monotonic()

    def check(self) -> None:
        if time.monotonic() - self.last_event_at > SILENCE_SECONDS:
            raise too_slow()
        if time.monotonic() - self.started_at > MAX_REPLY_SECONDS:
            raise ReplyTooLong

    def track(self, events: Iterator[dict[str, Any]]) -> Iterator[dict[str, Any]]:
        for event in events:
            self.last_event_at = time.monotonic()
            yield event


class Server:
    def __init__(self, base_url: str, api_key: str, model: str) -> None:
        self.base_url, self.api_key, self.model = base_url, api_key or "none", model
        self.certificates = httpx2.create_ssl_context()
        self.idle: deque[Connection] = deque()

    @contextmanager
    def event_stream(
        self, path: str, body: dict[str, Any], check: Callable[[], None]
    ) -> Iterator[Iterator[dict[str, Any]]]:
        """Events as plain dictionaries. Compatible servers stray from the SDK's types, and building those is slow."""
        deadlines = _Deadlines()

        def check_all() -> None:
            check()
            deadlines.check()

        with _as_model_errors(), self._connection() as connection, connection.watched_by(check_all):
            client = connection.client
            self.model = self.model or _only_model(client)
            content = to_json(body | {"model": self.model})
            with closing(client.post(path, content=content, cast_to=httpx2.Response, stream=True)) as response:
                yield deadlines.track(_events_in(response))

    @contextmanager
    def _connection(self) -> Iterator[Connection]:
        try:
            connection = self.idle.pop()  # The one used last is the likeliest to be open still.
        except IndexError:
            connection = Connection(self.base_url, self.api_key, self.certificates)
        try:
            yield connection
        finally:
            self.idle.append(connection)


def _only_model(client: openai.OpenAI) -> str:
    models = [model.id for model in client.models.list()]
    if len(models) != 1:
        raise ModelError("The server has {count} models. An administrator must name one.", count=len(models))
    return models[0]


def _events_in(response: httpx2.Response) -> Iterator[dict[str, Any]]:
    """Reads the whole response, so that the connection can be used again. The SDK's own stream stops early."""
    response.headers["Content-Type"] = "text/event-stream"  # Whatever a server or proxy calls it.
    for sent in httpx2.EventSource(response, max_event_size=None):
        event = json.loads(sent.data) if sent.data and not sent.data.startswith("[DONE]") else None
        if isinstance(event, dict):
            if event.get("error"):
                raise openai.APIError(str(event["error"]), response.request, body=event["error"])
            yield event


@contextmanager
def _as_model_errors() -> Iterator[None]:
    """The provider's own words go to the log only, since they can quote the key or the prompt."""
    try:
        yield
    except (openai.APIError, httpx2.RequestError, json.JSONDecodeError) as error:
        logger.warning("The model request failed: %s: %s", type(error).__name__, str(error)[:500])
        raise _model_error_for(error) from error


def _model_error_for(error: Exception) -> ModelError:
    match error:
        case openai.AuthenticationError() | openai.PermissionDeniedError():
            return ModelError("The model provider rejected the API key. An administrator must check it.")
        case openai.NotFoundError():
            return ModelError("The model was not found. An administrator must check its name and address.")
        case openai.RateLimitError() if error.code == "insufficient_quota":
            return ModelError("The quota at the model provider is used up. Tell an administrator.")
        case openai.RateLimitError():
            wait = re.fullmatch(r"\d{1,6}(?:\.\d+)?", error.response.headers.get("Retry-After", ""))
            return RateLimited(float(wait[0]) if wait else 0)
        case openai.APIError() if _TOO_LONG.search(str(error)):
            return PromptTooLong()
        case openai.APIStatusError():
            message = Message(
                "The model provider answered with error {status}. The log has the details.", status=error.status_code
            )
            return ModelError(message, retryable=error.status_code >= 500 or error.status_code in (408, 409))
        case openai.APITimeoutError() | httpx2.TimeoutException():
            return too_slow()
        case openai.APIConnectionError() | httpx2.RequestError():
            return ModelError("The model cannot be reached. Try again later.", retryable=True)
    return stopped_early()
