"""What both adapters share: the request, and plain words for why it failed."""

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import openai

from agents.llm.base import ModelError

logger = logging.getLogger(__name__)


def stopped_early() -> ModelError:
    return ModelError("The model's answer broke off before it was finished.", retryable=True)


@contextmanager
def event_stream(client: openai.OpenAI, path: str, body: dict[str, Any]) -> Iterator[Iterator[dict[str, Any]]]:
    """Events as plain dictionaries. Compatible servers stray from the SDK's types, and building those is slow."""
    with (
        explained(),
        client.post(path, body=body, cast_to=object, stream=True, stream_cls=openai.Stream[object]) as stream,
    ):
        yield (event for event in stream if isinstance(event, dict))


@contextmanager
def explained() -> Iterator[None]:
    """The provider's own words go to the log only, since they can quote the key or the prompt."""
    try:
        yield
    except (openai.APIError, json.JSONDecodeError) as error:
        logger.warning("The model request failed: %s: %s", type(error).__name__, str(error)[:500])
        raise _in_words(error) from error


def _in_words(error: Exception) -> ModelError:
    match error:
        case openai.AuthenticationError() | openai.PermissionDeniedError():
            return ModelError("The model provider rejected the API key. An administrator must check OPENAI_API_KEY.")
        case openai.NotFoundError():
            return ModelError("The model was not found. An administrator must check WORKMATE_MODEL and its address.")
        case openai.RateLimitError():
            return ModelError("The model provider is limiting requests, or the quota is used up. Try again later.")
        case openai.APIStatusError():
            return ModelError(f"The model provider answered with error {error.status_code}. The log has the details.")
        case openai.APITimeoutError():
            return ModelError("The model did not answer in time. Try again later.")
        case openai.APIConnectionError():
            return ModelError("The model cannot be reached. Try again later.", retryable=True)
    return stopped_early()
