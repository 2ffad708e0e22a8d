"""Read content cannot send data out: says when an argument that leaves the company needs a card."""

import re
from dataclasses import dataclass
from typing import Any

from tools.models import Call
from tools.plugin import Tool
from tools.plugin.inputs import KIND
from tools.registry import tool_named

_URL = re.compile(r"https?://[^\s<>\"'`\[\]，。；、）]+")


@dataclass(frozen=True)
class History:
    """A conversation so far."""

    said: list[Any]  # The person's own messages, and what they put into forms.
    calls: list[Call]


def needs_card(tool: Tool, arguments: dict[str, Any], history: History) -> bool:
    value = str(arguments.get(tool.sends_out, ""))
    if tool.schema["properties"][tool.sends_out].get(KIND) == "url":
        return value not in given_urls(history)
    is_verbatim = any(value.casefold() in text.casefold() for text in _strings(history.said))
    return not is_verbatim and any(map(_read_private_data, history.calls))


def given_urls(history: History) -> set[str]:
    """Addresses that the model cannot have shaped."""
    given, shaped = _urls(history.said), set[str]()
    for call in history.calls:
        shaped |= _urls(call.arguments)
        tool = tool_named(call.tool)
        if tool and tool.effect == "read" and not tool.shaped:
            given |= _urls([call.envelope.get("data"), call.envelope.get("evidence")]) - shaped
    return given


def _read_private_data(call: Call) -> bool:
    tool = tool_named(call.tool)
    return call.status == Call.Status.SUCCEEDED and not (tool and tool.public)


def _strings(value: Any) -> list[str]:
    if isinstance(value, dict | list):
        return [text for item in (value.values() if isinstance(value, dict) else value) for text in _strings(item)]
    return [value] if isinstance(value, str) else []


def _urls(value: Any) -> set[str]:
    found = (url for text in _strings(value) for url in _URL.findall(text))
    return {spelling for url in found for spelling in (url, url.rstrip(".,;:!?"), url.rstrip(".,;:!?)"))}
