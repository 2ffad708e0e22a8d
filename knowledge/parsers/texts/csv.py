"""Delimited text: commas, semicolons, tabs or bars."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from io import StringIO

from knowledge.parsers.blocks import Parsed
from knowledge.parsers.formatting import compose
from knowledge.parsers.formatting.strings import decode
from knowledge.parsers.limits import MAX_BYTES
from knowledge.parsers.tables import grid
from knowledge.parsers.tables.merges import Rows

_DELIMITERS = "\t;,|"
_SAMPLE_CHARACTERS = 64_000

csv.field_size_limit(MAX_BYTES)


def read(data: bytes) -> Parsed:
    return Parsed("", grid.blocks(_rows(data)))


def tables(data: bytes) -> Iterator[tuple[str, Rows]]:
    yield "", list(_rows(data))


def _rows(data: bytes) -> Iterator[list[str]]:
    text = decode(data)
    if declared := re.match(r'"?sep=(.)"?\n', text):  # Excel's own first line
        text, delimiter = text[declared.end() :], declared[1]
    else:
        delimiter = max(_DELIMITERS, key=lambda candidate: _fit(text[:_SAMPLE_CHARACTERS], candidate))
    compose.check_cell_count(text.count(delimiter) + text.count("\n"))
    rows = csv.reader(StringIO(text), delimiter=delimiter, skipinitialspace=True)
    return ([cell.strip() for cell in row] for row in rows)


def _fit(sample: str, delimiter: str) -> int:
    """How many rows it splits into the same number of cells. `csv.Sniffer` fails on titles and ragged rows."""
    rows = csv.reader(StringIO(sample), delimiter=delimiter, skipinitialspace=True)
    return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)
