"""Arguments that empty a field. Everywhere else, null and an empty text only mean that an argument is left out."""

from typing import Any

CLEARED_BY = "x-cleared-by"  # On each field that a write stores: which of null and the empty text it takes.
Schema = dict[str, Any]


def clearing_value(value: Any, schema: Schema) -> list[Any]:
    """The one value to send if `value` clears this field, or else an empty list."""
    ways = schema.get(CLEARED_BY, ())
    word = value.strip().casefold() if isinstance(value, str) else None
    if word in schema.get("enum", ()):
        return []
    if "" in ways and word is not None:
        return [] if word else [""]
    return [None] if None in ways and (value is None or word in ("", "null")) else []


def cleared_in(values: dict[str, Any], schema: Schema) -> list[str]:
    """The paths of the fields that these values would empty."""
    found = []
    for name, part in schema["properties"].items():
        if CLEARED_BY in part and (name in values or "default" in part):
            found += _empty_within(values.get(name), name)
    return found


def _empty_within(value: Any, path: str) -> list[str]:
    if isinstance(value, dict) and value:
        return [found for name, item in value.items() for found in _empty_within(item, f"{path}.{name}")]
    return [path] if value in (None, "", [], {}) else []
