"""What a task is told to do, and the calls that its steps propose.

A task with no command answers its message. Each kind of command is work that needs no model, and has a runner, which
the setting `COMMAND_RUNNERS` names.
"""

from typing import Annotated, Any, Literal, Self
from uuid import UUID

from django.db import models
from pydantic import BaseModel, Field, TypeAdapter
from pydantic_core import to_jsonable_python

from common.fields import OrderedJSONField

RawArguments = dict[str, Any] | str  # Text if what was sent is not a JSON object. The gateway then refuses it.


class ToolCommand(BaseModel):
    """Calls one tool: from a form, a slash command, an MCP client, Undo, or a step of an approval chain."""

    kind: Literal["tool"] = "tool"
    tool: str
    arguments: RawArguments
    is_form: bool = False  # The tool's form is shown with these arguments, and nothing is called.
    offered_by: str = ""  # The task or page whose form was sent.
    undoes: UUID | None = None  # The write that it takes back.
    asked_by: int | None = None  # The colleague whose request it carries out.


class PlaybookCommand(BaseModel):
    kind: Literal["playbook"] = "playbook"
    playbook: UUID
    version: int
    dry: bool
    given: dict[str, Any]  # The inputs that the person or webhook gave.
    inputs: dict[str, Any]  # Those, and the playbook's defaults for the others.


class WatcherCommand(BaseModel):
    """Checks a watcher's conditions once."""

    kind: Literal["watcher"] = "watcher"
    schedule: UUID


class ReminderCommand(BaseModel):
    """Tells the responsible person of a row that a watcher found."""

    kind: Literal["reminder"] = "reminder"
    watch: dict[str, Any]  # A copy of the watcher's definition.
    key: str  # A digest of the row's key, since this person may have no right to see the row.
    sender: str
    is_own: bool  # The watcher is this person's own.


Command = Annotated[ToolCommand | PlaybookCommand | WatcherCommand | ReminderCommand, Field(discriminator="kind")]


class RequestedCall(BaseModel):
    """A call that a step asks for. The gateway decides what becomes of it."""

    id: str
    name: str
    arguments: RawArguments
    repeats: list[UUID] = []  # Earlier calls that it may repeat, because their results were cut from the prompt.

    @classmethod
    def of(cls, tool: str, arguments: RawArguments) -> Self:
        return cls(id=tool, name=tool, arguments=arguments)


_COMMAND: TypeAdapter[Command | None] = TypeAdapter(Command | None)
_REQUESTED_CALLS = TypeAdapter(list[RequestedCall])


class CommandField(models.JSONField[Command | None, Command | None]):
    def from_db_value(self, value: Any, expression: Any, connection: Any) -> Command | None:
        return _COMMAND.validate_python(super().from_db_value(value, expression, connection))

    def get_prep_value(self, value: Any) -> Any:
        return to_jsonable_python(value)


class RequestedCallsField(OrderedJSONField):
    def from_db_value(self, value: Any, expression: Any, connection: Any) -> list[RequestedCall]:
        return _REQUESTED_CALLS.validate_python(super().from_db_value(value, expression, connection))

    def get_db_prep_value(self, value: Any, connection: Any, prepared: bool = False) -> str:
        return super().get_db_prep_value(to_jsonable_python(value), connection, prepared)
