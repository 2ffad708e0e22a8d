"""The sheets of an XLSX workbook. calamine reads the values, and the rest is searched for in the XML."""

import re
from collections.abc import Iterator
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from python_calamine import CalamineSheet, CalamineWorkbook

from knowledge.parsers import office
from knowledge.parsers.formatting import compose
from knowledge.parsers.formatting.number_formats import Format, written
from knowledge.parsers.tables.merges import Merge
from knowledge.parsers.workbook.sheet import LAST_COLUMN, Sheet
from knowledge.parsers.workbook.xlsx import drawings, styles
from knowledge.parsers.workbook.xlsx.package import PREFIX, chunks, column_index, part, related
from knowledge.parsers.workbook.xlsx.rewriting import rewritten

_WORKBOOK = "xl/workbook.xml"
# A cell's address, unless the cell is only formatted.
_FILLED_CELL = re.compile(rb"""r=["']([A-Za-z]{1,7})(\d{1,10})["'][^<>]{0,200}(?<!/)>(?!</)""")
_HIDDEN = re.compile(rb"""<%b(row|col)\s((?=[^<>]{0,400}?\bhidden=["'](?:1|true))[^<>]*)>""" % PREFIX)
_NUMBER_ATTRIBUTE = re.compile(rb"""\b(r|min|max)=["'](\d{1,10})["']""")


def sheets(data: bytes) -> Iterator[Sheet]:
    archive = office.open_archive(data)
    book, names = part(archive, _WORKBOOK), set(archive.namelist())
    paths = related(archive, _WORKBOOK, "worksheet", "chartsheet")
    with_cells = names & {*paths.values(), *related(archive, _WORKBOOK, "sharedStrings").values()}
    is_calculated_on_opening = any(one.get("fullCalcOnLoad") in ("1", "true") for one in book.iterfind("{*}calcPr"))
    changed, lacking = rewritten(archive, with_cells, is_calculated_on_opening=is_calculated_on_opening)
    if changed:
        data = changed
    with_merges = _survey(ZipFile(BytesIO(data)))
    workbook, formats = CalamineWorkbook.from_filelike(BytesIO(data)), styles.formats_by_style(archive)
    entries = {entry.get("name"): entry for entry in book.iterfind("{*}sheets/{*}sheet")}
    cells = 0
    for name in workbook.sheet_names:
        attributes = {key.rpartition("}")[2]: value for key, value in entries.get(name, {}).items()}
        if attributes.get("state", "visible") != "visible":
            yield Sheet(name, is_hidden=True)
            continue
        path = paths.get(attributes.get("id", ""), "")
        # Loading merged cells takes a second pass over the sheet.
        source = workbook.get_sheet_by_name(name, load_merged_cells=path in with_merges)
        cells += source.height * source.width
        compose.check_cell_count(cells)
        sheet = _sheet(source, archive, path if path in names else _WORKBOOK, formats)
        if path in with_merges:
            top, left = source.start or (0, 0)
            ranges = source.merged_cell_ranges or ()
            sheet.merges = [Merge(r1 - top, c1 - left, r2 - top, c2 - left) for (r1, c1), (r2, c2) in ranges]
        sheet.lacks_results = path in lacking
        yield sheet


def _sheet(source: CalamineSheet, archive: ZipFile, path: str, formats: dict[bytes, Format]) -> Sheet:
    values: list[list[Any]] = source.to_python(preserve_errors=True)
    top, left = source.start or (0, 0)
    sheet = Sheet(source.name)
    texts: list[list[str | None]] = [[None] * len(row) for row in values]
    for row, column, shown in styles.formatted_cells(archive, path, formats):
        row, column = row - top, column - left
        if 0 <= row < len(values) and 0 <= column < len(values[row]) and (value := values[row][column]) != "":
            texts[row][column] = text = shown(value)
            if not text and written(value):
                sheet.has_hidden_values = True
    sheet.rows = [
        [written(value) if text is None else text for value, text in zip(row_values, row_texts, strict=True)]
        for row_values, row_texts in zip(values, texts, strict=True)
    ]
    for chunk in chunks(archive, path):
        for tag, attributes in _HIDDEN.findall(chunk) if b'hidden="1' in chunk or b'hidden="t' in chunk else ():
            numbers = {name: int(number) - 1 for name, number in _NUMBER_ATTRIBUTE.findall(attributes)}
            if tag == b"row" and b"r" in numbers:
                sheet.hidden_rows.add(numbers[b"r"] - top)
            elif b"min" in numbers:
                last = min(numbers.get(b"max", numbers[b"min"]), LAST_COLUMN) - left
                sheet.hidden_columns.update(range(max(numbers[b"min"] - left, 0), min(last, source.width) + 1))
    sheet.notes = [(row - top, column - left, text) for row, column, text in drawings.notes(archive, path)]
    sheet.drawn = [block for block in drawings.drawn(archive, path) if block.text.strip()]
    return sheet


def _survey(archive: ZipFile) -> set[str]:
    """Check each sheet's extent, and return the paths of those with merged cells.

    calamine allocates the whole rectangle around a sheet's values, and aborts the process if it cannot.
    """
    with_merges = set()
    for name in archive.namelist():
        last_row = last_column = 0
        for chunk in chunks(archive, name):
            if cells := _FILLED_CELL.findall(chunk):
                columns, rows = zip(*cells, strict=True)
                last_row = max(last_row, *map(int, rows))
                last_column = max(last_column, *map(column_index, set(columns)))
            if b"mergeCell " in chunk:
                with_merges.add(name)
        compose.check_cell_count(last_row * (last_column + 1))
    return with_merges
