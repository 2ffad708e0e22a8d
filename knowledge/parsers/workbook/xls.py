"""The cells of an Excel 97-2003 workbook. calamine would hold all its sheets in memory as full rectangles."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import timedelta
from io import StringIO

import xlrd

from knowledge.parsers import compose
from knowledge.parsers.blocks import NEEDS_PASSWORD, Unreadable


def sheets(data: bytes) -> Iterator[tuple[str, Iterable[Sequence[object]]]]:
    try:
        book = xlrd.open_workbook(file_contents=data, ragged_rows=True, on_demand=True, logfile=StringIO())
    except xlrd.XLRDError as error:
        if "encrypted" in str(error):
            raise Unreadable(NEEDS_PASSWORD) from error
        raise
    cells = 0
    for index in range(book.nsheets):
        sheet = book.sheet_by_index(index)
        cells += sum(map(sheet.row_len, range(sheet.nrows)))
        compose.check_cell_count(cells)
        yield sheet.name, ([_value(cell, book.datemode) for cell in row] for row in sheet.get_rows())
        book.unload_sheet(index)


def _value(cell: xlrd.sheet.Cell, date_mode: int) -> object:
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return bool(cell.value)
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return xlrd.error_text_from_code.get(cell.value, "")
    if cell.ctype == xlrd.XL_CELL_DATE:
        with suppress(OverflowError):  # A large number in a cell formatted as a date stays a number.
            return timedelta(days=cell.value) if cell.value < 1 else xlrd.xldate_as_datetime(cell.value, date_mode)
    return cell.value
