"""Remembers the last few files that were parsed, so that paging is quick."""

import hashlib
from collections import OrderedDict
from threading import Lock

from tools.builtin.documents.parsing import parse_isolated
from tools.builtin.documents.passages import MAX_CHARACTERS, Split, split
from tools.plugin import File

KEPT_FILES, KEPT_BYTES = 64, 4 * MAX_CHARACTERS
_kept: OrderedDict[tuple[bytes, str], tuple[Split, int]] = OrderedDict()
_lock = Lock()


def split_once(file: File) -> Split:
    key = (hashlib.sha256(file.content).digest(), file.name)
    with _lock:
        if key in _kept:
            _kept.move_to_end(key)
            return _kept[key][0]
    made = parse_isolated(split, file.content, file.name)
    with _lock:
        _kept[key] = (made, sum(passage.size for passage in made.passages))
        while len(_kept) > KEPT_FILES or sum(size for _, size in _kept.values()) > KEPT_BYTES:
            _kept.popitem(last=False)
    return made
