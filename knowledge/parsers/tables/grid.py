"""Finds the titles and tables among the cells of a sheet or a CSV file."""

from collections.abc import Iterable
from itertools import groupby

from knowledge.parsers.blocks import Block
from knowledge.parsers.formatting import compose
from knowledge.parsers.tables.merges import NUMERIC, Rows, with_joined_header

_HEADER_SEARCH_ROWS = 20


def blocks(rows: Iterable[list[str]]) -> list[Block]:
    found = []
    section: Rows = []
    # Lone cells after an empty row: the next table's title, a label within this one, or notes below the last.
    loose: Rows = []
    for filled, group in groupby(rows, key=any):
        if not filled:
            continue
        run = list(group)
        if all(len(_filled([row])) == 1 for row in run):
            loose += run
            continue
        if section and _starts_table(run, section):
            found += _section(section)
            section = []
        section += loose + run
        loose = []
    return found + _section(section) + _lines(loose) if section else _lines(loose)


def _lines(rows: Rows) -> list[Block]:
    return [Block("text", "\n".join(map(compose.row_text, rows)))] if rows else []


def _section(rows: Rows) -> list[Block]:
    start = _header_index(rows)
    for top in range(max(start - 1, 0), start + 1):
        if len(joined := with_joined_header(rows[top : top + 3])) < len(rows[top : top + 3]):
            rows, start = rows[:top] + joined + rows[top + 3 :], top
            break
    titles, table = rows[:start], rows[start:]
    # Beyond an empty column, cells that this header does not name are a table of their own.
    gap = max(_filled(table[:1])) + 1
    columns = _filled(table)
    if gap not in columns and sum(column > gap for column in columns) > 1:
        return _lines(titles) + compose.table([row[:gap] for row in table]) + blocks(row[gap:] for row in table)
    return _lines(titles) + compose.table(table)


def _starts_table(run: Rows, above: Rows) -> bool:
    """Empty rows end a table only where another header follows; people also leave them among the data."""
    start = _header_index(run)
    header, body = run[start], run[start + 1 : start + _HEADER_SEARCH_ROWS]
    if header == above[_header_index(above)]:
        return True
    if not body or _numeric([header]):
        return False
    return bool(_numeric(body)) or not _filled([header]) <= _filled(above[:_HEADER_SEARCH_ROWS])


def _header_index(rows: Rows) -> int:
    """Titles and notes above the header fill one or two cells, and at most half as many as the table's rows."""
    top = [_filled([row]) for row in rows[:_HEADER_SEARCH_ROWS]]
    columns = set().union(*top)
    first, widest = min(columns), max(map(len, top))
    for index, filled in enumerate(top):
        lacks_only_corner = len(filled) == widest - 1 and first not in filled
        heads_narrow_table = filled == {first, first + 1} and first + 2 not in columns
        if len(filled) > min(2, widest / 2) or lacks_only_corner or heads_narrow_table:
            return index
    return 0


def _filled(rows: Rows) -> set[int]:
    return {index for row in rows for index, cell in enumerate(row) if cell}


def _numeric(rows: Rows) -> set[int]:
    return {index for row in rows for index, cell in enumerate(row) if NUMERIC.fullmatch(cell)}
