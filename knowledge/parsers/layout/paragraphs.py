"""Joins a column's lines into paragraphs."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from knowledge.parsers.layout.aligned_tables import LIST_MARKER
from knowledge.parsers.layout.geometry import Span
from knowledge.parsers.strings import CJK

Paragraph = list[Span]

ITEM_START = re.compile(
    rf"(?:{LIST_MARKER.pattern})\s|[•●■◆]|\d{{1,2}}[、．]|（\d{{1,2}}）|（?[一二三四五六七八九十]+[、）]"
    r"|第[一二三四五六七八九十百零\d]+[章节条]\s"
)
SENTENCE_END = re.compile(r"[.!?:;。！？：；][\"”’)）]?$")
_FIRST_WORD = re.compile(rf"[{CJK}]{{1,2}}|[^\s{CJK}]*")


def paragraphs(lines: list[Span]) -> Iterator[Paragraph]:
    """A table is a paragraph of its own."""
    spacing = _usual_spacing(lines)
    start = 0
    for index in range(1, len(lines)):
        edge = max(
            line.right for line in lines[max(start, index - 3) : index + 4] if not line.cells or line is lines[index]
        )
        if _starts_paragraph(lines[index], lines[index - 1], index - 1 == start, spacing, edge):
            yield lines[start:index]
            start = index
    if lines:
        yield lines[start:]


def _usual_spacing(lines: list[Span]) -> float:
    """The distance between the lines of a paragraph, in font sizes."""
    steps = Counter(
        round((below.y - above.y) / above.size, 1)
        for above, below in pairwise(lines)
        if above.width > 10 * above.size and not above.cells and not SENTENCE_END.search(above.text)
    )
    return min(max(steps, key=lambda step: (steps[step], -step), default=1.4), 2.4)


def _starts_paragraph(line: Span, above: Span, above_is_first: bool, spacing: float, edge: float) -> bool:
    size = above.size
    if line.cells or above.cells or abs(line.size - size) > 0.12 * size:
        return True
    if line.y - above.y > (max(spacing, 1.2) + 0.25) * size:
        return True
    if line.monospaced and above.monospaced and _is_short(above, line, edge):
        return False
    ended = SENTENCE_END.search(above.text) is not None
    short = _is_short(above, line, edge)
    if ITEM_START.match(line.text) and (ended or short or not line.text[0].isalnum() or line.left < above.left - 1):
        return True
    if line.bold != above.bold and (ended or short or above_is_first):
        return not line.text[0].islower()
    if abs(line.x - above.x) < size and abs(line.left - above.left) > size:
        return ended or not (line.bold or size > 13)  # Centred lines: a long title wraps at will.
    indented = line.left - above.left > 0.7 * size and not (above_is_first and ITEM_START.match(above.text))
    return (short and (ended or not line.text[0].islower())) or (indented and ended)


def _is_short(line: Span, following: Span, edge: float) -> bool:
    """Whether the next line's first word would have fitted on this one."""
    word = _FIRST_WORD.match(following.text)
    needed = following.width * len(word[0] if word else "") / len(following.text)
    return line.width < 7 * line.size or edge - line.right > needed + 1.5 * line.size
