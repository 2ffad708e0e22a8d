"""A tool: a typed function, and what is declared about it."""

import inspect
import typing
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import BaseModel

from tools.catalogue.schemas import schema_of
from tools.plugin.context import Context
from tools.plugin.inputs import Arguments
from tools.plugin.outputs import Marks, Preview, Result
from tools.plugin.systems import System

Effect = Literal["read", "draft", "write"]
ALL_ARGUMENTS = "*"
Function = Callable[[Any, Context], Result[Any]]


@dataclass(frozen=True, kw_only=True, eq=False)
class Tool:
    function: Function
    name: str
    does: str
    input: type[Arguments]
    output: type[BaseModel]
    title: str
    use_when: str
    cannot: str
    group: str
    version: int
    label: str
    effect: Effect
    not_for: str = ""  # Where another tool fits better, and which.
    changes: Mapping[int, str] = field(default_factory=dict)  # A note for each version after the first.
    aliases: tuple[str, ...] = ()
    suggestion: str = ""  # A whole request that this tool can meet for anyone, shown on the empty page.
    if_empty: str = "Nothing matched. Try other arguments."
    answers_questions: bool = False  # Direct mode calls it with the message as `query`.
    worded: tuple[str, ...] = ()  # Fields that hold its own words, not data. Pages translate them.
    marks: Marks | None = None
    steers: bool = False  # Part of the agent itself. It touches no data, so it needs no label.
    starts_a_task: bool = False  # Its result is the work of a subtask, for which its task then waits.

    system: System | None = None  # The tool is offered only to those who have a connection to it.
    connection: str = ""  # Ties it to the one connection of this name.
    connection_argument: str = ""  # The argument that picks one of several connections by name.

    preview: Callable[[Any, Context], Preview] | None = None
    idempotent: bool = False  # The target does a write once per `Context.idempotency_key`.
    reconcile: Callable[[Any, Context], Result[Any] | None] | None = None  # Finds a write whose answer was lost.

    sends_out: str = ""  # A read's argument that leaves the company, or `*`. It gets a card if that could leak.
    public: bool = False  # Its results hold nothing private.
    outside: bool = False  # Its results were written outside the company, as mail and web pages are.
    shaped: bool = False  # The caller can make its results say anything, as with code or SQL.

    @property
    def description(self) -> str:
        parts = {"Use when": self.use_when, "Not for": self.not_for, "Cannot": self.cannot}
        return " ".join([self.does, *(f"{name}: {text}" for name, text in parts.items() if text)])

    @property
    def schema(self) -> dict[str, Any]:
        return schema_of(self.input)


def tool(**declaration: Any) -> Callable[[Function], Tool]:
    """Declares a function `(arguments, context) -> Result[Output]` as a tool.

    The keywords are the fields of `Tool`, and the function's docstring says what it does.
    """

    def declare(function: Function) -> Tool:
        # A missing annotation becomes None here, and `workmate check` names it.
        hints = typing.get_type_hints(function)
        found: dict[str, Any] = {
            "name": function.__name__,
            "does": " ".join((function.__doc__ or "").split()),
            "input": hints.get(next(iter(inspect.signature(function).parameters), "")),
            "output": next(iter(typing.get_args(hints.get("return"))), None),
        }
        return Tool(function=function, **found | declaration)

    return declare
