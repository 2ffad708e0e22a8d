"""What both adapters share: the request, and plain words for why it failed."""

import json
import logging
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

import httpx2
import openai
from pydantic_core import to_json

from agents.llm.base import ModelError, PromptTooLong, RateLimited

logger = logging.getLogger(__name__)
_TOO_LONG = re.compile(r"context[ _](?:length|size|window)|range of input length", re.I)


def stopped_early() -> ModelError:
    return ModelError("The model's answer broke off before it was finished.", retryable=True)


@contextmanager
def event_stream(client: openai.OpenAI, path: str, body: dict[str, Any]) -> Iterator[Iterator[dict[str, Any]]]:
    """Events as plain dictionaries. Compatible servers stray from the SDK's types, and building those is slow."""
    with (
        explained(),
        closing(client.post(path, content=to_json(body), cast_to=httpx2.Response, stream=True)) as response,
    ):
        yield _events_in(response)


def _events_in(response: httpx2.Response) -> Iterator[dict[str, Any]]:
    """Reads to the very end. The SDK's own stream stops short of it, and so needs a new connection each time."""
    response.headers["Content-Type"] = "text/event-stream"  # Whatever a server or proxy calls it.
    for sent in httpx2.EventSource(response, max_event_size=None):
        event = json.loads(sent.data) if sent.data and not sent.data.startswith("[DONE]") else None
        if isinstance(event, dict):
            if event.get("error"):
                raise openai.APIError(str(event["error"]), response.request, body=event["error"])
            yield event


@contextmanager
def explained() -> Iterator[None]:
    """The provider's own words go to the log only, since they can quote the key or the prompt."""
    try:
        yield
    except (openai.APIError, httpx2.RequestError, json.JSONDecodeError) as error:
        logger.warning("The model request failed: %s: %s", type(error).__name__, str(error)[:500])
        raise _in_words(error) from error


def _in_words(error: Exception) -> ModelError:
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
            message = f"The model provider answered with error {error.status_code}. The log has the details."
            return ModelError(message, retryable=error.status_code >= 500 or error.status_code in (408, 409))
        case openai.APITimeoutError() | httpx2.TimeoutException():
            return ModelError("The model did not answer in time. Try again later.")
        case openai.APIConnectionError() | httpx2.RequestError():
            return ModelError("The model cannot be reached. Try again later.", retryable=True)
    return stopped_early()
