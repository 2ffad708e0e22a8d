"""Which model the settings name, and the adapter that speaks to it."""

from dataclasses import dataclass, field
from functools import cache
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from agents.llm.base import ChatModel, ModelError

OPENAI_URL = "https://api.openai.com/v1"
OPENAI_MODEL = "gpt-6.2-sol"
PROTOCOLS = ("responses", "chat-completions")
# A model on a CPU can take minutes over a long prompt before its first word.
SILENCE_SECONDS = 240


@dataclass(frozen=True)
class Endpoint:
    base_url: str
    protocol: str
    model: str  # Empty for the only model that the server has.
    api_key: str = field(repr=False)

    def describe(self) -> str:
        return f"{self.model or 'the one served'} at {urlsplit(self.base_url).netloc.rpartition('@')[2]}"


def configured_endpoint() -> Endpoint | None:
    if not settings.CHAT_BASE_URL and not settings.CHAT_API_KEY:
        return None
    base_url = settings.CHAT_BASE_URL or OPENAI_URL
    if not base_url.startswith(("http://", "https://")):
        raise ImproperlyConfigured("OPENAI_BASE_URL must start with http:// or https://.")
    is_openai = f".{urlsplit(base_url).hostname}".endswith(".api.openai.com")
    protocol = settings.CHAT_PROTOCOL or ("responses" if is_openai else "chat-completions")
    if protocol not in PROTOCOLS:
        raise ImproperlyConfigured(f"WORKMATE_MODEL_PROTOCOL must be {' or '.join(PROTOCOLS)}.")
    model = settings.CHAT_MODEL or (OPENAI_MODEL if is_openai else "")
    return Endpoint(base_url, protocol, model, settings.CHAT_API_KEY)


@cache
def connect(endpoint: Endpoint) -> ChatModel:
    # The SDK is slow to import, and only the agent worker needs it.
    import httpx2
    import openai

    from agents.llm import wire
    from agents.llm.chat_completions import ChatCompletions
    from agents.llm.responses import Responses

    timeout = httpx2.Timeout(SILENCE_SECONDS, connect=5)
    client = openai.OpenAI(base_url=endpoint.base_url, api_key=endpoint.api_key or "none", timeout=timeout)
    with wire.explained():
        models = [endpoint.model] if endpoint.model else [model.id for model in client.models.list()]
    if len(models) != 1:
        raise ModelError(f"The server has {len(models)} models. An administrator must name one in WORKMATE_MODEL.")
    return (Responses if endpoint.protocol == "responses" else ChatCompletions)(client, models[0])
