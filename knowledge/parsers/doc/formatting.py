"""Looks up the formatting that anydoc does not heed: hidden, deleted, raised and symbol characters."""

import struct
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from knowledge.parsers.doc.file import Piece, WordFile
from knowledge.parsers.formatting import symbols
from knowledge.parsers.office import records
from knowledge.parsers.office.records import integer
from knowledge.parsers.office.spans import SPECK, Look, Position

_STYLES, _CHARACTER_PAGES, _PARAGRAPH_PAGES, _FONTS = 1, 12, 13, 15
_DELETED, _HIDDEN, _SCRIPT, _RAISED = 0x0800, 0x083C, 0x2A48, 0x4845
_STYLE, _SIZE, _FONT, _SYMBOL, _LOCATION = 0x4A30, 0x4A43, 0x4A4F, 0x6A09, 0x6A03
_LIST, _DEPTH, _TABLE_DEFINITION = 0x460B, 0x260A, 0xD608
_COLOUR_NUMBER, _COLOUR, _WHITE_NUMBER = 0x2A42, 0x6870, 8
WHITE = b"\xff\xff\xff\0"
# Highlighting and shading of characters; then a paragraph's shading, and its being in a table.
_FILLS = {0x2A0C, 0x4866, 0xCA71, 0x442D, 0xC64D, 0x2416}
_SHORT_CODES = {0x41: _DELETED, 0x5C: _HIDDEN, 0x68: _SCRIPT, 0x0C: _DEPTH}
_OPERAND_SIZES = (1, 1, 2, 4, 2, 2, 0, 3)
_SCRIPTS = {1: Position.SUPERSCRIPT, 2: Position.SUBSCRIPT}
_PAGE = 512
_TITLE = 62
_LONGEST_CHAIN = 20


class _Style(NamedTuple):
    built_in: int
    base: int
    paragraph: bytes
    characters: bytes


class Formatting:
    def __init__(self, file: WordFile) -> None:
        self._file = file
        self._fonts = dict(enumerate(_fonts(file.table(_FONTS))))
        self._styles = dict(enumerate(_styles(file.table(_STYLES))))
        self._characters = _runs(file, _CHARACTER_PAGES)
        self._paragraphs = _runs(file, _PARAGRAPH_PAGES)
        self._offsets = sorted(self._characters.keys() | self._paragraphs.keys())
        self._looks: list[tuple[bytes, bytes]] = []
        own = paragraph = b""
        for offset in self._offsets:
            own, paragraph = self._characters.get(offset, own), self._paragraphs.get(offset, paragraph)
            self._looks.append((own, paragraph))
        self._look, self._list_place = cache(self._resolved_look), cache(self._resolved_list_place)

    def runs(self, piece: Piece) -> Iterator[tuple[Piece, Look]]:
        done = 0
        while done < piece.length:
            index = bisect_right(self._offsets, piece.offset + done * piece.width)
            own, paragraph = self._looks[index - 1] if index else (b"", b"")
            stop = piece.length
            if index < len(self._offsets):
                stop = min(stop, -((piece.offset - self._offsets[index]) // piece.width))
            look = self._look(integer(paragraph, 0, 2), own, piece.changes)
            if look.is_white and (look.is_filled or self._is_filled(paragraph)):
                look = look._replace(is_white=False)
            yield piece.cut(done, stop), look
            done = stop

    def list_place(self, mark: Piece) -> tuple[int, int]:
        """The list and the depth of the paragraph that this mark ends."""
        return self._list_place(self._paragraph(mark), mark.changes)

    def is_title(self, mark: Piece) -> bool:
        style = self._styles.get(integer(self._paragraph(mark), 0, 2))
        return style is not None and style.built_in == _TITLE

    def _paragraph(self, mark: Piece) -> bytes:
        index = bisect_right(self._offsets, mark.offset)
        return self._looks[index - 1][1] if index else b""

    def _is_filled(self, paragraph: bytes) -> bool:
        layers = [*(style.paragraph for style in self._chain(integer(paragraph, 0, 2))), paragraph[2:]]
        return any(code in _FILLS for layer in layers for code, _ in settings(layer))

    def _resolved_list_place(self, paragraph: bytes, changes: int) -> tuple[int, int]:
        layers = [style.paragraph for style in self._chain(integer(paragraph, 0, 2))]
        layers += [paragraph[2:], self._quickly_saved(changes)]
        found = {code: integer(operand) for layer in layers for code, operand in settings(layer)}
        return found.get(_LIST, 0), found.get(_DEPTH, 0)

    def _resolved_look(self, paragraph_style: int, own: bytes, changes: int) -> Look:
        return self.changed(self._styled(Look(), paragraph_style), own + self._quickly_saved(changes))

    def _quickly_saved(self, changes: int) -> bytes:
        """A quick save keeps changes with the piece: by their index, or a single one under a shorter code."""
        if changes & 1:
            return b"".join(self._file.piece_changes[changes >> 1 :][:1])
        code = _SHORT_CODES.get(changes >> 1 & 0x7F)
        return struct.pack("<HB", code, changes >> 8) if code else b""

    def _chain(self, index: int) -> list[_Style]:
        """A style, after those that it is based on."""
        chain: list[_Style] = []
        while index in self._styles and len(chain) < _LONGEST_CHAIN:
            chain.insert(0, self._styles[index])
            index = chain[0].base
        return chain

    def _styled(self, look: Look, index: int) -> Look:
        for style in self._chain(index):
            look = self.changed(look, style.characters, is_style=True)
        return look

    def changed(self, look: Look, changes: bytes, *, is_style: bool = False) -> Look:
        for code, operand in settings(changes):
            number = integer(operand, 0, 2)
            if code == _STYLE and not is_style:
                look = self._styled(look, number)
            elif code == _HIDDEN:
                look = look._replace(is_hidden=_toggled(number, look.is_hidden))
            elif code == _DELETED:
                look = look._replace(is_deleted=_toggled(number, look.is_deleted))
            elif code in (_COLOUR, _COLOUR_NUMBER):
                look = look._replace(is_white=operand == WHITE if code == _COLOUR else number == _WHITE_NUMBER)
            elif code in _FILLS:
                look = look._replace(is_filled=look.is_filled or any(operand))
            elif code == _SIZE:
                look = look._replace(is_speck=0 < number <= SPECK)
            elif code == _SCRIPT:
                look = look._replace(position=_SCRIPTS.get(number, Position.ON_LINE))
            elif code == _RAISED and look.position not in _SCRIPTS.values():
                look = look._replace(position=Position.moved(int.from_bytes(operand, "little", signed=True)))
            elif code == _FONT:
                font = self._fonts.get(number, "")
                look = look._replace(font=font if symbols.is_symbol_font(font) else "")
            elif code == _SYMBOL:
                look = look._replace(symbol=symbols.to_unicode(records.text(operand[2:]), self._fonts.get(number, "")))
            elif code == _LOCATION:
                look = look._replace(location=integer(operand))
        return look


def settings(changes: bytes) -> Iterator[tuple[int, bytes]]:
    """The code and operand of each Sprm."""
    at = 0
    while at + 2 < len(changes):
        code = integer(changes, at, 2)
        size = _OPERAND_SIZES[code >> 13] or 1 + integer(changes, at + 2, 2 if code == _TABLE_DEFINITION else 1)
        yield code, changes[at + 2 : at + 2 + size]
        at += 2 + size


def _toggled(operand: int, inherited: bool) -> bool:
    """0x80 means as in the style, and 0x81 the opposite."""
    return bool(operand & 1) != (inherited and operand >= 0x80)


def _runs(file: WordFile, table: int) -> dict[int, bytes]:
    """The formatting that starts at each offset. That of a paragraph begins with its style."""
    found: dict[int, bytes] = {}
    for start in sorted({integer(entry) * _PAGE for _, entry in file.entries(table, 4)}):
        page = file.stream[start : start + _PAGE]
        count = integer(page, _PAGE - 1, 1)
        for index, (first, last) in enumerate(pairwise(integer(page, 4 * at) for at in range(count + 1))):
            at = 2 * integer(page, 4 * (count + 1) + index * (1 if table == _CHARACTER_PAGES else 13), 1)
            size = page[at]
            if table == _PARAGRAPH_PAGES:
                at, size = (at, 2 * size - 1) if size else (at + 1, 2 * page[at + 1])
            found[first] = page[at + 1 : at + 1 + size] if at > 1 else b""
            found.setdefault(last, b"")
    return found


def _fonts(table: bytes) -> Iterator[str]:
    at = 4
    while at < len(table):
        yield records.text(table[at + 40 : at + 1 + table[at]])
        at += 1 + table[at]


def _styles(sheet: bytes) -> Iterator[_Style]:
    at, fixed_size = 2 + integer(sheet, 0, 2), integer(sheet, 4, 2)
    for _ in range(integer(sheet, 2, 2)):
        size = integer(sheet, at, 2)
        style, at = sheet[at + 2 : at + 2 + size], at + 2 + size + size % 2
        kind, base = integer(style, 2, 2) & 0xF, integer(style, 2, 2) >> 4
        start = fixed_size + 4 + 2 * integer(style, fixed_size, 2)
        paragraph = b""
        if kind == 1:
            size = integer(style, start, 2)
            paragraph = style[start + 4 : start + 2 + size]
            start += 2 + size + size % 2
        yield _Style(
            integer(style, 0, 2) & 0xFFF, base, paragraph, style[start + 2 : start + 2 + integer(style, start, 2)]
        )
