"""Makes an untyped answer into data whose keys the gateway can filter."""

import re
from typing import Any

from pydantic_core import from_json

from common.translation.messages import Message
from tools.plugin import Mark, Marks

MAX_NESTING = 50
WITHHELD = Message("(Withheld: this text is not JSON, so its restricted fields cannot be taken out.)")


def parsed(text: str) -> Any:
    """A JSON object or list, whatever type it was sent as. Anything else stays text."""
    start = text.lstrip("\ufeff \t\r\n")
    try:
        value = from_json(start) if start[:1] in ("{", "[", '"') else text
    except ValueError:
        return text
    return parsed(value) if isinstance(value, str) and value is not text else value


def data_of(parts: list[Any], marks: Marks | None) -> dict[str, Any]:
    """`parts` is one value or text, or each text of an MCP answer."""
    parts = [parsed(part) if isinstance(part, str) else part for part in parts if part not in (None, "")]
    if marks and any(marks.keys.values()):
        names = "|".join(map(re.escape, marks.keys.get(Mark.SENSITIVE, ()))) or "(?!)"
        sensitive_key = re.compile(rf"""(?<![a-z0-9])(?:{names})\\*["']?\s*[:=>：]""", re.IGNORECASE)
        parts = [WITHHELD if isinstance(part, str) else _unpacked(part, sensitive_key, MAX_NESTING) for part in parts]
    if all(isinstance(part, str) for part in parts):
        return {"text": "\n".join(parts)} if parts else {}
    value = parts[0] if len(parts) == 1 else parts
    return value if isinstance(value, dict) else {"items" if isinstance(value, list) else "value": value}


def _unpacked(value: Any, sensitive_key: re.Pattern[str], depth: int) -> Any:
    """Unpacks JSON that travels inside a text."""
    if isinstance(value, str) and isinstance(inner := parsed(value), dict | list):
        value = inner
    if not depth or (isinstance(value, str) and sensitive_key.search(value)):
        return WITHHELD
    if isinstance(value, dict):
        return {key: _unpacked(item, sensitive_key, depth - 1) for key, item in value.items()}
    return [_unpacked(item, sensitive_key, depth - 1) for item in value] if isinstance(value, list) else value
