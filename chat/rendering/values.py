"""JSON values as people read them."""

import re
from contextlib import suppress
from datetime import datetime
from typing import Any

from django.utils import dateformat, timezone
from django.utils.translation import gettext as _

from common.translation.sentences import label, translated
from tools.gateway.arguments.clearing import CLEARED_BY
from tools.plugin import Tool

Pairs = list[tuple[str, str]]
_MOMENT = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d(?::\d\d(?:\.\d{1,6})?)?(?:Z|[+-]\d\d:\d\d)")


def pairs(values: Any, tool: Tool | None = None) -> Pairs:
    named = values.items() if isinstance(values, dict) else ()
    return [(label(name), shown(name, value, tool)) for name, value in named]


def shown(name: str, value: Any, tool: Tool | None) -> str:
    """A tool's own choices and words are put into the reader's language. Data never is."""
    schema = tool.schema["properties"].get(name, {}) if tool else {}
    if CLEARED_BY in schema and value in (None, "", []):
        return _("(cleared)")
    if value in schema.get("enum", ()):
        return choice(value)
    if isinstance(value, list) and "enum" in schema.get("items", ()):
        return ", ".join(map(choice, value))
    return translated(plain(value)) if tool and name in tool.worded else plain(value)


def choice(value: Any) -> str:
    return translated(f"choice: {plain(value)}").removeprefix("choice: ")


def plain(value: Any) -> str:
    match value:
        case None:
            return ""
        case bool():
            return _("Yes") if value else _("No")
        case float():
            return f"{value:,.2f}" if value == round(value, 2) else f"{value:,}"
        case list():
            return ("\n" if any(isinstance(item, dict) for item in value) else ", ").join(map(plain, value))
        case dict():
            return "; ".join(f"{name}: {text}" for name, text in pairs(value))
        case str() if _MOMENT.fullmatch(value):
            with suppress(ValueError, OverflowError):
                at = datetime.fromisoformat(value)
                at = at if at.utcoffset() else timezone.localtime(at)  # UTC is how systems store times.
                return f"{dateformat.format(at, 'D Y-m-d H:i:s' if at.second else 'D Y-m-d H:i')} {at:%Z}"
    return str(value)
