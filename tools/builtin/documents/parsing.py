"""Parses attached files away from the worker, and remembers the last few so that paging is quick."""

import hashlib
from collections import OrderedDict
from collections.abc import Callable
from threading import Lock
from typing import Any, TypeVar

from knowledge.parsers import Unreadable
from tools.builtin.documents.passages import MOST_CHARACTERS, Split, split
from tools.plugin import File, ToolError
from tools.plugin.isolation import Slots, isolated

T = TypeVar("T")
PARSE_SECONDS = 180
KEPT_FILES, KEPT_BYTES = 64, 4 * MOST_CHARACTERS
_PARSERS = Slots(2)
_kept: OrderedDict[tuple[bytes, str], tuple[Split, int]] = OrderedDict()
_lock = Lock()


def read_apart(reader: Callable[..., T], *arguments: Any, slots: Slots = _PARSERS, seconds: int = PARSE_SECONDS) -> T:
    try:
        return isolated(reader, *arguments, slots=slots, seconds=seconds)
    except Unreadable as error:
        raise ToolError.argument(str(error), "Another file is needed.") from None


def split_once(file: File) -> Split:
    key = (hashlib.sha256(file.content).digest(), file.name)
    with _lock:
        if key in _kept:
            _kept.move_to_end(key)
            return _kept[key][0]
    made = read_apart(split, file.content, file.name)
    with _lock:
        _kept[key] = (made, sum(passage.size for passage in made.passages))
        while len(_kept) > KEPT_FILES or sum(size for _, size in _kept.values()) > KEPT_BYTES:
            _kept.popitem(last=False)
    return made
