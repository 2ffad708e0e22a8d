"""Tables that have no lines between their cells, only alignment."""

import re
from bisect import bisect
from collections.abc import Iterator

from knowledge.parsers.layout.geometry import Row, Span, merged, text_of

BULLETS = "•◦▪■●○‣·∙◆◇➢❖⬝⧫⮚*–\ue000-\uf8ff-"
# These begin a list's items too, but each says something.
TICKS = "□☐☑☒✓✔✗✘"
LIST_MARKER = re.compile(
    rf"[{TICKS}{BULLETS}]|[(（]?(?:\d{{1,2}}|[a-z]|[ivx]{{2,4}})[.)）]|\d{{1,2}}(?:\.\d{{1,2}})+\.?"
)

# In font sizes.
_MAX_ROW_GAP = 2.5

Interval = tuple[float, float]


def lines_and_tables(column: list[Row]) -> Iterator[Span]:
    """One span for each line of text, and one with `cells` for each table."""
    start = 0
    while start < len(column):
        end, bands = _table_from(column, start)
        found = column[start:end]
        if sum(map(_has_cells, found)) >= (2 if len(bands) > 2 else 3):
            first = found[0][0]
            cells = _cells(found, bands)
            yield Span("", bands[0][0], first.top, bands[-1][1], found[-1][0].bottom, first.size, cells=cells)
        else:
            yield from map(merged, found)
        start = end


def _has_cells(row: Row) -> bool:
    return len(row) > 2 or (len(row) == 2 and not LIST_MARKER.fullmatch(row[0].text))


def _table_from(column: list[Row], start: int) -> tuple[int, list[Interval]]:
    """Takes rows for as long as they leave the gaps between the table's columns open."""
    end = start + 1
    if not _has_cells(column[start]):
        return end, []
    bands = _widened([], column[start])
    for index in range(end, len(column)):
        row, above = column[index], column[index - 1]
        widened = _widened(bands, row)
        gap = (row[0].top - above[0].bottom) / row[0].size
        if row[0].cells or gap > _MAX_ROW_GAP or len(widened) < max(2, len(bands) - (len(row) > 2)):
            break
        if not _has_cells(row) and (index - end > 2 or len(widened) > len(bands)):
            break
        bands = widened
        if _has_cells(row) or (index == end and row[0].left > bands[0][1] and gap < 0.5):
            end = index + 1
    return end, _widened([], [span for row in column[start:end] for span in row])


def _widened(bands: list[Interval], spans: list[Span]) -> list[Interval]:
    union: list[Interval] = []
    for left, right in sorted([*bands, *((span.left, span.right) for span in spans)]):
        if union and left <= union[-1][1]:
            union[-1] = (union[-1][0], max(union[-1][1], right))
        else:
            union.append((left, right))
    return union


def _cells(lines: list[Row], bands: list[Interval]) -> list[list[str]]:
    starts = [left for left, _ in bands]
    records: list[list[list[Span]]] = []
    bottom = 0.0
    for line in lines:
        # A close line that leaves the first column and most others empty continues the cells above it.
        wrapped = line[0].left > bands[0][1] and len(line) <= len(bands) / 2 and line[0].top - bottom < line[0].size / 2
        if not (records and wrapped):
            records.append([[] for _ in bands])
        for span in line:
            records[-1][bisect(starts, span.left) - 1].append(span)
        bottom = line[0].bottom
    return [[text_of(cell) for cell in record] for record in records]
