"""Makes each row of a table stand alone: one header of several rows, and a merged value wherever it applies."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

Rows = list[list[str]]

NUMERIC = re.compile(r"[-+(]{0,2}(?:[A-Z]{0,3}[$€£¥￥₹₩] ?|[A-Z]{3} )?-?\d[\d.,:/ -]*(?:[%€£$元]|[A-Z]{3})?\)?")
MAX_HEADER_ROWS = 4
_PERIOD = re.compile(r"(?:19|20)\d\d(?:[-/]\d\d){0,2}")


class Merge(NamedTuple):
    """The first and last row and column of a merged cell. Its text stands in the first of each."""

    top: int
    left: int
    bottom: int
    right: int


def resolved(cells: Iterable[Sequence[str]], merges: Iterable[Merge], header_rows: int = 0) -> Rows:
    """`header_rows` is for a format that says how many rows its header has. Otherwise the merges show it."""
    rows = [list(row) for row in cells]
    merges = [one for one in merges if 0 <= one.top < len(rows) and 0 <= one.left < len(rows[one.top])]
    merges = [one for one in merges if rows[one.top][one.left].strip()]
    if not merges and header_rows < 2:
        return rows
    width = max(map(len, rows), default=0)
    for row in rows:
        row += [""] * (width - len(row))
    merges = [one._replace(bottom=min(one.bottom, len(rows) - 1), right=min(one.right, width - 1)) for one in merges]
    groups: dict[int, list[Merge]] = defaultdict(list)
    for merge in merges:
        if merge.left < merge.right:
            groups[merge.top].append(merge)

    is_declared = 1 < header_rows <= min(MAX_HEADER_ROWS, len(rows) - 1) and _count(rows[0]) > 1
    headers = [range(header_rows)] if is_declared else _headers(rows, groups)
    for header in headers:
        _join(rows, header, groups)
    joined = {index for header in headers for index in header}
    _spread(rows, [merge for merge in merges if merge.top not in joined])
    dropped = joined - {header[-1] for header in headers}
    return [row for index, row in enumerate(rows) if index not in dropped]


def with_joined_header(rows: Rows) -> Rows:
    """For a table's first three rows, where a group's name may stand over its first column only, as in CSV."""
    if len(rows) < 3 or not len(rows[0]) == len(rows[1]) == len(rows[2]):
        return rows
    upper, lower, body = rows
    if _gives_units(upper, lower, body):
        _join(rows, range(2), {})
        return rows[1:]
    starts = [column for column, name in enumerate(upper) if name]
    spans = [Merge(0, left, 0, after - 1) for left, after in pairwise([*starts, len(upper)]) if after - left > 1]
    spans = [span for span in spans if all(lower[span.left : span.right + 1])]
    names = [name for name in lower if name]
    # Without one of these signs, it may be a title or a header with a gap.
    is_grouped = len(set(names)) < len(names) or any(not lower[column] for column in starts)
    if spans and is_grouped and _is_header(rows, range(2), {0: spans}):
        _join(rows, range(2), {0: spans})
        return rows[1:]
    return rows


def _gives_units(names: list[str], row: list[str], body: list[str]) -> bool:
    """Whether the row has nothing but words, each between a column's name and a figure."""
    between = [
        bool(name and below) and _is_name(cell) and not _is_name(below)
        for name, cell, below in zip(names, row, body, strict=True)
        if cell
    ]
    return bool(between) and all(between) and not row[0] and _count(names) >= _count(body)


def _headers(rows: Rows, groups: dict[int, list[Merge]]) -> list[range]:
    found: list[range] = []
    for top in sorted(groups):
        if found and top < found[-1].stop:
            continue
        for last in range(top + 1, min(top + MAX_HEADER_ROWS, len(rows) - 1)):
            if last not in groups:
                if _is_header(rows, range(top, last + 1), groups):
                    found.append(range(top, last + 1))
                break
    return found


def _is_header(rows: Rows, header: range, groups: dict[int, list[Merge]]) -> bool:
    """In doubt it is not: a row of data joined to the header would be lost as data."""
    top, last, body = rows[header.start], rows[header[-1]], rows[header.stop]
    spans = [merge for index in header for merge in groups.get(index, ())]
    grouped = {column for merge in spans for column in range(merge.left, merge.right + 1)}
    others = [
        names for at, names in enumerate(zip(*rows[header.start : header.stop], strict=True)) if at not in grouped
    ]
    others = [names for names in others if any(names)]
    opens_table = not header.start or _count(rows[header.start - 1]) <= min(2, (len(grouped) + len(others)) / 2)
    # A lone merged cell is a title, unless it leaves the first column to the names of the rows.
    is_title = _count(top) < 2 and not any(body[: min(merge.left for merge in groups[header.start])])
    if not opens_table or is_title or not any(body) or any(_count(names) > 1 for names in others):
        return False
    lowest = {at for merge in spans if merge.bottom == header[-1] - 1 for at in range(merge.left, merge.right + 1)}
    if not lowest or not all(_is_name(last[column]) for column in lowest):
        return False
    # Without one of these signs, it may be "Name" merged above first and last names.
    return any(names[0] for names in others) or any(body[column] and not _is_name(body[column]) for column in grouped)


def _join(rows: Rows, header: range, groups: dict[int, list[Merge]]) -> None:
    for index in header:
        for merge in groups.get(index, ()):
            rows[index][merge.left : merge.right + 1] = [rows[index][merge.left]] * (merge.right - merge.left + 1)
    columns = zip(*rows[header.start : header.stop], strict=True)
    rows[header[-1]] = [" / ".join(dict.fromkeys(filter(None, names))) for names in columns]


def _spread(rows: Rows, merges: list[Merge]) -> None:
    """A row or column with nothing of its own only makes room, and a title or label stands once."""
    filled = Counter(column for row in rows for column, cell in enumerate(row) if cell)
    has_own = [any(row) for row in rows]
    for top, left, bottom, right in merges:
        is_label = not any(any(row[:left]) for row in rows[top : top + 2])
        columns = [at for at in range(left + 1, right + 1) if filled[at] >= max(filled[left] / 2, 1) and not is_label]
        for index in range(top, bottom + 1):
            for column in [left, *columns] if has_own[index] else ():
                rows[index][column] = rows[index][column] or rows[top][left]


def _is_name(cell: str) -> bool:
    return bool(cell and (_PERIOD.fullmatch(cell) or not NUMERIC.fullmatch(cell)))


def _count(cells: Sequence[str]) -> int:
    return sum(map(bool, cells))
