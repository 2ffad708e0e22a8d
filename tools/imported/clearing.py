"""Which arguments of an imported write can empty a field, and how its card says so."""

from typing import Any

from common.translation.messages import Message
from tools.gateway.arguments.clearing import CLEARED_BY, cleared_in
from tools.imported.definitions import Definition, Parameter, Place, Schema

ADVICE = "Leave out whatever should stay as it is. An empty text, or null where it is allowed, clears a field."
_UPDATES = ("PATCH", "PUT")


def schema_of_write(definition: Definition, *, is_hand_made: bool) -> Schema:
    # Nothing says which fields of a hand-made endpoint take null, so the system judges.
    all_take_null = "merge-patch" in definition.media_type or (is_hand_made and definition.method in _UPDATES)
    schema = definition.arguments_schema
    stored = [one for one in definition.parameters if _is_stored(one, definition)]
    for one in stored:
        part = schema["properties"][one.name] = _marked(schema["properties"][one.name], all_take_null)
        if one.null_if_absent:
            part |= {CLEARED_BY: list(dict.fromkeys([None, *part[CLEARED_BY]])), "default": None}
        elif one.place == Place.BODY or (one.required and definition.method not in _UPDATES):
            part[CLEARED_BY] = []
    return schema | {"description": ADVICE} if stored else schema


def _is_stored(one: Parameter, definition: Definition) -> bool:
    if definition.method in _UPDATES and not definition.media_type:
        return one.place == Place.QUERY  # Some systems take an update's values there.
    return one.place in (Place.FIELD, Place.BODY)


def _marked(shape: Schema, all_take_null: bool) -> Schema:
    marked = {key: item for key, item in shape.items() if key != "nullable"}
    is_anything = not shape.keys() & {"type", "anyOf", "enum"}
    is_free_text = shape.get("type") == "string" and not (shape.keys() & {"enum", "format"} or shape.get("minLength"))
    marked[CLEARED_BY] = []
    if all_take_null or is_anything or shape.get("nullable"):
        marked[CLEARED_BY].append(None)
    if is_anything or is_free_text:
        marked[CLEARED_BY].append("")
    if "properties" in shape:
        marked["properties"] = {name: _marked(part, all_take_null) for name, part in shape["properties"].items()}
    if "items" in shape:
        marked["items"] = _marked(shape["items"], False)
    return marked


def card_warnings(values: dict[str, Any], schema: Schema) -> list[str]:
    if cleared := cleared_in(values, schema):
        return [
            Message(
                "These fields are sent empty, which clears any value that they have: {fields}.",
                fields=", ".join(cleared),
            )
        ]
    return []
