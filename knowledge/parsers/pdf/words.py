"""Reads a page's words, with their places and fonts, from PDFium."""

import ctypes
import math
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from knowledge.parsers.layout.geometry import Box, Span, turned

# PDFium gives U+0002 for a hyphen that ends a line, and no line break after it.
_LINE_END_HYPHEN = "\x02"
_WORD = re.compile(r"[^\s\x02]+\x02?")
_BOLD_FONT = re.compile(rb"bold|black|heavy|demi|-medi\b|cmbx|sfbx", re.IGNORECASE)
_MONOSPACED_FONT = re.compile(rb"courier|mono(?!type)|consol|menlo|cmtt", re.IGNORECASE)


def words_by_direction(page: pypdfium2.PdfPage) -> dict[int, list[Span]]:
    """The words under the number of clockwise quarter turns that set them upright, and placed as if turned."""
    text_page = page.get_textpage()
    try:
        found = defaultdict(list)
        for quarters, word in _Reader(text_page).words():
            found[quarters].append(word)
        return found
    finally:
        text_page.close()


class _Style(NamedTuple):
    quarters: int
    size: float
    bold_and_monospaced: tuple[bool, bool]


class _Reader:
    """Calls into PDFium are the cost of parsing, so it asks about a word's first and last character only."""

    def __init__(self, text_page: pypdfium2.PdfTextPage) -> None:
        self._handle = text_page.raw
        self._rectangle = pdfium.FS_RECTF()
        self._styles: dict[int, _Style] = {}
        self._text = _characters(text_page)

    def words(self) -> Iterator[tuple[int, Span]]:
        for match in _WORD.finditer(self._text):
            if match[0].strip("\0"):
                yield from self._spans(*match.span())

    def _spans(self, start: int, end: int) -> Iterator[tuple[int, Span]]:
        quarters, size, style = self._style(start)
        first = self._box(start, quarters)
        size = size if size > 1 else max(first[3] - first[1], 1)
        text = self._text[start:end]
        last = self._box(end - 1, quarters)
        if text.isascii() and abs(last[3] - first[3]) < size and 0 <= last[0] - first[0] < len(text) * size:
            yield quarters, Span(_hyphenated(text), first[0], first[1], last[2], first[3], size, *style)
            return
        # Without spaces, as in Chinese, one "word" can run over several cells or lines.
        left, top, right, bottom = first
        for index in range(start + 1, end):
            box = self._box(index, quarters)
            if abs(box[3] - bottom) > size or not left - size < box[0] < right + 0.5 * size:
                yield quarters, Span(self._text[start:index], left, top, right, bottom, size, *style)
                start, (left, top, right, bottom) = index, box
            right = max(right, box[2])
        yield quarters, Span(_hyphenated(self._text[start:end]), left, top, right, bottom, size, *style)

    def _box(self, index: int, quarters: int) -> Box:
        rectangle = self._rectangle
        pdfium.FPDFText_GetLooseCharBox(self._handle, index, rectangle)
        box = (rectangle.left, -rectangle.top, rectangle.right, -rectangle.bottom)
        return turned(box, quarters) if quarters else box

    def _style(self, index: int) -> _Style:
        """The same for every character of a text object, so it is looked up once for each."""
        text_object = pdfium.FPDFText_GetTextObject(self._handle, index)
        address = ctypes.addressof(text_object.contents) if text_object else 0
        if address not in self._styles:
            matrix, font = pdfium.FS_MATRIX(), ctypes.create_string_buffer(256)
            pdfium.FPDFText_GetMatrix(self._handle, index, matrix)
            pdfium.FPDFText_GetFontInfo(self._handle, index, font, len(font), None)
            self._styles[address] = _Style(
                round(math.atan2(matrix.b, matrix.a) / (math.pi / 2)) % 4,
                pdfium.FPDFText_GetFontSize(self._handle, index) * math.hypot(matrix.c, matrix.d),
                (bool(_BOLD_FONT.search(font.value)), bool(_MONOSPACED_FONT.search(font.value))),
            )
        return self._styles[address]


def _characters(text_page: pypdfium2.PdfTextPage) -> str:
    """One character for each of PDFium's indexes. Its bulk text omits those that it cannot map."""
    count = text_page.count_chars()
    text: str = text_page.get_text_range()
    if len(text) == count:
        # U+FFFE stands for both a hyphen that ends a line and a glyph without a character.
        return re.sub("\ufffe", lambda mark: chr(pdfium.FPDFText_GetUnicode(text_page.raw, mark.start())), text)
    codes = (pdfium.FPDFText_GetUnicode(text_page.raw, index) for index in range(count))
    return "".join(chr(code) if code <= sys.maxunicode else "\0" for code in codes)


def _hyphenated(word: str) -> str:
    return word.replace(_LINE_END_HYPHEN, "-")
