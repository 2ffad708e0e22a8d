"""The states of a call in the gateway. A stage takes one and returns the next, or raises `CallFailed`.

proposed ▸ authorised ▸ normalised ▸ validated ▸ [previewed] ▸ executed ▸ filtered ▸ finished
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from django.db import InterfaceError, OperationalError
from django.db.models import Model

from permissions.grants import Grants
from permissions.models import Pilot
from tools.gateway import envelopes
from tools.gateway.constraints import Constraints
from tools.models import Call
from tools.plugin import Arguments, Context, Preview, Result, Tool, ToolError

# WorkMate's own database is away. That is no fault of the call: its task goes on from the ledger later.
DATABASE_ERRORS = (OperationalError, InterfaceError)


@dataclass(frozen=True)
class ProposedCall:
    call: Call  # Its row in the ledger, which the stages fill in.
    raw_arguments: dict[str, Any] | str
    constraints: Constraints = field(default_factory=Constraints)
    known_values: Callable[[], Iterable[str]] = list  # The conversation's personal values.
    messages: Callable[[], list[str]] = list
    seen: Grants = frozenset()  # The grants behind what the proposer had read.


@dataclass(frozen=True)
class AuthorisedCall:
    proposed: ProposedCall
    tool: Tool
    context: Context

    @property
    def call(self) -> Call:
        return self.proposed.call

    @property
    def is_in_shadow(self) -> bool:
        return self.call.effect == "write" and self.context.rights.pilot.stage == Pilot.Stage.SHADOW


@dataclass(frozen=True)
class NormalisedCall(AuthorisedCall):
    tidy_arguments: dict[str, Any]


@dataclass(frozen=True)
class ValidatedCall(NormalisedCall):
    arguments: Arguments


@dataclass(frozen=True)
class PreviewedCall(AuthorisedCall):
    unfiltered: Preview  # As the tool gave it, for risk rules and standing approvals.
    preview: dict[str, Any]  # What the card shows.


@dataclass(frozen=True)
class ExecutedCall(AuthorisedCall):
    result: Result[Any]


@dataclass(frozen=True)
class FilteredCall(ExecutedCall):
    envelope: envelopes.Envelope
    personal: set[str]


@dataclass(frozen=True)
class FinishedCall:
    """All that the ledger is to store."""

    call: Call
    envelope: envelopes.Envelope
    kept: Sequence[Model] = ()  # Rows to save along with the call: its whole result, and its files.
    is_denied: bool = False


class Denied(ToolError):
    """A refusal that the audit trail records as a denial, whatever the model is told."""


class CallFailed(Exception):
    """A stage raised `cause`. `state` is as far as the call had come."""

    def __init__(self, state: ProposedCall | AuthorisedCall, cause: Exception) -> None:
        super().__init__()
        self.state, self.cause = state, cause

    @cached_property
    def error(self) -> ToolError:
        return envelopes.explain(self.cause)


State = TypeVar("State", bound=ProposedCall | AuthorisedCall)
More = ParamSpec("More")
Next = TypeVar("Next")


def stage(function: Callable[Concatenate[State, More], Next]) -> Callable[Concatenate[State, More], Next]:
    """Turns whatever the function raises into `CallFailed`."""

    @wraps(function)
    def run(state: State, /, *args: More.args, **kwargs: More.kwargs) -> Next:
        try:
            return function(state, *args, **kwargs)
        except (CallFailed, *DATABASE_ERRORS):
            raise
        except Exception as error:
            raise CallFailed(state, error) from error

    return run
