"""Looks up what a Word 97-2003 file keeps beside its text: notes, comments, headers, drawings and form fields."""

import struct
from collections.abc import Iterator

from knowledge.parsers.doc.file import WordFile
from knowledge.parsers.doc.formatting import WHITE, settings
from knowledge.parsers.formatting import marks
from knowledge.parsers.office import fields, records
from knowledge.parsers.office.records import Record, integer

_SECTIONS, _MARGINS, _DOCUMENT_SETTINGS, _AUTHORS, _DRAWINGS = 6, 11, 31, 36, 50
_TITLE_PAGE = 0x300A
_SHAPE_ID = 0xF00A
_TICK_BOX, _DROP_DOWN, _UNCHANGED = 1, 2, 25
_FILL_COLOUR = 0x181
_TWIPS_PER_CENTIMETRE = 567


def notes(file: WordFile) -> dict[int, range]:
    """By the position of their marks."""
    found: dict[int, range] = {}
    for references, texts, story in ((2, 3, "footnotes"), (46, 47, "endnotes")):
        starts = (span.start for span, _ in file.entries(references, 2))
        found.update(zip(starts, file.parts(texts, story), strict=False))
    return found


def comments(file: WordFile) -> dict[int, tuple[str, range]]:
    authors = dict(enumerate(_strings(file.table(_AUTHORS), 0)))
    pairs = zip(file.entries(4, 30), file.parts(5, "comments"), strict=False)
    return {span.start: (authors.get(integer(entry, 20, 2), ""), text) for (span, entry), text in pairs}


def margins(file: WordFile) -> Iterator[tuple[str, range]]:
    """The headers and footers that are shown. Six separators of notes come before them."""
    has_even = bool(integer(file.table(_DOCUMENT_SETTINGS), 0, 1) & 1)
    has_first = False
    for _, section in file.entries(_SECTIONS, 12):
        at = integer(section, 2)
        changes = file.stream[at + 2 : at + 2 + integer(file.stream, at, 2)]
        has_first = has_first or (_TITLE_PAGE, b"\1") in settings(changes)
    kinds = ("header", "header", "footer", "footer", "header", "footer")
    shown = (has_even, True, has_even, True, has_first, has_first)
    for index, text in enumerate(file.parts(_MARGINS, "margins")[6:]):
        if text and shown[index % 6]:
            yield kinds[index % 6], text


def drawings(file: WordFile) -> dict[int, tuple[float, list[Record]]]:
    """The area and the shapes of each, by the position of its anchor."""
    shapes = {}
    for drawing in _drawing_layers(file):
        for item in (item for group in drawing.children(records.GROUP) for item in group.children()):
            shapes[integer(item.first(_SHAPE_ID))] = (
                [item] if item.kind == records.SHAPE else list(item.descendants(records.SHAPE))
            )
    found = {}
    for table, story in ((40, "body"), (41, "margins")):
        for span, anchor in file.entries(table, 26):
            key, left, top, right, bottom = struct.unpack_from("<I4i", anchor)
            area = (right - left) * (bottom - top) / _TWIPS_PER_CENTIMETRE**2
            found[file.stories[story].start + span.start] = (area, shapes.get(key, []))
    return found


def has_page_colour(file: WordFile) -> bool:
    """The page's background is the shape that belongs to no group."""
    backgrounds = (shape for drawing in _drawing_layers(file) for shape in drawing.children(records.SHAPE))
    return any(records.properties(shape).get(_FILL_COLOUR, WHITE) != WHITE for shape in backgrounds)


def _drawing_layers(file: WordFile) -> Iterator[Record]:
    content = memoryview(file.table(_DRAWINGS))
    at = 8 + integer(content, 4)
    while drawing := next(records.records(content[at + 1 :]), None):
        at += 9 + len(drawing.body)
        yield drawing


def picture_area(file: WordFile, location: int) -> float:
    width, height, across, down = (integer(file.data, location + at, 2) for at in (28, 30, 32, 34))
    return width * across * height * down / (1000 * _TWIPS_PER_CENTIMETRE) ** 2


def answer(file: WordFile, location: int) -> str:
    """That of a form's tick box or drop-down, from its FFData."""
    form = file.data[location + integer(file.data, location + 4, 2) : location + integer(file.data, location)]
    kind, chosen = integer(form, 4, 2) & 3, integer(form, 4, 2) >> 2 & 0x1F
    at = 14 + 2 * integer(form, 10, 2)
    if chosen == _UNCHANGED:
        chosen = integer(form, at, 2)
    if kind != _DROP_DOWN:
        return marks.tick_box(bool(chosen)) if kind == _TICK_BOX else ""
    at += 2
    for _ in range(5):  # Its format, two help texts and two macros
        at += 4 + 2 * integer(form, at, 2)
    return fields.choice(list(_strings(form, at + 6)), chosen)


def _strings(data: bytes, at: int) -> Iterator[str]:
    while at < len(data):
        end = at + 2 + 2 * integer(data, at, 2)
        yield records.text(data[at + 2 : end])
        at = end
