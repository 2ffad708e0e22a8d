"""Puts a page's phrases in reading order, column by column."""

from collections import Counter
from functools import partial
from itertools import groupby

from knowledge.parsers.layout.geometry import Row, Span, rows

Column = list[Row]

# In font sizes. A line of prose is at least this long; most table cells are shorter.
_PROSE_WIDTH = 10
_GUTTER_CANDIDATES = 4
_MAX_DEPTH = 5


def columns(spans: list[Span], depth: int = 0) -> list[Column]:
    """Stretches of lines to read in turn. Lines that cross a gutter, like a title, part the columns around them."""
    lines = rows(spans)
    for gutter in _gutters(spans) if depth < _MAX_DEPTH else []:
        parts: list[list[Span]] = [[]]
        for crosses, group in groupby(lines, key=partial(_crosses, gutter)):
            stretch = [span for row in group for span in row]
            left, right = [s for s in stretch if s.right <= gutter], [s for s in stretch if s.right > gutter]
            if not crosses and _are_prose_columns(left, right):
                parts += [left, right, []]
            else:
                parts[-1] += stretch
        if len(parts) > 1:
            return [column for part in parts if part for column in columns(part, depth + 1)]
    return [lines] if lines else []


def _crosses(gutter: float, row: Row) -> bool:
    return any(span.left < gutter < span.right for span in row)


def _is_prose(span: Span) -> bool:
    return span.width >= _PROSE_WIDTH * span.size


def _gutters(spans: list[Span]) -> list[float]:
    """Just left of where several lines of prose begin, with other prose further left."""
    prose = [span for span in spans if _is_prose(span)]
    first_end = min((span.right for span in prose), default=0)
    starts = Counter(round(span.left) for span in prose if span.left > first_end)
    return [start - 4 for start, count in starts.most_common(_GUTTER_CANDIDATES) if count > 1]


def _are_prose_columns(left: list[Span], right: list[Span]) -> bool:
    """A column's lines run on to its edge, where a table's cells end anywhere."""
    prose = [span for span in left if _is_prose(span)]
    edge = max((span.right for span in prose), default=0)
    full = sum(edge - span.right < 0.2 * span.width for span in prose)
    return full >= max(3, len(prose) / 2) and _is_mostly_prose(left) and _is_mostly_prose(right)


def _is_mostly_prose(spans: list[Span]) -> bool:
    lines = rows(spans)
    prose = sum(all(_is_prose(span) or len(span.text) < 4 for span in row) and _is_prose(row[-1]) for row in lines)
    return prose >= max(2, 0.4 * len(lines))
