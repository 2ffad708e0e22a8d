"""Takes running headers, footers and page numbers out of the flow of the text."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from knowledge.parsers.formatting.strings import is_page_number, one_line
from knowledge.parsers.layout.geometry import Row, rows
from knowledge.parsers.layout.pages import Page

# The share of the page's height, at the top and at the bottom, where they can stand.
MARGIN = 0.14
_MAX_LINES = 3
# A page's printed number lags behind its place in the file by the pages of the front matter.
_MAX_FRONT_MATTER = 40
_NUMBER = re.compile(
    r"(?P<before>(?:\b(?:page|pg|p|sheet|slide|seite|pagina|página)\b\.?:?|第|[|·•–—]|(?<!\S)-) ?)?"
    r"(?<!\d)(?P<number>\d{1,4})(?!\d)"
    r"(?P<after> ?页(?:[ ,，/]*共 ?\d+ ?页)?| ?(?:of|von|de|sur|/) ?\d{1,4}\b| ?[|–—]| -(?!\S))?",
    re.IGNORECASE,
)


class RunningText(NamedTuple):
    """What first appears on a page, without page numbers."""

    headers: list[str]
    footers: list[str]


def take_running_text(pages: list[Page], body_size: float) -> list[RunningText]:
    candidates = [[(row, dict(_keys(row, page))) for row in _margin_rows(page)] for page in pages]
    seen = Counter(key for found in candidates for key in {key for _, keys in found for key in keys})
    # Three pages suffice in a long document, where the header changes with the chapter.
    needed = 2 if len(pages) < 6 else 3
    known: set[str] = set()
    taken = []
    for page, found in zip(pages, candidates, strict=True):
        running: set[int] = set()
        first = RunningText([], [])
        for row, keys in sorted(found, key=lambda candidate: candidate[0][0].y):
            text = _text(row)
            # A lone number of four digits is a year or an amount, unless it counts up.
            is_folio = is_page_number(text) and not (text.isdecimal() and len(text) > 3)
            words = "" if is_folio else next((words for key, words in keys.items() if seen[key] >= needed), None)
            if words is None:
                continue
            is_new = bool(words) and words not in known
            known.add(words)
            # Large type is a heading: it stays where it first appears.
            if is_new and row[0].size > 1.15 * (row[0].usual_size or body_size):
                continue
            running.update(map(id, row))
            if is_new:
                (first.headers if row[0].y < (page.top + page.bottom) / 2 else first.footers).append(words)
        page.spans = [span for span in page.spans if id(span) not in running]
        taken.append(first)
    return taken


def set_watermarks_aside(pages: list[Page], body_size: float) -> None:
    """Huge letters in the same place on most pages, below where a title stands, are no heading."""
    candidates = [
        [
            span
            for span in page.spans
            if span.size > 3 * (span.usual_size or body_size) and span.y > page.top + (page.bottom - page.top) / 4
        ]
        for page in pages
    ]
    seen = Counter(key for found in candidates for key in {(span.text, round(span.x)) for span in found})
    for page, found in zip(pages, candidates, strict=True):
        if marks := [span for span in found if span.text and seen[span.text, round(span.x)] > max(len(pages) / 2, 1)]:
            page.spans = [span for span in page.spans if span not in marks]
            page.asides.append(_text(marks))


def _margin_rows(page: Page) -> Iterator[Row]:
    """The outermost lines, if white space parts them from the body."""
    lines = rows(page.spans)
    margin = MARGIN * (page.bottom - page.top)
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


def _keys(row: Row, page: Page) -> Iterator[tuple[tuple[int, str], str]]:
    """What would be the same on another page, each with the words that are worth keeping.

    That is the line's height with its text: as it stands, and with each number taken as the page's.
    """
    height, text = round(100 * (row[0].y - page.top) / max(page.bottom - page.top, 1)), _text(row)
    yield (height, text), text
    alone = {row[0].text, row[-1].text}
    for match in _NUMBER.finditer(text):
        offset = int(match["number"]) - page.number
        # Invoice numbers count up too.
        if match["before"] or match["after"] or match["number"] in alone or -_MAX_FRONT_MATTER <= offset <= 0:
            key = f"{text[: match.start('number')]}\0{offset}\0{text[match.end('number') :]}"
            yield (height, key), one_line(f"{text[: match.start()]} {text[match.end() :]}").strip(" ,|·•–—-")
