"""Excel workbooks: a heading for each sheet, then its titles and tables."""

import re
from datetime import date, time, timedelta
from decimal import Decimal
from functools import reduce
from io import BytesIO
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, PasswordError

from knowledge.parsers import compose, grid, office
from knowledge.parsers.blocks import NEEDS_PASSWORD, Block, Parsed, Unreadable
from knowledge.parsers.limits import MB

# A cell's address, unless the cell is only formatted.
_FILLED_CELL = re.compile(rb"""r=["']([A-Za-z]{1,7})(\d{1,10})["'][^<>]{0,200}(?<!/)>(?!</)""")


def read(data: bytes) -> Parsed:
    if data.startswith(b"PK"):
        _check_extent(office.open_archive(data))
    try:
        workbook = CalamineWorkbook.from_filelike(BytesIO(data))
    except PasswordError as error:
        raise Unreadable(NEEDS_PASSWORD) from error
    blocks = []
    for name in workbook.sheet_names:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
        compose.check_cell_count(sheet.height * sheet.width)
        rows = sheet.to_python()
        if found := grid.blocks([_written(value) for value in row] for row in rows):
            blocks += [Block("heading", name, 1), *found]
    return Parsed("", blocks)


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


def _written(value: object) -> str:
    match value:
        case bool():
            return str(value).upper()
        case float() if value.is_integer() and abs(value) < 2**53:
            return str(int(value))
        case float():
            # Excel shows 15 digits; what follows them is binary noise.
            return format(Decimal(f"{value:.15g}"), "f")
        case date() | time():
            return str(value).removesuffix(" 00:00:00")
        case timedelta():
            minutes, seconds = divmod(round(abs(value.total_seconds())), 60)
            return f"{'-' if value.days < 0 else ''}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(value).strip()
