"""Where a Word 97-2003 file keeps its text. The names in comments are those of [MS-DOC]."""

import struct
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from knowledge.parsers import office
from knowledge.parsers.blocks import NEEDS_PASSWORD, Unreadable
from knowledge.parsers.office import compound
from knowledge.parsers.office.records import integer

_STORIES = ("body", "footnotes", "margins", "macros", "comments", "endnotes", "boxes", "margin boxes")
_STORY_LENGTHS, _TABLES, _PIECES = 0x4C, 0x9A, 33
_ENCRYPTED, _SECOND_TABLE_STREAM = 0x100, 0x200
_ONE_BYTE_TEXT = 0x40000000


class Piece(NamedTuple):
    """Characters that follow each other in the file. `width` is the bytes of each, and `changes` its Prm."""

    offset: int
    length: int
    width: int
    changes: int = 0

    def cut(self, start: int, stop: int) -> "Piece":
        return Piece(self.offset + start * self.width, stop - start, self.width, self.changes)


class WordFile:
    def __init__(self, data: bytes) -> None:
        self.storages = compound.storages(data)
        streams = {name.lower(): content for name, content in self.storages[""].items()}
        self.stream, self.data = streams["worddocument"], streams.get("data", b"")
        flags = integer(self.stream, 0x0A, 2)
        if flags & _ENCRYPTED:
            raise Unreadable(NEEDS_PASSWORD)
        if integer(self.stream, 2, 2) < 0xC0:
            raise Unreadable("The file is from Word 95 or earlier; save it as DOCX.")
        self._table_name = "1Table" if flags & _SECOND_TABLE_STREAM else "0Table"
        self._tables = streams[self._table_name.lower()]
        lengths = struct.unpack_from("<8I", self.stream, _STORY_LENGTHS)
        office.check_text_size(sum(lengths))
        self.stories = dict(zip(_STORIES, (range(*ends) for ends in pairwise([0, *accumulate(lengths)])), strict=True))

        clx, at = self.table(_PIECES), 0
        self.piece_changes: list[bytes] = []
        while clx[at] == 1:
            end = at + 3 + integer(clx, at + 1, 2)
            self.piece_changes.append(clx[at + 3 : end])
            at = end
        self._pieces = _entries(clx[at + 5 :], 8)
        self._starts = [span.start for span, _ in self._pieces]
        self._head = clx[:at]

    def table(self, index: int, *, with_rest: bool = False) -> bytes:
        """By its place in FibRgFcLcb97. The levels of lists follow their table, beyond its stated size."""
        offset, size = struct.unpack_from("<II", self.stream, _TABLES + 8 * index)
        return self._tables[offset : None if with_rest and size else offset + size]

    def entries(self, index: int, size: int = 0) -> list[tuple[range, bytes]]:
        return _entries(self.table(index), size)

    def parts(self, index: int, story: str, size: int = 0) -> list[range]:
        """The characters of each note, header or text box in a story."""
        whole = self.stories[story]
        return [whole[span.start : span.stop] for span, _ in self.entries(index, size)]

    def pieces(self, characters: range) -> Iterator[tuple[int, Piece]]:
        """Each with the position of its first character."""
        for index in range(max(bisect_right(self._starts, characters.start) - 1, 0), len(self._pieces)):
            span, entry = self._pieces[index]
            if span.start >= characters.stop:
                return
            offset, changes = struct.unpack_from("<IH", entry, 2)
            width = 1 if offset & _ONE_BYTE_TEXT else 2
            whole = Piece((offset & ~_ONE_BYTE_TEXT) * width // 2, len(span), width, changes)
            start, stop = max(span.start, characters.start), min(span.stop, characters.stop)
            if start < stop:
                yield start, whole.cut(start - span.start, stop - span.start)

    def text(self, piece: Piece) -> str:
        """A character for each position, so an emoji is its two halves."""
        content = self.stream[piece.offset : piece.offset + piece.length * piece.width]
        if len(content) < piece.length * piece.width:
            raise ValueError("text beyond the end of the file")
        if piece.width == 1:
            return content.decode("cp1252", "replace")
        text = content.decode("utf-16-le", "surrogatepass")
        return text if len(text) == piece.length else "".join(map(chr, struct.unpack(f"<{piece.length}H", content)))

    def with_body(self, pieces: list[Piece], added: bytes) -> bytes:
        """A file whose only story is these pieces. They may point into `added`, which follows the old stream."""
        positions = [0, *accumulate(piece.length for piece in pieces)]
        table = bytearray(struct.pack(f"<{len(positions)}I", *positions))
        for offset, _, width, changes in pieces:
            table += struct.pack("<HIH", 0, offset if width == 2 else offset * 2 | _ONE_BYTE_TEXT, changes)
        clx = self._head + struct.pack("<BI", 2, len(table)) + table
        stream = bytearray(self.stream + added)
        struct.pack_into("<8I", stream, _STORY_LENGTHS, positions[-1], *[0] * 7)
        struct.pack_into("<II", stream, _TABLES + 8 * _PIECES, len(self._tables), len(clx))
        for done in (2, 46, 73, 74):  # The marks of notes and the numbers of lists are in the text now.
            struct.pack_into("<II", stream, _TABLES + 8 * done, 0, 0)
        return compound.file_of(
            {"WordDocument": bytes(stream), self._table_name: self._tables + clx, "Data": self.data}
        )


def _entries(plc: bytes, size: int) -> list[tuple[range, bytes]]:
    """A PLC: positions, then an entry of this size for the stretch between each two."""
    count = (len(plc) - 4) // (4 + size)
    if count < 1:
        return []
    spans = pairwise(struct.unpack_from(f"<{count + 1}I", plc))
    start = 4 * (count + 1)
    return [(range(*ends), plc[start + at * size : start + (at + 1) * size]) for at, ends in enumerate(spans)]
