"""The small interface behind which every chat model sits."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Protocol

from common.translation.messages import Message, MessageError

BYTES_PER_TOKEN = 3  # A little pessimistic for English, Chinese and JSON alike.


class ModelError(MessageError):
    """The message is for the employee."""

    wait_seconds: float = 0  # How long the provider asked us to wait.

    def __init__(self, message: str, *, retryable: bool = False, **values: object) -> None:
        super().__init__(message, **values)
        self.retryable = retryable


class RateLimited(ModelError):
    def __init__(self, wait_seconds: float) -> None:
        super().__init__(Message("The model provider is limiting requests. Try again later."), retryable=True)
        self.wait_seconds = wait_seconds


class PromptTooLong(ModelError):
    tokens = 0  # Of the prompt that was refused, by our own estimate.

    def __init__(self) -> None:
        message = Message("This is more than the model can read. An administrator can lower its prompt budget.")
        super().__init__(message, retryable=True)


class ReplyTooLong(ModelError):
    def __init__(self) -> None:
        super().__init__(Message("The model went on for too long and was stopped."))


@dataclass
class ToolRequest:
    id: str
    name: str
    arguments: Any


@dataclass(frozen=True)
class UserMessage:
    text: str


@dataclass
class Reply:
    text: str = ""
    requests: list[ToolRequest] = field(default_factory=list)
    # What the provider needs back unchanged, such as its reasoning. Only the adapter that made it reads it.
    carry: dict[str, Any] = field(default_factory=dict)
    input_tokens: int = 0
    output_tokens: int = 0
    cut_short: bool = False


@dataclass(frozen=True)
class ToolResult:
    request_id: str
    text: str


PromptMessage = UserMessage | Reply | ToolResult


@dataclass(frozen=True)
class Prompt:
    instructions: str
    messages: list[PromptMessage]
    tools: list[dict[str, Any]]  # Each has a name, a description and parameters.


class Cancellation:
    """How a request learns that it is no longer wanted. This one never is, and a subclass raises to end it."""

    def check(self) -> None:
        pass

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)


class ChatModel(Protocol):
    def reply(self, prompt: Prompt, on_progress: Callable[[str], None], check: Callable[[], None]) -> Reply:
        """Calls `on_progress` for everything that arrives, with its text if it has any.

        Another thread calls `check` several times a second, even if nothing arrives. Either may raise, to stop.
        """
