"""Spreadsheets: a heading for each sheet, then its titles and tables."""

from collections.abc import Iterator

from anydoc import format_from_bytes

from common.translation.messages import Message
from knowledge.parsers import office
from knowledge.parsers.blocks import Block, Parsed
from knowledge.parsers.dispatch import BARE_WORKBOOKS
from knowledge.parsers.formatting import compose
from knowledge.parsers.tables.merges import Rows
from knowledge.parsers.workbook import excel_xml, ods, xls, xlsx
from knowledge.parsers.workbook.sheet import Sheet


def read(data: bytes) -> Parsed:
    blocks, warnings = [], []
    for sheet in _sheets(data):
        if sheet.is_hidden:
            warnings.append(Message("Hidden sheets were left out."))
            continue
        if sheet.hides_text():
            warnings.append(
                Message("Hidden rows, columns or cells of the sheet {name} were left out.", name=sheet.name)
            )
        if sheet.lacks_results:
            warnings.append(
                Message(
                    "Formulas in the sheet {name} have no saved result. Open the file and save it to get them.",
                    name=sheet.name,
                )
            )
        if sheet.lacks_drawings:
            warnings.append(
                Message("Its text boxes, tick boxes and charts were not read. Save it as XLSX to include them.")
            )
        if found := sheet.blocks():
            blocks += [Block("heading", sheet.name, 1), *found]
    return Parsed("", blocks, compose.sentences(warnings))


def tables(data: bytes) -> Iterator[tuple[str, Rows]]:
    """Every row of the sheets in view. A cell that is merged downwards counts for each of its rows."""
    for sheet in _sheets(data):
        if sheet.is_hidden:
            continue
        rows = sheet.rows
        for top, column, bottom, _ in sheet.merges:
            if 0 <= top < len(rows) and 0 <= column < len(rows[top]):
                for row in rows[top + 1 : bottom + 1]:
                    row += [""] * (column + 1 - len(row))
                    row[column] = rows[top][column]
        yield sheet.name, rows


def _sheets(data: bytes) -> Iterator[Sheet]:
    if data.startswith(b"PK") or office.is_encrypted(data):
        return ods.sheets(data) if format_from_bytes(data) == "ods" else xlsx.sheets(data)
    return xls.sheets(data) if data.startswith((b"\xd0\xcf", *BARE_WORKBOOKS)) else excel_xml.sheets(data)
