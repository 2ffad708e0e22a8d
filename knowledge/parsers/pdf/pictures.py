"""Chooses the parts of a page that need OCR, and reads them."""

import hashlib
from dataclasses import dataclass, field

import pypdfium2

from knowledge.parsers import ocr
from knowledge.parsers.layout.geometry import Box, area_of, enclosing, intersection, placed, turned
from knowledge.parsers.layout.margins import MARGIN
from knowledge.parsers.pdf.drawing import Drawing, address, drawing_of
from knowledge.parsers.pdf.rendering import Rendering
from knowledge.parsers.pdf.words import Characters

# A page with no more text than this has only a page number, a caption or a stamp.
_FEW_CHARACTERS = 80
# As a share of the page. Among text, a smaller picture is a logo or an icon.
_MIN_SHARE, _MIN_SHARE_WITHOUT_TEXT = 0.06, 0.01
_MAX_PIECES = 2000


@dataclass
class Region:
    box: Box
    # Whether the page's text is mainly here, and not typed around it.
    is_scan: bool
    # Equal for the same picture in the same place on another page.
    key: tuple[object, ...] = ()
    # The fonts whose text is to be read from how it looks.
    fonts: set[str] = field(default_factory=set)


class Reader:
    """For the pages of one document. A picture that several of them show is looked at once."""

    def __init__(self) -> None:
        self._holds_text: dict[tuple[object, ...], bool] = {}
        self._readings: dict[tuple[object, ...], ocr.Reading] = {}

    def regions(self, page: pypdfium2.PdfPage, drawing: Drawing, typed: int, transcribed: list[Box]) -> list[Region]:
        """`typed` counts the page's characters. `transcribed` are the places of those that are an OCR layer."""
        is_in_outlines = drawing.curve_segments > 500 + 30 * typed and not transcribed
        if not typed:
            return [Region(drawing.box, is_scan=True)] if drawing.areas or drawing.rules or drawing.texts else []
        if is_in_outlines and self._may_hold_text(page, drawing, drawing.box):
            return [Region(drawing.box, is_scan=True)]
        found = []
        for box, key in _pictures(drawing):
            if not _matters(box, drawing.box, typed) or any(area_of(intersection(box, word)) for word in transcribed):
                continue
            if key not in self._holds_text:
                self._holds_text[key] = self._may_hold_text(page, drawing, box)
            if self._holds_text[key]:
                found.append(Region(box, area_of(box) > area_of(drawing.box) / 2 or typed <= _FEW_CHARACTERS, key))
        return found

    def _may_hold_text(self, page: pypdfium2.PdfPage, drawing: Drawing, box: Box) -> bool:
        return ocr.may_hold_text(Rendering(page, box, _scale(drawing.box) * 0.55, drawing.texts).pixels)

    def knows(self, region: Region) -> bool:
        return region.key in self._readings

    def read(self, page: pypdfium2.PdfPage, region: Region) -> ocr.Reading:
        """The lines are placed as the page's words of their direction are."""
        if self.knows(region):
            return self._readings[region.key]
        drawing = drawing_of(page)
        drawn = _objects_in(page, region.fonts)
        typed = [text for text in drawing.texts if address(text.handle) not in drawn]
        rendering = Rendering(page, region.box, _scale(drawing.box), typed)
        key = region.key or (region.box, hashlib.sha256(rendering.pixels.data).digest())
        if key not in self._readings:
            reading = ocr.read(rendering.pixels, page.get_rotation() // 90)
            left, top, _, _ = turned(region.box, reading.quarters)
            lines = [placed(line, left, top, 1 / rendering.scale) for line in reading.lines]
            for line in lines if not region.is_scan else ():
                line.usual_size = line.size  # The title of a chart is no heading of the document.
            self._readings[key] = reading._replace(lines=lines)
        return self._readings[key]


def _scale(page: Box) -> float:
    return ocr.LONGEST_SIDE / max(page[2] - page[0], page[3] - page[1], 1)


def _objects_in(page: pypdfium2.PdfPage, fonts: set[str]) -> set[bytes]:
    if not fonts:
        return set()
    text_page = page.get_textpage()
    characters = Characters(text_page)
    found = {characters.owner(index) for index in range(len(characters.text)) if characters.font(index) in fonts}
    text_page.close()
    return found


def _pictures(drawing: Drawing) -> list[tuple[Box, tuple[object, ...]]]:
    """Pictures that touch count as one, since a scan may be stored in strips or layers."""
    pieces = [(area.box, area.picture) for area in drawing.areas if area.picture]
    if len(pieces) > _MAX_PIECES:
        return [(enclosing(box for box, _ in pieces), tuple(pieces))]
    found: list[tuple[Box, tuple[object, ...]]] = []
    for piece in pieces:
        left, top, right, bottom = piece[0]
        reach = (left - 1, top - 1, right + 1, bottom + 1)
        touching = [other for other in found if area_of(intersection(reach, other[0]))]
        found = [other for other in found if other not in touching]
        key = (piece, *(part for _, parts in touching for part in parts))
        found.append((enclosing([piece[0], *(box for box, _ in touching)]), key))
    return found


def _matters(box: Box, page: Box, typed: int) -> bool:
    if typed <= _FEW_CHARACTERS:
        return area_of(box) > _MIN_SHARE_WITHOUT_TEXT * area_of(page)
    margin = MARGIN * (page[3] - page[1])
    is_letterhead = box[3] < page[1] + margin or box[1] > page[3] - margin
    is_wide = box[2] - box[0] > 0.4 * (page[2] - page[0])
    return not is_letterhead and (is_wide or area_of(box) > _MIN_SHARE * area_of(page))
