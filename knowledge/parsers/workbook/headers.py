"""Makes one header of two rows: merged group names above column names."""

import re
from collections import defaultdict
from collections.abc import Iterable

from knowledge.parsers.grid import NUMERIC, Rows

# A merged range's first and last (row, column)
Merge = tuple[tuple[int, int], tuple[int, int]]

_PERIOD = re.compile(r"(?:19|20)\d\d(?:[-/]\d\d){0,2}")


def joined(rows: Rows, merges: Iterable[Merge]) -> Rows:
    groups: dict[int, list[range]] = defaultdict(list)
    for (top, left), (bottom, right) in merges:
        if top == bottom and 0 <= top < len(rows) - 2 and 0 <= left < right and any(rows[top][left : left + 1]):
            groups[top].append(range(left, right + 1))
    dropped = set()
    for index, spans in sorted(groups.items()):
        if index + 1 not in groups and _is_header(rows, index, spans):
            upper, lower = _padded(rows[index : index + 2])
            for span in spans:
                upper[span.start : span.stop] = [upper[span.start]] * len(span)
            rows[index + 1] = [" / ".join(filter(None, names)) for names in zip(upper, lower, strict=True)]
            dropped.add(index)
    return [row for index, row in enumerate(rows) if index not in dropped] if dropped else rows


def _is_header(rows: Rows, index: int, spans: list[range]) -> bool:
    """In doubt it is not: a row of data joined to the header would be lost as data."""
    upper, lower, body = _padded(rows[index : index + 3])
    if any(span.stop > len(lower) for span in spans):
        return False
    grouped = {column for span in spans for column in span}
    others = [pair for column, pair in enumerate(zip(upper, lower, strict=True)) if column not in grouped and any(pair)]
    opens_table = not index or _count(rows[index - 1]) <= min(2, (len(grouped) + len(others)) / 2)
    if not opens_table or _count(upper) < 2 or not any(body) or any(map(all, others)):
        return False
    if not all(_is_name(lower[column]) for column in grouped):
        return False
    # Without one of these signs, it may be "Name" merged above first and last names.
    return any(name for name, _ in others) or any(not _is_name(body[column]) for column in grouped if body[column])


def _is_name(cell: str) -> bool:
    return bool(cell and (_PERIOD.fullmatch(cell) or not NUMERIC.fullmatch(cell)))


def _count(row: list[str]) -> int:
    return sum(map(bool, row))


def _padded(rows: Rows) -> Rows:
    width = max(map(len, rows))
    return [row + [""] * (width - len(row)) for row in rows]
