"""Which models serve a person, and the adapter that speaks to each."""

import json
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from agents.llm.base import ChatModel
from agents.models.setup import PROMPT_TOKENS, ModelProfile
from permissions.rights import Rights

OPENAI_URL = "https://api.openai.com/v1"
OPENAI_MODEL = "gpt-6.2-sol"


@dataclass(frozen=True)
class Endpoint:
    name: str
    base_url: str
    protocol: str
    model: str  # Empty for the only model that the server has.
    api_key: str = field(repr=False)
    at_once: int = 0
    prompt_tokens: int = PROMPT_TOKENS
    prices: tuple[Decimal, Decimal] = (Decimal(), Decimal())
    parameters: str = "{}"

    def describe(self) -> str:
        return f"{self.model or 'the one served'} at {urlsplit(self.base_url).netloc.rpartition('@')[2]}"

    def cost(self, input_tokens: int, output_tokens: int) -> Decimal:
        return (self.prices[0] * input_tokens + self.prices[1] * output_tokens) / 1_000_000


def endpoint_of(profile: ModelProfile) -> Endpoint:
    is_openai = f".{urlsplit(profile.base_url).hostname}".endswith(".api.openai.com")
    return Endpoint(
        name=profile.name,
        base_url=profile.base_url,
        protocol=profile.protocol or ("responses" if is_openai else "chat-completions"),
        model=profile.model or (OPENAI_MODEL if is_openai else ""),
        api_key=profile.token,
        at_once=profile.at_once,
        prompt_tokens=profile.prompt_tokens,
        prices=(profile.input_price, profile.output_price),
        parameters=json.dumps(profile.parameters or {}),
    )


def configured_endpoint() -> Endpoint | None:
    """The model that the environment names."""
    if not settings.CHAT_BASE_URL and not settings.CHAT_API_KEY:
        return None
    profile = ModelProfile(name="WORKMATE_MODEL", base_url=settings.CHAT_BASE_URL or OPENAI_URL)
    profile.model, profile.protocol, profile.token = settings.CHAT_MODEL, settings.CHAT_PROTOCOL, settings.CHAT_API_KEY
    profile.prompt_tokens = settings.CHAT_PROMPT_TOKENS or PROMPT_TOKENS
    if not profile.base_url.startswith(("http://", "https://")):
        raise ImproperlyConfigured("OPENAI_BASE_URL must start with http:// or https://.")
    if profile.protocol not in ("", *ModelProfile.Protocol.values):
        raise ImproperlyConfigured(f"WORKMATE_MODEL_PROTOCOL must be {' or '.join(ModelProfile.Protocol.values)}.")
    return endpoint_of(profile)


def all_endpoints() -> list[Endpoint]:
    usable = [profile for profile in ModelProfile.objects.all() if profile.is_usable]
    return [*map(endpoint_of, usable), *filter(None, [configured_endpoint()])]


def endpoints_for(rights: Rights) -> list[Endpoint]:
    """The nearest department's profile, else the default one, else the environment's model. Then its fallbacks."""
    profiles = {profile.pk: profile for profile in ModelProfile.objects.all() if profile.is_usable}
    assigned = ModelProfile.departments.through.objects.values_list("department", "modelprofile")
    by_department = {place: pk for place, pk in assigned if pk in profiles} if profiles else {}
    candidates = [by_department.get(department) for department in rights.department_ids]
    chosen = next(filter(None, [*candidates, *(pk for pk, one in profiles.items() if one.is_default)]), None)
    chain = []
    while chosen in profiles:
        profile = profiles.pop(chosen)
        chain.append(endpoint_of(profile))
        chosen = profile.fallback_id
    return chain or list(filter(None, [configured_endpoint()]))


@lru_cache(maxsize=64)
def connect(endpoint: Endpoint) -> ChatModel:
    # The SDK is slow to import, and only the agent worker needs it.
    from agents.llm.chat_completions import ChatCompletions
    from agents.llm.responses import Responses
    from agents.llm.transport import Server

    adapter = Responses if endpoint.protocol == "responses" else ChatCompletions
    return adapter(Server(endpoint.base_url, endpoint.api_key, endpoint.model), json.loads(endpoint.parameters))
