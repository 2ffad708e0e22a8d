"""Excel workbooks: a heading for each sheet, then its titles and tables."""

from collections.abc import Iterable, Iterator, Sequence

from knowledge.parsers import grid, office
from knowledge.parsers.blocks import Block, Parsed
from knowledge.parsers.merges import Merge, Rows, resolved
from knowledge.parsers.workbook import xls, xlsx
from knowledge.parsers.workbook.formats import written


def read(data: bytes) -> Parsed:
    blocks = []
    for name, rows, merges in _sheets(data):
        if found := grid.blocks(resolved(_as_text(rows), merges)):
            blocks += [Block("heading", name, 1), *found]
    return Parsed("", blocks)


def tables(data: bytes) -> Iterator[tuple[str, Rows]]:
    """A cell that is merged downwards counts for each of its rows."""
    for name, cells, merges in _sheets(data):
        rows = _as_text(cells)
        for top, column, bottom, _ in merges:
            if 0 <= top < len(rows) and 0 <= column < len(rows[top]):
                for row in rows[top + 1 : bottom + 1]:
                    row[column] = rows[top][column]
        yield name, rows


def _sheets(data: bytes) -> Iterator[tuple[str, Iterable[Sequence[object]], list[Merge]]]:
    # By content, since exports often carry the other format's suffix.
    return xlsx.sheets(data) if data.startswith(b"PK") or office.is_encrypted(data) else xls.sheets(data)


def _as_text(rows: Iterable[Sequence[object]]) -> Rows:
    return [list(map(written, row)) for row in rows]
