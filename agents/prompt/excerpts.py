"""Parts of a masked text. None ends inside a placeholder, or inside the line that names an attachment."""

import re
from collections.abc import Callable

from privacy.placeholders import PLACEHOLDER
from tools.results.attachments import REFERENCE

LONGEST_LINE = 1000
# The page gives each file a line of its own. A client of the API may name one anywhere.
_OWN_LINE = rf"^\[.{{1,{LONGEST_LINE}}}, {REFERENCE.pattern}\]$"
_IN_A_LINE = rf"\[[^\[\]\n]{{1,255}}, {REFERENCE.pattern}\]"
_FILE = re.compile("|".join([_OWN_LINE, _IN_A_LINE, REFERENCE.pattern]), re.M)


def files_named_in(text: str) -> list[str]:
    return list(dict.fromkeys(_FILE.findall(text)))


def excerpt(text: str, room: int, note_on_gap: Callable[[int, int], str]) -> str:
    """The text's start and end, in about `room` bytes, with the files that its middle names.

    `note_on_gap` is given the first and the last character that is left out, counted from one.
    """
    if len(text.encode()) <= room:
        return text
    room -= len("\n".join(["", note_on_gap(len(text), len(text)), *files_named_in(text), ""]).encode())
    half = max(room // 2, 0)
    start = _edge_before(text, _characters_in(text, half))
    _, end = _edges_around(text, len(text) - _characters_in(text[::-1], half))
    return "\n".join([text[:start], note_on_gap(start + 1, end), *files_named_in(text[start:end]), text[end:]])


def page_at(text: str, start: int, room: int) -> tuple[int, int]:
    """Where a page of about `room` bytes starts and ends."""
    start = _edge_before(text, start)
    end = start + _characters_in(text[start:], room)
    if (edge := _edge_before(text, end)) > start:
        return start, edge
    return start, end


def _characters_in(text: str, room: int) -> int:
    return len(text.encode()[:room].decode(errors="ignore"))


def _edge_before(text: str, place: int) -> int:
    return _edges_around(text, place)[0]


def _edges_around(text: str, place: int) -> tuple[int, int]:
    """The nearest places, before and after, where the text may be cut."""
    before = after = place
    for unbroken in (PLACEHOLDER, _FILE):
        for found in unbroken.finditer(text, max(place - LONGEST_LINE, 0), place + LONGEST_LINE):
            if found.start() < place < found.end():
                before, after = min(before, found.start()), max(after, found.end())
    return before, after
