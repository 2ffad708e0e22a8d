"""The cells of an XLSX workbook."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, reduce
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from python_calamine import CalamineWorkbook

from knowledge.parsers import compose, office
from knowledge.parsers.limits import MB
from knowledge.parsers.merges import Merge
from knowledge.parsers.workbook import xlsx_styles
from knowledge.parsers.workbook.formats import Format

# A cell's address, unless the cell is only formatted.
_FILLED_CELL = re.compile(rb"""r=["']([A-Za-z]{1,7})(\d{1,10})["'][^<>]{0,200}(?<!/)>(?!</)""")


def sheets(data: bytes) -> Iterator[tuple[str, Iterable[Sequence[object]], list[Merge]]]:
    archive = office.open_archive(data)
    formats, paths = xlsx_styles.formats_by_style(archive), xlsx_styles.sheet_paths(archive)
    with_merges = _survey(archive)
    workbook = CalamineWorkbook.from_filelike(BytesIO(data))
    cells = 0
    for name in workbook.sheet_names:
        path = paths.get(name, "")
        # Loading merged cells takes a second pass over the sheet.
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=path in with_merges)
        cells += sheet.height * sheet.width
        compose.check_cell_count(cells)
        rows: list[list[Any]] = sheet.to_python(preserve_errors=True)
        top, left = sheet.start or (0, 0)
        if formats and path in archive.namelist():
            for row, column, shown in _formatted_cells(archive, path, formats):
                row, column = row - top, column - left
                if 0 <= row < len(rows) and 0 <= column < len(rows[row]) and type(rows[row][column]) in (int, float):
                    rows[row][column] = shown(rows[row][column])
        ranges = sheet.merged_cell_ranges if path in with_merges else []
        yield name, rows, [Merge(r1 - top, c1 - left, r2 - top, c2 - left) for (r1, c1), (r2, c2) in ranges]


def _formatted_cells(archive: ZipFile, path: str, formats: dict[bytes, Format]) -> Iterator[tuple[int, int, Format]]:
    """A search, since parsing the XML of every cell in Python would take longer than all the rest."""
    style = rb"""(?=[^<>]{0,200}?\ss=["'](%b)["'])""" % b"|".join(formats)
    cell = re.compile(rb"""<(?:\w{1,20}:)?c%b[^<>]{0,200}?\sr=["']([A-Za-z]{1,7})(\d{1,10})["']""" % style)
    for chunk in _chunks(archive, path):
        for key, letters, row in cell.findall(chunk):
            yield int(row) - 1, _column_number(letters) - 1, formats[key]


def _survey(archive: ZipFile) -> set[str]:
    """Check each sheet's extent, and return the paths of those with merged cells.

    calamine allocates the whole rectangle around a sheet's values, and aborts the process if it cannot.
    """
    with_merges = set()
    for name in archive.namelist():
        last_row = last_column = 0
        for chunk in _chunks(archive, name):
            if cells := _FILLED_CELL.findall(chunk):
                columns, rows = zip(*cells, strict=True)
                last_row = max(last_row, *map(int, rows))
                last_column = max(last_column, *map(_column_number, set(columns)))
            if b"mergeCell " in chunk:
                with_merges.add(name)
        compose.check_cell_count(last_row * last_column)
    return with_merges


def _chunks(archive: ZipFile, path: str) -> Iterator[bytes]:
    """They overlap, so that a cell's tag is whole in at least one."""
    with archive.open(path) as member:
        tail = b""
        while chunk := member.read(MB):
            yield tail + chunk
            tail = chunk[-256:]


@lru_cache(maxsize=1024)
def _column_number(letters: bytes) -> int:
    return reduce(lambda number, letter: number * 26 + letter - ord("A") + 1, letters.upper(), 0)
