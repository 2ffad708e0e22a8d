"""The cells of an Excel 97-2003 workbook. calamine would hold all its sheets in memory as full rectangles."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from io import StringIO
from itertools import pairwise
from typing import Any, Literal, NamedTuple

import xlrd

from knowledge.parsers.blocks import NEEDS_PASSWORD, Unreadable
from knowledge.parsers.formatting import compose
from knowledge.parsers.formatting.number_formats import Format, number_format, written
from knowledge.parsers.office import compound
from knowledge.parsers.tables.merges import Merge
from knowledge.parsers.workbook.sheet import Font, Sheet, comment

# The start of the record of a shape, chart, text box, tick box or radio button, which xlrd passes over.
_DRAWN_OBJECT = re.compile(rb"\x5d\x00..\x15\x00\x12\x00[\x02\x05\x06\x0b\x0c\x1e]\x00", re.DOTALL)
_POSITIONS: dict[int, Literal["raised", "lowered"]] = {1: "raised", 2: "lowered"}
_WHITE = (255, 255, 255)


class _Style(NamedTuple):
    shown: Format
    font: Font
    is_duration: bool


def sheets(data: bytes) -> Iterator[Sheet]:
    if data.startswith(compound.SIGNATURE):  # xlrd would follow a damaged file's sectors round in circles.
        streams = {name.lower(): content for name, content in compound.storages(data)[""].items()}
        data = streams.get("workbook") or streams["book"]
    try:
        book = xlrd.open_workbook(
            file_contents=data, ragged_rows=True, on_demand=True, formatting_info=True, logfile=StringIO()
        )
    except xlrd.XLRDError as error:
        if "encrypted" in str(error):
            raise Unreadable(NEEDS_PASSWORD) from error
        raise
    styles = {style.xf_index: _style(book, style) for style in book.xf_list}
    lacks_drawings = _DRAWN_OBJECT.search(data) is not None
    cells = 0
    for index in range(book.nsheets):
        source = book.sheet_by_index(index)
        cells += sum(map(source.row_len, range(source.nrows)))
        compose.check_cell_count(cells)
        sheet = Sheet(source.name, is_hidden=True) if source.visibility else _sheet(source, styles)
        sheet.lacks_drawings = lacks_drawings
        yield sheet
        book.unload_sheet(index)


def _sheet(source: xlrd.sheet.Sheet, styles: dict[int, _Style]) -> Sheet:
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
            style = styles[source.cell_xf_index(row, column)]
            if runs := source.rich_text_runlist_map.get((row, column)):
                parts = pairwise([(0, None), *runs, (len(value), None)])
                text = "".join(
                    (style.font if font is None else _font(source.book, font)).showing(value[start:end])
                    for (start, font), (end, _) in parts
                )
            else:
                text = style.font.showing(style.shown(_value(kind, value, source.book.datemode, style.is_duration)))
            sheet.has_hidden_values |= not text and bool(written(value))
            sheet.rows[-1].append(text.strip())
    return sheet


def _style(book: xlrd.Book, source: xlrd.formatting.XF) -> _Style:
    code = getattr(book.format_map.get(source.format_key), "format_str", None) or ""
    font, colour = _font(book, source.font_index), book.font_list[source.font_index].colour_index
    if book.colour_map.get(colour) == _WHITE and not source.background.fill_pattern:
        font = replace(font, is_white=True)
    return _Style(number_format(code) or written, font, is_duration=bool(re.match(r"(?i)\[(?:h+|m+|s+)\]", code)))


def _font(book: xlrd.Book, index: int) -> Font:
    font = book.font_list[index]
    return Font(font.name, bool(font.struck_out), position=_POSITIONS.get(font.escapement, ""))


def _value(kind: int, value: Any, date_mode: int, is_duration: bool) -> object:
    if kind == xlrd.XL_CELL_BOOLEAN:
        return bool(value)
    if kind == xlrd.XL_CELL_ERROR:
        return xlrd.error_text_from_code.get(value, "")
    if kind == xlrd.XL_CELL_DATE:
        with suppress(OverflowError):  # A large number in a cell formatted as a date stays a number.
            return timedelta(days=value) if value < 1 or is_duration else xlrd.xldate_as_datetime(value, date_mode)
    return value
