"""A form for a tool, made from its schema. Objects and lists become groups of fields, so nobody edits JSON."""

import json
import re
from dataclasses import dataclass, field, replace
from datetime import datetime, tzinfo
from typing import Any
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.translation import gettext as _

from agents.models.commands import ToolCommand
from agents.runtime.progress import Progress
from chat.rendering.values import Pairs, choice
from common.translation.sentences import label, translated
from tools.catalogue.registry import Offer
from tools.gateway.arguments.clearing import CLEARED_BY
from tools.gateway.arguments.normalising import Normaliser
from tools.plugin import Recalled, Tool
from tools.plugin.helpers.tables import columns_of
from tools.plugin.inputs import KIND, zone_names
from tools.results import attachments
from tools.results.store import call_behind

LONG_TEXT = 500
TITLES = "x-titles"  # What to show for each choice.
Schema = dict[str, Any]
_INPUT_TYPES = {"date": "date", "date-time": "datetime-local"}
_TYPES = {dict: "object", list: "array", bool: "boolean"}
_ANY_PAIR = {"type": "object", "properties": {"name": {"type": "string"}, "value": {}}}


@dataclass
class Field:
    name: str
    label: str
    schema: Schema
    is_required: bool
    help: str
    kind: str = "text"
    text: str = ""
    original: str = ""  # As JSON. It is sent back if the text is unchanged, so that nothing is lost on the way.
    choices: list[tuple[str, str]] = field(default_factory=list)
    children: list["Field"] = field(default_factory=list)
    blank: "Field | None" = None  # A new row.
    cleared_by: str = ""  # As JSON, if it can be cleared.
    is_cleared: bool = False

    @property
    def default(self) -> str:
        """The choice that applies if none is made."""
        return f"({choice(self.schema['default'])})" if self.schema.get("default") not in (None, "") else ""


@dataclass(frozen=True)
class ActionForm:
    tool: Tool
    fields: list[Field]
    columns: Pairs = field(default_factory=list)  # The columns of the result that the tool works on, with their labels.


def form_for(offer: Offer, progress: Progress) -> ActionForm:
    """A tool's form.

    Long texts are prefilled from the employee's message, and references from the turn's last draft.
    """
    task = progress.task
    words, files = attachments.split(task.message)
    known = {
        "long": "" if task.command else words,
        "result": next((call.reference for call in reversed(progress.calls) if call.effect == "draft"), ""),
        "file": files[0].reference if files else "",
    }
    required = offer.schema.get("required", ())
    values = {
        name: known.get(_kind(schema)) or None
        for name, schema in offer.schema["properties"].items()
        if name in required or _kind(schema) != "long"
    }
    typed = progress.steps[-1].form_values if progress.steps else None
    if isinstance(task.command, ToolCommand) and task.command.tool == offer.tool.name:
        typed = task.command.arguments
    if isinstance(typed, dict):
        values |= Normaliser(ZoneInfo(timezone.get_current_timezone_name())).arguments(typed, offer.schema)
    return replace(filled_form(offer, values), columns=_columns(values, task.user_id))


def _columns(values: dict[str, Any], user_id: int) -> Pairs:
    reference = re.search(r"'(r-[0-9a-f]{10})'", str(values))
    call = call_behind(reference[1], user_id) if reference else None
    rows = Recalled(call.tool, call.envelope["data"] or {}, False).rows if call else []
    return [(name, label(name)) for name in columns_of(rows)]


def filled_form(offer: Offer, values: dict[str, Any]) -> ActionForm:
    return ActionForm(offer.tool, fields_for(offer.schema, values))


def fields_for(schema: Schema, values: dict[str, Any], *, in_order: bool = False) -> list[Field]:
    named = (str(values.get(name)) for name, part in schema["properties"].items() if part.get(KIND) == "time-zone")
    zone = next((ZoneInfo(name) for name in named if name in zone_names()), timezone.get_current_timezone())
    fields = _field("", schema, values, zone, is_required=True).children
    return fields if in_order else sorted(fields, key=lambda one: (not one.is_required, not one.text))


def _field(name: str, schema: Schema, value: Any, zone: tzinfo, *, is_required: bool = False) -> Field:
    if "type" not in schema and type(value) in _TYPES:
        schema = schema | {"type": _TYPES[type(value)]}
    one = Field(name, label(name), schema, is_required, translated(schema.get("description", "")), _kind(schema))
    if value in ([], {}):  # An empty list or object can mean something other than leaving the argument out.
        one.original = json.dumps(value)
    if one.kind == "group":
        given, required = value if isinstance(value, dict) else {}, schema.get("required", ()) if is_required else ()
        parts = schema["properties"] | {key: {} for key in given if name and key not in schema["properties"]}
        one.children = [
            _field(key, part, given.get(key), zone, is_required=key in required) for key, part in parts.items()
        ]
        for child in one.children:
            _offer_clearing(child, given)
    elif one.kind in ("rows", "pairs"):
        each = _ANY_PAIR if one.kind == "pairs" else schema.get("items", {})
        rows = [{"name": key, "value": item} for key, item in value.items()] if isinstance(value, dict) else value
        one.blank = _field("", each, None, zone)
        one.children = [_field("", each, row, zone) for row in (rows if isinstance(rows, list) else [None])]
    else:
        _fill(one, value, zone)
    return one


def _offer_clearing(one: Field, given: dict[str, Any]) -> None:
    """An empty control leaves its argument out, so clearing takes a tick of its own."""
    if ways := one.schema.get(CLEARED_BY):
        one.is_cleared = one.name in given and given[one.name] in ways
        one.cleared_by = json.dumps(given[one.name] if one.is_cleared else ways[-1])
        one.is_required = False
        if one.is_cleared:
            one.original = ""


def _fill(one: Field, value: Any, zone: tzinfo) -> None:
    if value is not None:
        one.text = "\n".join(map(_as_text, value)) if isinstance(value, list) else _as_text(value)
        one.original = json.dumps(value, ensure_ascii=False)
    if one.kind == "date" and one.schema.get("default"):  # A date control shows no placeholder.
        one.help = f"{one.help} {one.default}"
    if one.kind == "choice":
        options = one.schema.get("enum", [True, False])
        one.choices = [
            (_as_text(option), one.schema.get(TITLES, {}).get(option) or choice(option)) for option in options
        ]
    elif one.kind == "datetime-local":
        one.help, one.original = _("In the time zone %s.") % zone, ""
        try:
            one.text = one.text and _local_time(datetime.fromisoformat(one.text), zone)
        except (ValueError, OverflowError):
            one.kind = "text"
    elif one.kind == "date" and not re.fullmatch(r"(\d{4}-\d\d-\d\d)?", one.text):
        one.kind = "text"  # A date control would show nothing for “tomorrow”.
    elif one.kind == "text" and "\n" in one.text:
        one.kind = "long"


def _local_time(at: datetime, zone: tzinfo) -> str:
    return f"{at.astimezone(zone) if at.tzinfo else at:%Y-%m-%dT%H:%M:%S}".removesuffix(":00")


def _as_text(value: Any) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def _kind(schema: Schema) -> str:
    if schema.get("type") == "object":
        return "group" if "properties" in schema else "pairs"
    if schema.get("type") == "array":
        each = schema.get("items", {})
        return (
            "lines"
            if each.get("type") in ("string", "integer", "number") and not each.keys() & {KIND, "enum"}
            else "rows"
        )
    if "enum" in schema or schema.get("type") == "boolean":
        return "choice"
    if schema.get(KIND) == "code":
        return "long"
    if hint := schema.get(KIND) or _INPUT_TYPES.get(schema.get("format", "")):
        return str(hint)
    return "long" if schema.get("maxLength", 0) > LONG_TEXT else "text"
