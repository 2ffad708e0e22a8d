"""The cells of an XLSX workbook."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from io import BytesIO
from zipfile import ZipFile

from python_calamine import CalamineWorkbook

from knowledge.parsers import compose, office
from knowledge.parsers.limits import MB

# A cell's address, unless the cell is only formatted.
_FILLED_CELL = re.compile(rb"""r=["']([A-Za-z]{1,7})(\d{1,10})["'][^<>]{0,200}(?<!/)>(?!</)""")


def sheets(data: bytes) -> Iterator[tuple[str, Iterable[Sequence[object]]]]:
    _check_extent(office.open_archive(data))
    workbook = CalamineWorkbook.from_filelike(BytesIO(data))
    cells = 0
    for name in workbook.sheet_names:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
        cells += sheet.height * sheet.width
        compose.check_cell_count(cells)
        yield name, sheet.to_python()


def _check_extent(archive: ZipFile) -> None:
    """calamine allocates the whole rectangle around a sheet's values, and aborts the process if it cannot."""
    for name in archive.namelist():
        last_row = last_column = 0
        with archive.open(name) as member:
            tail = b""
            while chunk := member.read(MB):
                if cells := _FILLED_CELL.findall(tail + chunk):
                    columns, rows = zip(*cells, strict=True)
                    last_row = max(last_row, *map(int, rows))
                    last_column = max(last_column, *map(_column_number, set(columns)))
                tail = chunk[-256:]
        compose.check_cell_count(last_row * last_column)


def _column_number(letters: bytes) -> int:
    return reduce(lambda number, letter: number * 26 + letter - ord("A") + 1, letters.upper(), 0)
