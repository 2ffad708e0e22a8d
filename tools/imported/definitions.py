"""What a call takes and where it goes, in one form for an endpoint, an OpenAPI operation and an MCP tool."""

import re
from collections.abc import Container
from itertools import count
from typing import Any

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from pydantic import BaseModel

from common.text import storable
from common.translation.messages import MessageError
from permissions.directory.names import start_of

Schema = dict[str, Any]
JSON, FORM = "application/json", "application/x-www-form-urlencoded"
MAX_NAME = 64
PLACEHOLDER = re.compile(r"\{([^{}/]+)\}")
_PATH = re.compile(r"(?!.*/(?:\.|%2e){1,2}(?:/|$))(?!//)/[^\s?#\\{}\x00-\x1f\x7f]*", re.IGNORECASE)
_SIGNS_IN = r"(x-)?(api-?(key|token)|(access|auth|private|session)-?token|token|client-secret|sudo)|-method"
_RESERVED_HEADERS = (
    r"authorization|cookie|host|connection|expect|upgrade|te|transfer-encoding|accept(-encoding)?|idempotency-key"
    r"|forwarded|(content|proxy|impersonate|x-forwarded|x-original|x-rewrite|x-real|x-http-method|x-method)(-.*)?"
    r"|(x-)?(remote|auth|webauth)-.*"
)


class Unsupported(MessageError):
    """Says, to an administrator, why something cannot be imported."""


class Place(TextChoices):
    PATH = "path", _("Path")
    QUERY = "query", pgettext_lazy("admin", "Query")
    HEADER = "header", _("Header")
    FIELD = "field", _("Field of the body")
    BODY = "body", _("Whole body")


class Parameter(BaseModel):
    name: str  # As the model writes it.
    sent_as: str
    place: Place
    shape: Schema
    description: str = ""
    required: bool = False
    null_if_absent: bool = False  # The system requires it, and takes null.
    style: str = "form"  # OpenAPI's, or `tabDelimited`, or `json`.
    explode: bool = True


class Definition(BaseModel):
    key: str  # Finds it again: `GET /pets`, or the MCP tool's name.
    name: str = ""
    title: str = ""
    description: str = ""
    remark: str = ""  # Shown in the list only.
    method: str = ""
    path: str = ""
    media_type: str = ""  # Empty where there is no body.
    parameters: list[Parameter] = []
    refusal: str = ""

    @property
    def arguments_schema(self) -> Schema:
        properties = {
            one.name: one.shape | ({"description": one.description} if one.description else {})
            for one in self.parameters
        }
        return {"properties": properties, "required": [one.name for one in self.parameters if one.required]}

    def fields_of(self, values: dict[str, Any]) -> dict[str, Any]:
        fields = (one for one in self.parameters if one.place == Place.FIELD)
        return {one.sent_as: values.get(one.name) for one in fields if one.name in values or one.null_if_absent}


def is_plain_path(path: str) -> bool:
    return len(path) <= 500 and bool(_PATH.fullmatch(PLACEHOLDER.sub("x", path)))


def is_reserved(name: str, place: str) -> bool:
    """Whether this name could set credentials, act as someone else, or steer the request."""
    plain = name.lower().replace("_", "-")
    if place == Place.HEADER:
        return bool(re.fullmatch(f"{_SIGNS_IN}|{_RESERVED_HEADERS}", plain)) or not re.fullmatch("[a-z0-9.-]+", plain)
    return bool(re.fullmatch(_SIGNS_IN, plain)) if place == Place.QUERY else name == "_method"


def snake_case(text: str) -> str:
    return "_".join(re.findall("[a-z0-9]+", re.sub("(?<=[a-z0-9])(?=[A-Z])", " ", text).lower()))


def free_name(wanted: str, taken: Container[str]) -> str:
    numbered = (f"{wanted[: MAX_NAME - 5]}_{number}" for number in count(2))
    return wanted[:MAX_NAME] if wanted[:MAX_NAME] not in taken else next(one for one in numbered if one not in taken)


def with_unique_names(parameters: list[Parameter]) -> list[Parameter]:
    """The first parameter with a name keeps it. A later one gets its place as a prefix, as in `body_id`."""
    named: dict[str, Parameter] = {}
    for one in parameters:
        name = re.sub("[^A-Za-z0-9_]+", "_", one.sent_as).strip("_") or "value"
        name = free_name(
            f"{'body' if one.place == Place.FIELD else one.place}_{name}" if name in named else name, named
        )
        named[name] = one.model_copy(update={"name": name})
    return list(named.values())


def one_line(text: Any, length: int) -> str:
    line = " ".join(storable(start_of(text, length * 4)).split()) if isinstance(text, str) else ""
    return line if len(line) <= length else f"{start_of(line, length - 1)}…"
