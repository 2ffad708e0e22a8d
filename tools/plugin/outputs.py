"""What a tool gives back."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import Annotated, Any, ClassVar, Generic, TypeVar
from uuid import UUID

from pydantic import BaseModel, ValidatorFunctionWrapHandler, WrapValidator

from common.translation.messages import Message
from permissions.grants import Grants

DataT = TypeVar("DataT", bound=BaseModel)


def _keep_message(value: Any, validate: ValidatorFunctionWrapHandler) -> Any:
    return value if isinstance(value, Message) else validate(value)


# For a field that may hold a `Message`, which Pydantic would otherwise copy into a plain string.
Wording = Annotated[str, WrapValidator(_keep_message)]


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


@dataclass(frozen=True)
class Marks:
    """The same marks for untyped JSON. Each applies to the keys of that name, in any case and at any depth."""

    domain: str
    keys: Mapping[Mark, Collection[str]] = field(default_factory=dict)


class Evidence(BaseModel):
    """A passage that an answer can cite. The tool must fetch it with the person's own rights."""

    id: str
    title: str
    location: str = ""
    text: str


@dataclass(frozen=True)
class Origin:
    """Where an earlier result or a file came from. Whatever is made from it inherits this."""

    grants: Grants = frozenset()
    is_outside: bool = False
    is_shaped: bool = False
    first_draft: str = ""  # For a draft that the person edited on a card, the reference of the original.


@dataclass(frozen=True)
class File:
    name: str
    content: bytes
    personal: frozenset[str] = field(default=frozenset(), compare=False)
    origin: Origin = field(default=Origin(), compare=False)


@dataclass(frozen=True)
class Undo:
    """The call that takes a write back. The person can start it, and it gets a card like any other."""

    tool: str
    arguments: Mapping[str, Any]


@dataclass(frozen=True)
class Result(Generic[DataT]):
    data: DataT
    evidence: tuple[Evidence, ...] = ()
    next_actions: tuple[str, ...] = ()
    truncated: bool = False
    object: str = ""  # For a write: the id of what it made or changed.
    files: tuple[File, ...] = ()  # Kept for the person to download. They are not filtered.
    personal: Collection[str] = ()  # Values to mask for the model, beyond those in marked fields.
    documents: Collection[UUID] = ()  # The knowledge that it quotes. It closes when one of them does.
    undo: Undo | None = None
    not_done: tuple[str, ...] = ()  # A sentence for each part that a write left undone. Any makes it partly done.
    failure: str = ""  # A write's answer says that it failed. This says so in a sentence, and the answer is kept.


class Preview(BaseModel):
    """What the confirmation card says."""

    action: Wording
    affects: list[Wording]
    reversible: bool
    undo_note: Wording = ""
    before: BaseModel | None = None
    after: BaseModel | None = None
    amount: float | None = None  # For risk rules, as are the recipients.
    recipients: list[str] = []  # Left empty, the mail addresses in the arguments.
    own_values: list[str] = []  # What the tool itself put into `after`, so that it is not marked as from outside.
