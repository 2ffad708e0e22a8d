"""The cells of an Excel 97-2003 workbook. calamine would hold all its sheets in memory as full rectangles."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from io import StringIO
from itertools import pairwise
from typing import Any

import xlrd

from knowledge.parsers import compose, marks
from knowledge.parsers.blocks import NEEDS_PASSWORD, Unreadable
from knowledge.parsers.merges import Merge
from knowledge.parsers.number_formats import Format, number_format, written
from knowledge.parsers.workbook.sheet import Sheet, comment


def sheets(data: bytes) -> Iterator[Sheet]:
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
        source = book.sheet_by_index(index)
        cells += sum(map(source.row_len, range(source.nrows)))
        compose.check_cell_count(cells)
        yield Sheet(source.name, is_hidden=True) if source.visibility else _sheet(source, formats)
        book.unload_sheet(index)


def _sheet(source: xlrd.sheet.Sheet, formats: dict[int, Format | None]) -> Sheet:
    sheet = Sheet(
        source.name,
        merges=[Merge(top, left, bottom - 1, right - 1) for top, bottom, left, right in source.merged_cells],
        hidden_rows={row for row, info in source.rowinfo_map.items() if info.hidden},
        hidden_columns={column for column, info in source.colinfo_map.items() if info.hidden},
        notes=[(note.rowx, note.colx, comment(note.author, note.text)) for note in source.cell_note_map.values()],
    )
    for row in range(source.nrows):
        sheet.rows.append([])
        for column, (kind, value) in enumerate(zip(source.row_types(row), source.row_values(row), strict=True)):
            if value == "":
                sheet.rows[-1].append("")
                continue
            style = source.cell_xf_index(row, column)
            font = source.book.xf_list[style].font_index
            if runs := source.rich_text_runlist_map.get((row, column)):
                parts = pairwise([(0, font), *runs, (len(value), font)])
                text = "".join(_marked(value[start:end], source.book, font) for (start, font), (end, _) in parts)
            else:
                shown = formats.get(style) or written
                text = _marked(shown(_value(kind, value, source.book.datemode)), source.book, font)
            sheet.has_hidden_values |= not text and bool(written(value))
            sheet.rows[-1].append(text.strip())
    return sheet


def _marked(text: str, book: xlrd.Book, font_index: int) -> str:
    font = book.font_list[font_index]
    if font.escapement:
        text = marks.raised(text) if font.escapement == 1 else marks.lowered(text)
    return marks.struck(text) if font.struck_out else text


def _value(kind: int, value: Any, date_mode: int) -> object:
    if kind == xlrd.XL_CELL_BOOLEAN:
        return bool(value)
    if kind == xlrd.XL_CELL_ERROR:
        return xlrd.error_text_from_code.get(value, "")
    if kind == xlrd.XL_CELL_DATE:
        with suppress(OverflowError):  # A large number in a cell formatted as a date stays a number.
            return timedelta(days=value) if value < 1 else xlrd.xldate_as_datetime(value, date_mode)
    return value
