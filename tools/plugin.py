"""The public plugin interface: all that a tool needs, and all that the built-in tools use."""

import inspect
import typing
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import Any, ClassVar, Generic, Literal, TypeVar

import httpx2
from pydantic import BaseModel, ConfigDict

from permissions.models import User
from permissions.rights import Rights
from tools.connections import client_for
from tools.schemas import plain_schema

DataT = TypeVar("DataT", bound=BaseModel)
Effect = Literal["read", "draft", "write"]


class Arguments(BaseModel):
    """Base class of a tool's input."""

    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True, allow_inf_nan=False)


class Mark(Enum):
    """Annotates a field of a `Record`, as in `cost: Annotated[float, Mark.SENSITIVE]`."""

    REGION = "region"
    DEPARTMENT = "department"
    OWNER = "owner"  # A WorkMate username.
    SENSITIVE = "sensitive"  # Hidden unless a field policy shows it.
    PERSONAL = "personal"  # The model gets a placeholder.


class Record(BaseModel):
    """A row of a data domain. Wherever it sits in a result, the gateway drops it unless the person may see it."""

    domain: ClassVar[str]


class Evidence(BaseModel):
    """A passage that an answer can cite. The tool must fetch it with the person's own rights."""

    id: str
    title: str
    location: str = ""
    text: str


@dataclass(frozen=True)
class Result(Generic[DataT]):
    data: DataT
    evidence: tuple[Evidence, ...] = ()
    next_actions: tuple[str, ...] = ()
    truncated: bool = False
    object: str = ""  # For a write: the id of what it made or changed.


class Preview(BaseModel):
    """What the confirmation card says."""

    action: str
    affects: list[str]
    reversible: bool
    undo_note: str = ""
    before: BaseModel | None = None
    after: BaseModel | None = None


class ToolError(Exception):
    """A failure that is known to have changed nothing."""

    def __init__(self, code: str, message: str, *, way_forward: str, retryable: bool = False) -> None:
        super().__init__(message)
        self.code, self.way_forward, self.retryable = code, way_forward, retryable


@dataclass(frozen=True)
class Context:
    user: User
    rights: Rights
    idempotency_key: str  # The same on every attempt at one call.
    system: str

    @cached_property
    def http(self) -> httpx2.Client:
        """A client for the tool's system, with the address and credentials that an administrator set."""
        return client_for(self.system)

    def visible_rows(self, domain: str) -> dict[str, Any]:
        """Query parameters that let a system page through only what the person sees. The gateway still filters."""
        scope = self.rights.row_scope(domain)
        within = {"region": scope.regions, "department": scope.departments, "owner": scope.owners}
        return {"restricted": not scope.everything} | {f"within_{key}": sorted(one) for key, one in within.items()}


@dataclass(frozen=True, kw_only=True)
class Tool:
    function: Callable[[Any, Context], Result[Any]]
    title: str
    use_when: str
    cannot: str
    group: str
    version: int
    label: str
    effect: Effect
    aliases: tuple[str, ...] = ()
    system: str = ""  # The tool is offered only while this system has a connection.
    if_empty: str = "Nothing matched. Try other arguments."
    answers_questions: bool = False  # Direct mode calls it with the message as `query`.
    preview: Callable[[Any, Context], Preview] | None = None
    idempotent: bool = False  # The target does a write once per `Context.idempotency_key`.
    reconcile: Callable[[Any, Context], Result[Any] | None] | None = None  # Finds a write whose answer was lost.

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def does(self) -> str:
        return " ".join((self.function.__doc__ or "").split())

    @property
    def description(self) -> str:
        return f"{self.does} Use when: {self.use_when} Cannot: {self.cannot}"

    @cached_property
    def input(self) -> type[Arguments]:
        first = next(iter(inspect.signature(self.function).parameters))
        return typing.cast(type[Arguments], typing.get_type_hints(self.function)[first])

    @cached_property
    def output(self) -> type[BaseModel]:
        return typing.cast(type[BaseModel], typing.get_args(typing.get_type_hints(self.function)["return"])[0])

    @cached_property
    def schema(self) -> dict[str, Any]:
        return plain_schema(self.input)


def tool(**declaration: Any) -> Callable[[Callable[[Any, Context], Result[Any]]], Tool]:
    """Declares a function `(arguments, context) -> Result[Output]` as a tool.

    The keywords are the fields of `Tool`, and the function's docstring says what it does.
    """
    return lambda function: Tool(function=function, **declaration)
