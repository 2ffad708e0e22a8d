"""Reads a page's words, with their places and fonts, from PDFium."""

import ctypes
import math
import re
from collections import defaultdict
from collections.abc import Iterator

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


class _Reader:
    """Calls into PDFium are the cost of parsing, so it asks about a word's first and last character only."""

    def __init__(self, text_page: pypdfium2.PdfTextPage) -> None:
        self._handle = text_page.raw
        self._rectangle = pdfium.FS_RECTF()
        self._matrix = pdfium.FS_MATRIX()
        self._font_name = ctypes.create_string_buffer(256)
        self._styles: dict[bytes, tuple[bool, bool]] = {}
        # One code at a time, because positions in PDFium's bulk text do not match character indexes.
        codes = (pdfium.FPDFText_GetUnicode(self._handle, index) for index in range(text_page.count_chars()))
        self._text = "".join(chr(code) if code < 0x110000 else "\0" for code in codes)

    def words(self) -> Iterator[tuple[int, Span]]:
        for match in _WORD.finditer(self._text):
            if match[0].strip("\0"):
                yield from self._spans(*match.span())

    def _spans(self, start: int, end: int) -> Iterator[tuple[int, Span]]:
        matrix = self._matrix
        pdfium.FPDFText_GetMatrix(self._handle, start, matrix)
        quarters = round(math.atan2(matrix.b, matrix.a) / (math.pi / 2)) % 4
        first = self._box(start, quarters)
        size = pdfium.FPDFText_GetFontSize(self._handle, start) * math.hypot(matrix.c, matrix.d)
        size = size if size > 1 else max(first[3] - first[1], 1)
        style = self._style(start)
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

    def _style(self, index: int) -> tuple[bool, bool]:
        self._font_name.value = b""
        pdfium.FPDFText_GetFontInfo(self._handle, index, self._font_name, len(self._font_name), None)
        name = self._font_name.value
        if name not in self._styles:
            self._styles[name] = (bool(_BOLD_FONT.search(name)), bool(_MONOSPACED_FONT.search(name)))
        return self._styles[name]


def _hyphenated(word: str) -> str:
    return word.replace(_LINE_END_HYPHEN, "-")
