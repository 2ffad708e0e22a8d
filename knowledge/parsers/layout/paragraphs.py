"""Joins a column's lines into paragraphs."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from knowledge.parsers.formatting.strings import CJK
from knowledge.parsers.layout.aligned_tables import LIST_MARKER, TICKS
from knowledge.parsers.layout.geometry import Span

Paragraph = list[Span]

ITEM_START = re.compile(
    rf"(?:{LIST_MARKER.pattern})\s|[•●■◆{TICKS}]|\d{{1,2}}[、．]|（\d{{1,2}}）|（?[一二三四五六七八九十]+[、）]"
    r"|第[一二三四五六七八九十百零\d]+[章节条]\s"
)
SENTENCE_END = re.compile(r"[.!?:;。！？：；][\"”’)）]?$")
_TICK_BOX = re.compile("[☐☑☒]")
_DISPLAY_SIZE = 13
_FIRST_WORD = re.compile(rf"[{CJK}]{{1,2}}|[^\s{CJK}]*")


def paragraphs(lines: list[Span]) -> Iterator[Paragraph]:
    """A table is a paragraph of its own."""
    spacing = _usual_spacing(lines)
    current: Paragraph = []
    for index, line in enumerate(lines):
        nearby = [*current[-3:], *lines[index : index + 4]]
        edge = max((other.right for other in nearby if not other.cells), default=0)
        if current and _starts_paragraph(line, current, spacing, edge):
            yield current
            current = []
        current.append(line)
    if current:
        yield current


def _usual_spacing(lines: list[Span]) -> float:
    """The distance between the lines of a paragraph, in font sizes."""
    steps = Counter(
        round((below.y - above.y) / above.size, 1)
        for above, below in pairwise(lines)
        if above.width > 10 * above.size and not above.cells and not SENTENCE_END.search(above.text)
    )
    return min(max(steps, key=lambda step: (steps[step], -step), default=1.4), 2.4)


def _starts_paragraph(line: Span, current: Paragraph, spacing: float, edge: float) -> bool:
    above = current[-1]
    size = above.size
    if line.cells or above.cells or abs(line.size - size) > 0.12 * size:
        return True
    if line.y - above.y > (max(spacing, 1.2) + 0.25) * size:
        return True
    if line.monospaced and above.monospaced:
        return False
    ended = SENTENCE_END.search(above.text) is not None
    short = _is_short(above, line, edge)
    in_item = ITEM_START.match(current[0].text) is not None
    if ITEM_START.match(line.text) and (ended or short or in_item or _is_bulleted(line)):
        return True
    if _TICK_BOX.search(above.text) and line.text[0].isupper() and not in_item:
        return True
    if line.text[0].islower() and above.text.endswith("-"):
        return False
    if line.bold != above.bold and size < _DISPLAY_SIZE and (ended or short or len(current) == 1):
        return not line.text[0].islower()
    if abs(line.x - above.x) < size / 4 < abs(line.left - above.left):
        return ended or size < _DISPLAY_SIZE  # Centred: a title wraps at will, an address by its parts.
    indented = line.left - above.left > 0.7 * size and not (in_item and len(current) == 1)
    return (short and (ended or not line.text[0].islower())) or (indented and ended)


def _is_bulleted(line: Span) -> bool:
    """A dash, a dot or "(2)" may also begin a wrapped line of prose."""
    return line.text[0] not in "-–·*(（" and not line.text[0].isalnum()


def _is_short(line: Span, following: Span, edge: float) -> bool:
    """Whether the next line's first word would have fitted on this one."""
    word = _FIRST_WORD.match(following.text)
    needed = following.width * len(word[0] if word else "") / len(following.text)
    return line.width < 7 * line.size or edge - line.right > needed + 1.5 * line.size
