"""Drops running headers, footers and page numbers."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from knowledge.parsers.layout.geometry import Row, Span, rows
from knowledge.parsers.strings import is_page_number

# The share of the page's height, at the top and at the bottom, where they can stand.
_MARGIN = 0.14
_MAX_LINES = 3


@dataclass(slots=True)
class Page:
    number: int
    top: float
    bottom: float
    spans: list[Span]
    # Stamps and labels that run in another direction than the page's text.
    asides: list[str]


def drop_running_text(pages: list[Page], body_size: float) -> None:
    candidates = [list(_margin_rows(page)) for page in pages]
    seen = Counter(
        key
        for page, found in zip(pages, candidates, strict=True)
        for key in {key for row in found for key in _keys(row, page)}
    )
    # Three pages suffice in a long document, where the header changes with the chapter.
    needed = 2 if len(pages) < 6 else 3
    titles: set[str] = set()
    for page, found in zip(pages, candidates, strict=True):
        running: set[int] = set()
        for row in found:
            text = _text(row)
            # A lone number of four digits is a year or an amount, unless it counts up.
            is_folio = is_page_number(text) and not (text.isdecimal() and len(text) > 3)
            if is_folio or any(seen[key] >= needed for key in _keys(row, page)):
                # Large type is a heading: it stays where it first appears.
                if row[0].size > 1.15 * body_size and text not in titles and not is_page_number(text):
                    titles.add(text)
                else:
                    running.update(map(id, row))
        page.spans = [span for span in page.spans if id(span) not in running] or page.spans


def _margin_rows(page: Page) -> Iterator[Row]:
    """The outermost lines, if white space parts them from the body."""
    lines = rows(page.spans)
    margin = _MARGIN * (page.bottom - page.top)
    for edge, inwards in ((page.top, lines), (page.bottom, lines[::-1])):
        pending = []
        for row, inner in pairwise(inwards[: _MAX_LINES + 1]):
            if row[0].cells or abs(row[0].y - edge) > (1.5 * margin if is_page_number(_text(row)) else margin):
                break
            pending.append(row)
            if max(inner[0].top - row[0].bottom, row[0].top - inner[0].bottom) > 0.9 * row[0].size:
                yield from pending
                pending = []


def _text(row: Row) -> str:
    return " ".join(span.text for span in row)


def _keys(row: Row, page: Page) -> Iterator[tuple[int, str]]:
    """A line's height with its text: as it stands, and with each number taken as the page's."""
    height, text = round((row[0].y - page.top) / 8), _text(row)
    yield height, text
    for number in re.finditer(r"(?<!\d)\d{1,4}(?!\d)", text):
        yield height, f"{text[: number.start()]}\0{int(number[0]) - page.number}\0{text[number.end() :]}"
