"""Excel workbooks: a heading for each sheet, then its titles and tables."""

from datetime import date, time, timedelta
from decimal import Decimal

from knowledge.parsers import grid, office
from knowledge.parsers.blocks import Block, Parsed
from knowledge.parsers.workbook import xls, xlsx


def read(data: bytes) -> Parsed:
    # By content, since exports often carry the other format's suffix.
    sheets = xlsx.sheets(data) if data.startswith(b"PK") or office.is_encrypted(data) else xls.sheets(data)
    blocks = []
    for name, rows in sheets:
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
