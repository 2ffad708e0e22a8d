"""Finds what office-oxide passes over on a slide: merged cells, hidden shapes, comments and embedded files.

The records are those of [MS-PPT].
"""

import struct
import zlib
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from knowledge.parsers import office
from knowledge.parsers.blocks import Block, Unreadable
from knowledge.parsers.limits import MAX_BYTES
from knowledge.parsers.office import compound, records, slides
from knowledge.parsers.office.reading import OBJECT, RECORDING, Reading
from knowledge.parsers.office.records import GROUP, SHAPE, Record, integer
from knowledge.parsers.ppt import symbol_runs
from knowledge.parsers.tables.merges import Merge

_SLIDE_LIST, _SLIDE_ENTRY, _OBJECT, _OBJECT_LINK, _MEDIA = 4080, 1011, 4035, 3009, 4100
_WIDE_TEXT, _NARROW_TEXT, _STRING, _EXTENSION, _COMMENT, _LIST_STYLES = 4000, 4008, 4026, 5003, 12000, 4012
_PLACE_IN_GROUP, _PLACE_ON_SLIDE = 0xF00F, 0xF010
_CURRENT_USER, _SETTINGS, _TIMING, _MOTION = 4086, 1001, 0xF144, 0xF12E
_IS_TABLE, _IMAGE = 0x39F, 0x104
_NUMBERED = 1 << 25
_UNITS_PER_CENTIMETRE = 227


class Cell(NamedTuple):
    lines: list[str]
    place: Merge


class Deck:
    def __init__(self, data: bytes) -> None:
        storages = compound.storages(data)
        # PowerPoint 97 could save a deck for its predecessor too.
        streams = storages.get("PP97_DUALSTORAGE") or storages[""]
        if integer(streams["Current User"], 2, 2) != _CURRENT_USER:
            raise Unreadable("The file is from PowerPoint 95 or earlier; save it as PPTX.")
        self._stream = memoryview(streams["PowerPoint Document"])
        self._offsets: dict[int, int] = {}
        # Each save adds its changes and points to the save before it, so the first entry found is the newest.
        at = integer(streams["Current User"], 16)
        document_id = integer(self._at(at).body, 16)
        while at:
            save = self._at(at).body
            self._add_directory(self._at(integer(save, 12)).body)
            at = integer(save, 8) if integer(save, 8) < at else 0
        document = self._record(document_id)
        lists = [found for found in document.children(_SLIDE_LIST) if found.instance == 0]
        entries = [integer(entry.body) for found in lists for entry in found.children(_SLIDE_ENTRY)]
        self.slides = [self._record(key) for key in entries]
        office.check_text_size(sum(len(slide.body) for slide in self.slides))
        self._size = (integer(document.first(_SETTINGS)), integer(document.first(_SETTINGS), 4))
        self.symbols = symbol_runs.characters(document, self.slides)
        self._objects = {integer(item.body, 8): integer(item.body, 16) for item in document.descendants(_OBJECT)}
        self._recordings = {integer(item.body) for item in document.descendants(_MEDIA)}

    def hidden_texts(self, slide: Record) -> list[list[str]]:
        return [_lines(shape) for shape, is_shown in self._shapes(slide) if not is_shown]

    def _shapes(self, slide: Record) -> Iterator[tuple[Record, bool]]:
        # An animation may move a shape in from beside the slide.
        is_still = not any(timing.first(_MOTION) for timing in _extensions(slide, _TIMING))
        for shape in slide.descendants(SHAPE):
            place, is_beside = shape.first(_PLACE_ON_SLIDE), False
            if is_still and len(place) == 8:
                top, left, right, bottom = struct.unpack("<4h", place)
                is_beside = slides.is_beside(left, top, right - left, bottom - top, self._size)
            yield shape, not (is_beside or records.is_hidden(shape))

    def objects(self, slide: Record, reading: Reading) -> list[Block]:
        """The content of the slide's embedded files. Large pictures and recordings go into the warning."""
        blocks = []
        for shape, is_shown in self._shapes(slide):
            link, place = shape.first(_OBJECT_LINK), shape.first(_PLACE_ON_SLIDE)
            if not is_shown:
                continue
            if not link and len(place) == 8 and _IMAGE in records.properties(shape):
                top, left, right, bottom = struct.unpack("<4h", place)
                reading.picture((right - left) * (bottom - top) / _UNITS_PER_CENTIMETRE**2)
            elif link and integer(link) in self._recordings:
                reading.warn(RECORDING)
            elif link and reading.is_first_time(key := self._objects.get(integer(link), -1)):
                try:
                    stored = self._record(key)
                    data = (
                        zlib.decompressobj().decompress(stored.body[4:], MAX_BYTES) if stored.instance else stored.body
                    )
                except (KeyError, ValueError, zlib.error):
                    reading.warn(OBJECT)
                else:
                    blocks += reading.embedded(bytes(data))
        return blocks

    def _add_directory(self, directory: memoryview) -> None:
        at = 0
        while at < len(directory):
            count, first = divmod(integer(directory, at), 1 << 20)
            for index in range(count):
                self._offsets.setdefault(first + index, integer(directory, at + 4 + 4 * index))
            at += 4 + 4 * count

    def _record(self, key: int) -> Record:
        return self._at(self._offsets[key])

    def _at(self, offset: int) -> Record:
        if record := next(records.records(self._stream[offset:]), None):
            return record
        raise ValueError("a record beyond the end of the file")


def tables(slide: Record) -> Iterator[list[Cell]]:
    """A table is a group of boxes, whose edges give its rows and columns."""
    for group in slide.descendants(GROUP):
        shapes = list(group.children(SHAPE))
        if not shapes or not integer(records.properties(shapes[0]).get(_IS_TABLE, b"")) & 1:
            continue
        boxes = []
        for shape in shapes[1:]:
            left, top, right, bottom = struct.unpack_from("<4i", shape.first(_PLACE_IN_GROUP) + bytes(16))
            if left < right and top < bottom:  # Not the lines between them
                boxes.append((left, top, right, bottom, shape))
        lefts, tops = sorted({box[0] for box in boxes}), sorted({box[1] for box in boxes})
        cells = []
        for left, top, right, bottom, shape in boxes:
            # An edge may overshoot its neighbour's by rounding.
            last = bisect_left(tops, max(bottom - 2, top + 1)) - 1, bisect_left(lefts, max(right - 2, left + 1)) - 1
            cells.append(Cell(_lines(shape), Merge(bisect_left(tops, top), bisect_left(lefts, left), *last)))
        yield cells


def comments(slide: Record) -> Iterator[tuple[str, str]]:
    for comment in _extensions(slide, _COMMENT):
        strings = {string.instance: records.text(string.body) for string in comment.children(_STRING)}
        yield strings.get(0, ""), strings.get(1, "")


def has_list_numbers(slide: Record) -> bool:
    """The style of a numbered run: a mask that says so, perhaps a picture's index, and then a flag that is set."""
    for styles in _extensions(slide, _LIST_STYLES):
        for at in range(0, len(styles.body), 2):
            mask = integer(styles.body, at)
            if mask & ~(3 << 23) == _NUMBERED and integer(styles.body, at + 4 + 2 * (mask >> 23 & 1), 2) == 1:
                return True
    return False


def _extensions(slide: Record, kind: int) -> Iterator[Record]:
    """What later versions of PowerPoint added."""
    for extension in slide.descendants(_EXTENSION):
        yield from (record for record in records.records(extension.body) if record.kind == kind)


def _lines(shape: Record) -> list[str]:
    text = records.text(shape.first(_WIDE_TEXT)) or shape.first(_NARROW_TEXT).decode("latin-1")
    return [line for line in text.split("\r") if line.strip()]
