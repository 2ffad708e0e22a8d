"""Excel workbooks: a heading for each sheet, then its titles and tables."""

from knowledge.parsers import grid, office
from knowledge.parsers.blocks import Block, Parsed
from knowledge.parsers.workbook import headers, xls, xlsx
from knowledge.parsers.workbook.formats import written


def read(data: bytes) -> Parsed:
    # By content, since exports often carry the other format's suffix.
    sheets = xlsx.sheets(data) if data.startswith(b"PK") or office.is_encrypted(data) else xls.sheets(data)
    blocks = []
    for name, rows, merges in sheets:
        if found := grid.blocks(headers.joined([list(map(written, row)) for row in rows], merges)):
            blocks += [Block("heading", name, 1), *found]
    return Parsed("", blocks)
