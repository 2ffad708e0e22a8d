"""Read content cannot send data out: says when an argument that leaves the company needs a card."""

import re
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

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
    given, written = _urls(history.said), ""
    for call in history.calls:
        written += unquote(" ".join(_strings(call.arguments))).casefold() + " "
        tool = tool_named(call.tool)
        if tool and tool.effect == "read" and not tool.shaped:
            for url in _urls([call.envelope.get("data"), call.envelope.get("evidence")]):
                # A system may echo an argument, and tidy it on the way.
                if unquote(url.partition("://")[2]).casefold().rstrip("/.,;:!?)") not in written:
                    given.add(url)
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
