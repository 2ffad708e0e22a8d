"""A form for a tool, made from its schema."""

from dataclasses import dataclass
from typing import Any

from tools.plugin import Tool
from tools.registry import Offer

LONG_TEXT = 500


@dataclass(frozen=True)
class FormField:
    name: str
    label: str
    schema: dict[str, Any]
    required: bool
    is_long: bool
    is_json: bool
    choices: list[Any]
    value: str


@dataclass(frozen=True)
class ActionForm:
    tool: Tool
    fields: list[FormField]


def form_for(offer: Offer, message: str) -> ActionForm:
    """The employee's own message is the first draft of any long text."""
    fields = []
    for name, schema in offer.schema["properties"].items():
        is_long = schema.get("maxLength", 0) > LONG_TEXT
        fields.append(
            FormField(
                name=name,
                label=name.replace("_", " ").capitalize(),
                schema=schema,
                required=name in offer.schema.get("required", ()),
                is_long=is_long,
                is_json=schema.get("type") in ("array", "object"),
                choices=["yes", "no"] if schema.get("type") == "boolean" else schema.get("enum", []),
                value=message if is_long else "",
            )
        )
    return ActionForm(offer.tool, fields)
