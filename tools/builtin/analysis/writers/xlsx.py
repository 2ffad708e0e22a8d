"""Writes tables as a workbook, in which numbers and dates are real ones and text is only ever text."""

import io
import re
from datetime import datetime
from itertools import zip_longest
from typing import Any
from zoneinfo import ZoneInfo

from xlsxwriter import Workbook

from tools.builtin.analysis.tables import PARTIAL_MARK, Table
from tools.builtin.analysis.values import moment_of, text_of, width_of
from tools.plugin import ToolError

LONGEST_CELL = 32_767
LARGEST_EXACT = 10**15  # Excel keeps 15 digits.
ROWS_MEASURED, WIDEST = 200, 60


def write(tables: list[Table], names: list[str], zone: ZoneInfo) -> bytes:
    content = io.BytesIO()
    with Workbook(content, {"constant_memory": True}) as book:
        writer = _Writer(book, zone)
        for table, name in zip(tables, _sheet_names(names, len(tables)), strict=True):
            writer.fill(book.add_worksheet(name), table)
    return content.getvalue()


def _sheet_names(wanted: list[str], count: int) -> list[str]:
    """Excel forbids some characters, the name History, and two names that differ only in case."""
    names = {"history": ""}
    for number, given in zip_longest(range(1, count + 1), wanted):
        name = stem = re.sub(r"[\[\]:*?/\\\s]+", " ", text_of(given)).strip("' ") or f"Sheet{number}"
        copy = 1
        while name.lower() in names:
            copy += 1
            name = f"{stem[:26]} ({copy})"
        names[name.lower()] = name
    return list(names.values())[1:]


class _Writer:
    def __init__(self, book: Workbook, zone: ZoneInfo) -> None:
        self.zone = zone
        self.header = book.add_format({"bold": True, "bg_color": "#E3F1EE", "bottom": 1})
        self.day = book.add_format({"num_format": "yyyy-mm-dd"})
        self.time = book.add_format({"num_format": "yyyy-mm-dd hh:mm"})
        self.whole = book.add_format({"num_format": "0"})  # Or twelve digits would show as 1.2E+11.

    def fill(self, sheet: Any, table: Table) -> None:
        for place, name in enumerate(table.columns):
            texts = (text_of(row.get(name))[:WIDEST] for row in table.rows[:ROWS_MEASURED])
            sheet.set_column(place, place, min(max(width_of(name) + 2, *map(width_of, texts)) + 2, WIDEST))
            _write_text(sheet, 0, place, text_of(name), self.header)
        sheet.freeze_panes(1, 0)
        sheet.fit_to_pages(1, 0)
        sheet.autofilter(0, 0, len(table.rows), len(table.columns) - 1)
        if table.is_partial:
            sheet.write_comment(0, 0, PARTIAL_MARK)
        for line, row in enumerate(table.rows, 1):
            for place, name in enumerate(table.columns):
                if (value := row.get(name)) is not None:
                    self._write(sheet, line, place, value)

    def _write(self, sheet: Any, line: int, place: int, value: Any) -> None:
        if isinstance(value, bool):
            sheet.write_boolean(line, place, value)
        elif isinstance(value, float):
            sheet.write_number(line, place, value)
        elif isinstance(value, int) and abs(value) < LARGEST_EXACT:
            sheet.write_number(line, place, value, self.whole)
        elif (moment := moment_of(value, self.zone)) and moment.year > 1900:
            sheet.write_datetime(line, place, moment, self.time if isinstance(moment, datetime) else self.day)
        else:
            _write_text(sheet, line, place, text_of(value))


def _write_text(sheet: Any, line: int, place: int, text: str, *style: Any) -> None:
    if len(text) > LONGEST_CELL:
        raise ToolError.argument(
            "An Excel cell holds {count:,} characters.", "Use csv, or fewer columns.", count=LONGEST_CELL
        )
    if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take it for its own markup.
        sheet.write_rich_string(line, place, text[0], text[1], text[2:], *style)
    else:
        sheet.write_string(line, place, text, *style)
