"""Finds the titles and tables among the cells of a sheet or a CSV file."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from knowledge.parsers import compose
from knowledge.parsers.blocks import Block

Rows = list[list[str]]

_NUMERIC = re.compile(r"[-+(]?[$€£¥]?\d[\d.,:/ -]*[%)]?")
_HEADER_SEARCH_ROWS = 20


def blocks(rows: Iterable[list[str]]) -> list[Block]:
    found = []
    for section in _sections(rows):
        header = _header_index(section)
        found += [Block("text", compose.row_text(row)) for row in section[:header]]
        found += compose.table(section[header:])
    return found


def _sections(rows: Iterable[list[str]]) -> Iterator[Rows]:
    """Empty rows end a table only where another header follows; people also leave them among the data."""
    section: Rows = []
    for filled, group in groupby(rows, key=any):
        if not filled:
            continue
        run = list(group)
        if section and _starts_table(run, section):
            yield section
            section = []
        section += run
    if section:
        yield section


def _starts_table(run: Rows, above: Rows) -> bool:
    start = _header_index(run)
    header, body = run[start], run[start + 1 : start + _HEADER_SEARCH_ROWS]
    if not body or len(_filled([header])) < 2 or _numeric([header]):
        return False
    return bool(_numeric(body)) or not _filled([header]) <= _filled(above[:_HEADER_SEARCH_ROWS])


def _header_index(rows: Rows) -> int:
    """Titles and notes above the header fill at most half as many cells as the table's rows."""
    top = rows[:_HEADER_SEARCH_ROWS]
    counts = [len(_filled([row])) for row in top]
    widest = max(counts)
    for index, count in enumerate(counts):
        lacks_only_corner = count == widest - 1 and min(_filled(top)) not in _filled([top[index]])
        if count > widest / 2 or lacks_only_corner or count > 2:
            return index
    return 0


def _filled(rows: Rows) -> set[int]:
    return {index for row in rows for index, cell in enumerate(row) if cell}


def _numeric(rows: Rows) -> set[int]:
    return {index for row in rows for index, cell in enumerate(row) if _NUMERIC.fullmatch(cell)}
