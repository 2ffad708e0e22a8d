"""A grant is one right that something was read with. What was read stays open only while all its grants last."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db import models


@dataclass(frozen=True)
class LabelGrant:
    name: str


@dataclass(frozen=True)
class Rows:
    kind: str  # "all", "region", "department" or "owner".
    name: str = ""


@dataclass(frozen=True)
class DataGrant:
    """Some rows of a domain, such as `sales`. With an `access`, a sensitive field of them, such as `sales.cost`."""

    subject: str
    rows: Rows
    access: str = ""


@dataclass(frozen=True)
class DocumentGrant:
    id: str


@dataclass(frozen=True)
class ConnectionGrant:
    name: str


@dataclass(frozen=True)
class Seen:
    """The call did not use this grant, but the model had read data under it and may have put that in the call."""

    grant: "Grant"


@dataclass(frozen=True)
class Deleted:
    """Nobody holds it. It closes the results of a conversation that its owner has deleted."""


Grant = LabelGrant | DataGrant | DocumentGrant | ConnectionGrant | Seen | Deleted
Grants = frozenset[Grant]
ALL_ROWS = Rows("all")
_DATA = re.compile(
    r"(?:(?P<field>[^|]+\..+?) (?P<access>show|mask)|(?P<domain>[^|]+))"
    r"\|(?:all|(?P<kind>region|department|owner) (?P<name>.*))",
    re.S,
)


def encode(grant: Grant) -> str:
    match grant:
        case LabelGrant(name):
            return name
        case DataGrant(subject, rows, access):
            what = f"{subject} {access}" if access else subject
            return f"{what}|all" if rows == ALL_ROWS else f"{what}|{rows.kind} {rows.name}"
        case DocumentGrant(id):
            return f"document:{id}"
        case ConnectionGrant(name):
            return f"connection:{name}"
        case Seen(inner):
            return f"seen:{encode(inner)}"
        case Deleted():
            return "(deleted)"


def decode(text: str) -> Grant:
    match text.partition(":"):
        case "document", ":", id:
            return DocumentGrant(id)
        case "connection", ":", name:
            return ConnectionGrant(name)
        case "seen", ":", inner:
            return Seen(decode(inner))
    if data := _DATA.fullmatch(text):
        rows = Rows(data["kind"], data["name"]) if data["kind"] else ALL_ROWS
        return DataGrant(data["field"] or data["domain"], rows, data["access"] or "")
    return Deleted() if text == "(deleted)" else LabelGrant(text)


class GrantsField(models.JSONField[Grants, Grants]):
    """A set of grants, stored as a JSON list of texts."""

    def __init__(self, **options: Any) -> None:
        options["default"] = frozenset
        super().__init__(**options)

    def get_prep_value(self, value: Any) -> list[str]:
        return sorted(map(encode, value))

    def from_db_value(self, value: Any, expression: Any, connection: Any) -> Any:
        texts = super().from_db_value(value, expression, connection)
        return None if texts is None else frozenset(map(decode, texts))

    def deconstruct(self) -> tuple[str, str, Sequence[Any], dict[str, Any]]:
        """Migrations see the plain list, so that none depends on the classes above."""
        name, _, args, options = super().deconstruct()
        return name, "django.db.models.JSONField", args, options | {"default": list}
