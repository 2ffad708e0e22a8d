"""Reads a page's words, with their places and fonts, from PDFium."""

import ctypes
import math
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from knowledge.parsers.formatting import symbols
from knowledge.parsers.layout.geometry import Box, Span, turned
from knowledge.parsers.pdf.drawing import Handle, address

# PDFium gives U+0002 for a hyphen that ends a line, and no line break after it.
LINE_END_HYPHEN = "\x02"
WORD = re.compile(r"[^\s\x02]+\x02?")
LINE = re.compile(r"[^\r\n\x02]+\x02?")
# The direction of text that runs at an angle, as a watermark does.
SLANTED = -1

_MAX_SIZE = 10_000
_BOLD_FONT = re.compile(r"bold|black|heavy|demi|-medi\b|cmbx|sfbx", re.IGNORECASE)
_MONOSPACED_FONT = re.compile(r"courier|mono(?!type)|consol|menlo|cmtt", re.IGNORECASE)
# What a symbol font gives where the file does not say what its glyphs mean. It has no Latin letters of its own.
_SYMBOL_CODE = re.compile("[A-Za-z\uf020-\uf0ff]")

# LibreOffice draws both Symbol and Wingdings with this font, and keeps their codes. Those that are common in
# Wingdings are rare in Symbol, or are Greek letters, which seldom begin a line.
_STAND_IN = "OpenSymbol"
_WINGDINGS = "\uf06f\uf076\uf0a7\uf0a8\uf0d8\uf0e0\uf0e8\uf0f0\uf0fb\uf0fc\uf0fd\uf0fe"
_WINGDINGS_BULLETS = "\uf06c\uf06e\uf071\uf072\uf075\uf078"


@dataclass(slots=True)
class Word(Span):
    """A word, or as much of it as is in one style. Each character has an index in PDFium, from `start` on."""

    start: int = 0
    baseline: float = 0
    font: str = ""
    continues_word: bool = False


class _Font(NamedTuple):
    name: str
    bold: bool
    monospaced: bool
    is_symbolic: bool


class _Style(NamedTuple):
    direction: int
    size: float
    baseline: float
    font: _Font


class Characters:
    """Calls into PDFium are the cost of parsing, so most words are asked only for their first and last character."""

    def __init__(self, text_page: pypdfium2.PdfTextPage) -> None:
        self.text = _characters(text_page)
        self._handle = text_page.raw
        self._rectangle = pdfium.FS_RECTF()
        self._to_rectangle = ctypes.pointer(self._rectangle)
        self._matrix = pdfium.FS_MATRIX()
        self._styles: dict[bytes, _Style] = {}
        self._fonts: dict[bytes, _Font] = {}

    def words_by_direction(self) -> dict[int, list[Word]]:
        """The words under the number of clockwise quarter turns that set them upright, and placed as if turned."""
        found: dict[int, list[Word]] = defaultdict(list)
        for line in LINE.finditer(self.text):
            places = [match.span() for match in WORD.finditer(self.text, *line.span()) if match[0].strip("\0")]
            last_style = self._style(places[-1][1] - 1) if places else None
            style = None
            for start, end in places:
                # A text object's characters follow each other, so the line's last one has no others among its own.
                if style is None or style is not last_style:
                    style = self._style(start)
                if style is last_style or end - start == 1 or self._style(end - 1) is style:
                    found[style.direction] += self._words(start, end, style)
                else:
                    found[style.direction] += self._pieces(start, end)
        return found

    def split(self, word: Word, direction: int) -> list[Word]:
        """Each of the word's characters."""
        boxes = (self.box(word.start + offset, direction) for offset in range(len(word.text)))
        return [
            replace(word, text=text, left=box[0], right=box[2], start=word.start + at, continues_word=continues)
            for at, (text, box) in enumerate(zip(word.text, boxes, strict=True))
            for continues in [word.continues_word or at > 0]
        ]

    def box(self, index: int, direction: int = 0) -> Box:
        """The room that a character takes on its line."""
        rectangle = self._rectangle
        pdfium.FPDFText_GetLooseCharBox(self._handle, index, self._to_rectangle)
        box = (rectangle.left, -rectangle.top, rectangle.right, -rectangle.bottom)
        return turned(box, direction) if direction > 0 else box

    def glyph_box(self, index: int) -> Box:
        left, right, bottom, top = (ctypes.c_double() for _ in range(4))
        pdfium.FPDFText_GetCharBox(self._handle, index, left, right, bottom, top)
        return left.value, -top.value, right.value, -bottom.value

    def owner(self, index: int) -> bytes:
        """The address of the text object that draws a character."""
        return address(pdfium.FPDFText_GetTextObject(self._handle, index))

    def font(self, index: int) -> str:
        return self._style(index).font.name

    def is_unmapped(self, index: int) -> bool:
        """Whether the font does not say which character this is, so that PDFium gave the glyph's number."""
        return bool(pdfium.FPDFText_HasUnicodeMapError(self._handle, index) == 1)

    def _pieces(self, start: int, end: int) -> Iterator[Word]:
        style, last = self._style(start), None
        for index in range(start + 1, end + 1):
            following = self._style(index) if index < end else None
            # Some programs make an object of each letter, and those need not be parted.
            if following is style or (
                following == style and (index + 1 == end or self._style(index + 1) is not following)
            ):
                style = following
                continue
            for word in self._words(start, index, style):
                word.continues_word = last is not None and word.start == start and _is_continued(last, word)
                yield (last := word)
            start, style = index, following or style

    def _words(self, start: int, end: int, style: _Style) -> list[Word]:
        direction, size, baseline, (font, bold, monospaced, is_symbolic) = style
        left, top, right, bottom = self.box(start, direction)
        size = min(size if size > 1 else max(bottom - top, 1), _MAX_SIZE)
        text = self._symbols(start, end, font) if is_symbolic else self.text[start:end]
        last = self.box(end - 1, direction)
        is_whole = text.isascii() and abs(last[3] - bottom) < size and 0 <= last[0] - left < len(text) * size
        word = Word(text, left, top, last[2], bottom, size, bold, monospaced, None, (), 0, start, baseline, font)
        if is_whole or direction == SLANTED:
            return [word]
        # Without spaces, as in Chinese, one "word" can run over several cells or lines.
        words, word.right = [word], right
        for index in range(start + 1, end):
            left, top, right, bottom = self.box(index, direction)
            if abs(bottom - word.bottom) > size or not word.left - size < left < word.right + 0.5 * size:
                word.text, rest = word.text[: index - word.start], word.text[index - word.start :]
                word = replace(word, text=rest, left=left, top=top, right=right, bottom=bottom, start=index)
                words.append(word)
            word.right = max(word.right, right)
        return words

    def _symbols(self, start: int, end: int, font: str) -> str:
        text = self.text[start:end]
        if font.endswith(_STAND_IN):
            is_bullet = text in _WINGDINGS_BULLETS and self.text[start - 1 : start] in ("", "\n")
            font = "Wingdings" if is_bullet or text[0] in _WINGDINGS else "Symbol"
        elif "dings" in font.lower():
            return symbols.to_unicode(text, font)
        return _SYMBOL_CODE.sub(lambda code: symbols.to_unicode(code[0], font), text)

    def _style(self, index: int) -> _Style:
        """The same for every character of a text object, so it is looked up once for each."""
        text_object = pdfium.FPDFText_GetTextObject(self._handle, index)
        key = address(text_object)
        if key not in self._styles:
            matrix = self._matrix
            pdfium.FPDFText_GetMatrix(self._handle, index, matrix)
            turns = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
            direction = round(turns) % 4 if abs(math.remainder(turns, 1)) < 0.15 else SLANTED
            size = pdfium.FPDFText_GetFontSize(self._handle, index) * math.hypot(matrix.c, matrix.d)
            baseline = (-matrix.f, matrix.e, matrix.f, -matrix.e)[direction]
            self._styles[key] = _Style(direction, size, baseline, self._font(text_object, index))
        return self._styles[key]

    def _font(self, text_object: Handle, index: int) -> _Font:
        key = address(pdfium.FPDFTextObj_GetFont(text_object))
        if key not in self._fonts:
            buffer = ctypes.create_string_buffer(256)
            pdfium.FPDFText_GetFontInfo(self._handle, index, buffer, len(buffer), None)
            name = buffer.value.decode("latin-1")
            is_bold, is_monospaced = bool(_BOLD_FONT.search(name)), bool(_MONOSPACED_FONT.search(name))
            is_symbolic = symbols.is_symbol_font(name) or name.endswith(_STAND_IN)
            self._fonts[key] = _Font(name, is_bold, is_monospaced, is_symbolic)
        return self._fonts[key]


def _is_continued(last: Word, word: Word) -> bool:
    """Text that is too long for its cell runs under the next cell's. An accent or a script may overlap too."""
    is_alike = (last.size, last.baseline) == (word.size, word.baseline) and last.text[-1].isalnum()
    overlap = 0.15 if is_alike and word.text[0].isalnum() and last.text.isascii() else 2
    return -overlap * word.size < word.left - last.right < 0.5 * word.size


def _characters(text_page: pypdfium2.PdfTextPage) -> str:
    """One character for each of PDFium's indexes. Its bulk text omits those that it cannot map."""
    count = text_page.count_chars()
    text: str = text_page.get_text_range()
    if len(text) == count:
        # U+FFFE stands for both a hyphen that ends a line and a glyph without a character.
        return re.sub("\ufffe", lambda mark: chr(pdfium.FPDFText_GetUnicode(text_page.raw, mark.start())), text)
    codes = (pdfium.FPDFText_GetUnicode(text_page.raw, index) for index in range(count))
    return "".join(chr(code) if code <= sys.maxunicode else "\0" for code in codes)
