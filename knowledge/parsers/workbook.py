"""Excel workbooks: a heading for each sheet, then its titles and tables."""

from datetime import date, time, timedelta
from decimal import Decimal
from io import BytesIO

from python_calamine import CalamineWorkbook, PasswordError

from knowledge.parsers import grid, office
from knowledge.parsers.blocks import NEEDS_PASSWORD, Block, Parsed, Unreadable


def read(data: bytes) -> Parsed:
    if data.startswith(b"PK"):
        office.open_archive(data)
    try:
        workbook = CalamineWorkbook.from_filelike(BytesIO(data))
    except PasswordError as error:
        raise Unreadable(NEEDS_PASSWORD) from error
    blocks = []
    for name in workbook.sheet_names:
        rows = workbook.get_sheet_by_name(name).to_python()
        if found := grid.blocks([_written(value) for value in row] for row in rows):
            blocks += [Block("heading", name, 1), *found]
    return Parsed("", blocks)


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
