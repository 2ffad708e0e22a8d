"""Parses attached files in a child process, so that a bad file cannot harm the worker."""

from collections.abc import Callable
from typing import Any, TypeVar

from knowledge.parsers import Unreadable
from tools.plugin import ToolError
from tools.plugin.helpers.isolation import Slots, isolated

T = TypeVar("T")
PARSE_SECONDS = 180
_PARSERS = Slots(2)


def parse_isolated(
    reader: Callable[..., T], *arguments: Any, slots: Slots = _PARSERS, seconds: int = PARSE_SECONDS
) -> T:
    try:
        return isolated(reader, *arguments, slots=slots, seconds=seconds)
    except Unreadable as error:
        raise ToolError.argument(str(error), "Another file is needed.") from None
