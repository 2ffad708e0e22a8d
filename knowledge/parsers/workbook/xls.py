"""The cells of an Excel 97-2003 workbook. calamine would hold all its sheets in memory as full rectangles."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import timedelta
from io import StringIO
from typing import Any

import xlrd

from knowledge.parsers import compose
from knowledge.parsers.blocks import NEEDS_PASSWORD, Unreadable
from knowledge.parsers.merges import Merge
from knowledge.parsers.workbook.formats import Format, number_format


def sheets(data: bytes) -> Iterator[tuple[str, Iterable[Sequence[object]], list[Merge]]]:
    try:
        book = xlrd.open_workbook(
            file_contents=data, ragged_rows=True, on_demand=True, formatting_info=True, logfile=StringIO()
        )
    except xlrd.XLRDError as error:
        if "encrypted" in str(error):
            raise Unreadable(NEEDS_PASSWORD) from error
        raise
    by_key = {key: number_format(item.format_str or "") for key, item in book.format_map.items()}
    formats = {style.xf_index: by_key.get(style.format_key) for style in book.xf_list}
    cells = 0
    for index in range(book.nsheets):
        sheet = book.sheet_by_index(index)
        cells += sum(map(sheet.row_len, range(sheet.nrows)))
        compose.check_cell_count(cells)
        merges = [Merge(top, left, bottom - 1, right - 1) for top, bottom, left, right in sheet.merged_cells]
        yield sheet.name, (_row(sheet, row, formats) for row in range(sheet.nrows)), merges
        book.unload_sheet(index)


def _row(sheet: xlrd.sheet.Sheet, row: int, formats: dict[int, Format | None]) -> list[object]:
    values: list[object] = []
    for column, (kind, value) in enumerate(zip(sheet.row_types(row), sheet.row_values(row), strict=True)):
        shown = formats.get(sheet.cell_xf_index(row, column)) if kind == xlrd.XL_CELL_NUMBER else None
        values.append(shown(value) if shown else _value(kind, value, sheet.book.datemode))
    return values


def _value(kind: int, value: Any, date_mode: int) -> object:
    if kind == xlrd.XL_CELL_BOOLEAN:
        return bool(value)
    if kind == xlrd.XL_CELL_ERROR:
        return xlrd.error_text_from_code.get(value, "")
    if kind == xlrd.XL_CELL_DATE:
        with suppress(OverflowError):  # A large number in a cell formatted as a date stays a number.
            return timedelta(days=value) if value < 1 else xlrd.xldate_as_datetime(value, date_mode)
    return value
