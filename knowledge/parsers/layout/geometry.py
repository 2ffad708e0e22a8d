"""Text placed on a page, in points, with y growing down the page."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from operator import attrgetter

from knowledge.parsers.formatting.strings import CJK, unwrap
from knowledge.parsers.tables.merges import Merge

Box = tuple[float, float, float, float]

# Words further apart than this, in font sizes, belong to different columns or cells.
_PHRASE_GAP = 0.9
_CHINESE_PAIR = re.compile(f"[{CJK}]{{2}}")


@dataclass(slots=True)
class Span:
    """A word, a phrase or, with `cells`, a whole ruled table."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    size: float
    bold: bool = False
    monospaced: bool = False
    cells: list[list[str]] | None = None
    merges: tuple[Merge, ...] = ()
    # For a line from OCR, the size of the usual line in its picture, which says little about other pages.
    usual_size: float = 0

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2

    @property
    def width(self) -> float:
        return self.right - self.left


Row = list[Span]


def turned(box: Box, quarters: int) -> Box:
    """The box after turning the page clockwise."""
    if not quarters:
        return box
    left, top, right, bottom = box
    for _ in range(quarters):
        left, top, right, bottom = -bottom, left, -top, right
    return left, top, right, bottom


def area_of(box: Box) -> float:
    return max(box[2] - box[0], 0) * max(box[3] - box[1], 0)


def intersection(one: Box, other: Box) -> Box:
    return max(one[0], other[0]), max(one[1], other[1]), min(one[2], other[2]), min(one[3], other[3])


def enclosing(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def placed(span: Span, left: float, top: float, scale: float) -> Span:
    """A line of a picture, on the page where that picture has this corner and this many points for a pixel."""
    return replace(
        span,
        left=left + span.left * scale,
        top=top + span.top * scale,
        right=left + span.right * scale,
        bottom=top + span.bottom * scale,
        size=span.size * scale,
        usual_size=span.usual_size * scale,
    )


def rows(spans: Iterable[Span]) -> list[Row]:
    """Spans grouped into printed lines, top to bottom and left to right."""
    found: list[Row] = []
    anchor = None
    for span in sorted(spans, key=lambda span: span.y):
        if anchor and not (span.cells or anchor.cells) and span.y - anchor.y < 0.5 * max(span.size, anchor.size):
            found[-1].append(span)
            anchor = span if span.size > anchor.size else anchor
        else:
            found.append([span])
            anchor = span
    return [sorted(row, key=lambda span: span.left) for row in found]


def phrases(words: Iterable[Span]) -> list[Span]:
    """Joins each word to the one written before it, if it stands next to it."""
    groups: list[Row] = []
    last = None
    for word in words:
        size = last.size if last and last.size > word.size else word.size
        if (
            last
            and -0.6 * size < word.left - last.right < _PHRASE_GAP * size
            and abs(word.top + word.bottom - last.top - last.bottom) < 1.2 * size
        ):
            groups[-1].append(word)
        else:
            groups.append([word])
        last = word
    return [merged(group) for group in groups]


def merged(row: Row) -> Span:
    """One span for a line's spans."""
    if len(row) == 1:
        return row[0]
    main = max(row, key=lambda span: span.right - span.left)
    return Span(
        row[0].text + "".join([_space(before, after) + after.text for before, after in pairwise(row)]),
        row[0].left,
        main.top,
        max(map(attrgetter("right"), row)),
        main.bottom,
        main.size,
        all(span.bold for span in row),
        all(span.monospaced for span in row),
        usual_size=main.usual_size,
    )


def _space(before: Span, after: Span) -> str:
    gap = (after.left - before.right) / after.size
    # Justified or letter-spaced Chinese reaches us in pieces.
    is_chinese = not after.text.isascii() and _CHINESE_PAIR.fullmatch(before.text[-1] + after.text[0])
    if is_chinese and (gap < 0.4 or len(before.text) == len(after.text) == 1):
        return ""
    return "" if gap < 0.15 and after.text[0] in ",.;:)]}/" else " "


def text_of(spans: Sequence[Span]) -> str:
    if len(spans) == 1:
        return spans[0].text
    return unwrap(merged(row).text for row in rows(spans))
