"""A form for a tool, made from its schema."""

import json
import re
from dataclasses import dataclass
from typing import Any

from agents.progress import Progress
from chat.values import label
from tools.plugin import Tool
from tools.plugin.inputs import KIND
from tools.registry import Offer

LONG_TEXT = 500


@dataclass(frozen=True)
class FormField:
    name: str
    label: str
    schema: dict[str, Any]
    required: bool
    kind: str
    choices: list[Any]
    value: str


@dataclass(frozen=True)
class ActionForm:
    tool: Tool
    fields: list[FormField]


def form_for(offer: Offer, progress: Progress) -> ActionForm:
    """The employee's own message is the first draft of a long text, and the turn's last result that of a reference."""
    task = progress.task
    known = {
        "long": "" if task.command else task.message,
        "result": next((call.reference for call in reversed(progress.calls) if call.effect == "draft"), ""),
        "file": next(iter(re.findall(r"f-[0-9a-f]{10}", task.message)), ""),
    }
    return filled_form(offer, {name: known.get(_kind(schema)) for name, schema in offer.schema["properties"].items()})


def filled_form(offer: Offer, values: dict[str, Any]) -> ActionForm:
    fields = []
    for name, schema in offer.schema["properties"].items():
        kind, value = _kind(schema), values.get(name)
        if kind == "datetime-local" and value:  # That control would drop the offset.
            kind = "text"
        text = _as_text(value, kind)
        kind = "long" if kind == "text" and "\n" in text else kind
        choices = ["yes", "no"] if schema.get("type") == "boolean" else list(map(str, schema.get("enum", [])))
        required = name in offer.schema.get("required", ())
        fields.append(FormField(name, label(name), schema, required, kind, choices, text))
    return ActionForm(offer.tool, fields)


def _as_text(value: Any, kind: str) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case list() if kind == "lines":
            return "\n".join(map(str, value))
        case list() | dict():
            return json.dumps(value, ensure_ascii=False)
    return str(value)


def _kind(schema: dict[str, Any]) -> str:
    if schema.get("type") in ("array", "object"):
        return "lines" if schema.get("items", {}).get("type") in ("string", "integer", "number") else "json"
    if hint := schema.get(KIND) or {"date": "date", "date-time": "datetime-local"}.get(schema.get("format", "")):
        return str(hint)
    return "long" if schema.get("maxLength", 0) > LONG_TEXT else "text"
