"""Normalises and validates what a model, a form or a slash command passes to a tool."""

import json
from typing import Any

from pydantic import ValidationError

from audit.identifiers import map_strings
from audit.redaction import storable
from tools.plugin import Arguments, Tool, ToolError

MAX_ARGUMENT_BYTES = 64 * 1024
MAX_NESTING = 20


def read_arguments(raw: Any) -> dict[str, Any] | str:
    """A storable object or, where `raw` is not one, the start of its text."""
    text = raw if isinstance(raw, str) else json.dumps({} if raw is None else raw, ensure_ascii=False)
    try:
        parsed = json.loads(text.strip() or "{}") if len(text) <= MAX_ARGUMENT_BYTES else None
        if isinstance(parsed, dict) and _nests_within(parsed, MAX_NESTING):
            json.dumps(parsed, allow_nan=False)
            return dict(map_strings(parsed, storable))
    except (ValueError, RecursionError):
        pass
    return storable(text[:200])


def _nests_within(value: Any, depth: int) -> bool:
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return depth > 0 and all(_nests_within(item, depth - 1) for item in items)


def normalise(tool: Tool, arguments: dict[str, Any] | str) -> dict[str, Any]:
    """Only changes that cannot alter the meaning: empty values go, and a choice may come in any case."""
    if isinstance(arguments, str):
        raise _invalid(f"They must be one JSON object of at most {MAX_ARGUMENT_BYTES // 1024} KB.")
    tidy = {}
    for name, value in arguments.items():
        if isinstance(value, str):
            choices = tool.schema["properties"].get(name, {}).get("enum", [])
            value = next((one for one in choices if str(one).casefold() == value.strip().casefold()), value.strip())
        if value not in (None, ""):
            tidy[name] = value
    return tidy


def validate(tool: Tool, arguments: dict[str, Any]) -> Arguments:
    try:
        return tool.input.model_validate(arguments)
    except ValidationError as error:
        known = ", ".join(tool.input.model_fields) or "none"
        problems = [
            f"{'.'.join(map(str, one['loc']))[:80]}: "
            + (
                f"there is no such argument (the arguments are: {known})"
                if one["type"] == "extra_forbidden"
                else one["msg"]
            )
            for one in error.errors()[:10]
        ]
        raise _invalid("; ".join(problems) + ".") from None


def _invalid(problem: str) -> ToolError:
    return ToolError(
        "invalid_arguments", f"The arguments are not valid. {problem}", way_forward="Correct them and try again."
    )
