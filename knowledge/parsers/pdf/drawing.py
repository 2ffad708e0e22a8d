"""What a page draws, in the order in which it is painted."""

import ctypes
import hashlib
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from knowledge.parsers.layout.geometry import Box, intersection

Handle = Any
Colour = tuple[int, int, int, int]
Point = tuple[float, float]
Outline = list[Point]

MAX_RULE_THICKNESS = 2.5
WHITE = (255, 255, 255, 255)

# More segments than this in one path make a drawing, not a table's frame.
_MAX_SEGMENTS = 2000
_MAX_DEPTH = 15
_MAX_ICON_SIDE = 20
# A wider stroke is a marker's, which covers or highlights.
_MAX_PEN_WIDTH = 5
_INVISIBLE_MODES = (pdfium.FPDF_TEXTRENDERMODE_INVISIBLE, pdfium.FPDF_TEXTRENDERMODE_CLIP)


class Text(NamedTuple):
    handle: Handle
    order: int
    box: Box
    colour: Colour
    # The box outside which it is not painted, if it reaches beyond that.
    clip: Box | None
    # The group of objects that holds it, or 0 for the page itself.
    form: int


class Area(NamedTuple):
    """Paint that text can lie on or under. Pictures and gradients have no one colour."""

    order: int
    box: Box
    colour: Colour | None
    is_rectangle: bool = False
    picture: bytes = b""


class Icon(NamedTuple):
    """A shape of about a letter's size, such as a tick box or its tick."""

    box: Box
    points: Outline
    is_hollow: bool


@dataclass
class Drawing:
    box: Box
    texts: list[Text] = field(default_factory=list)
    areas: list[Area] = field(default_factory=list)
    rules: list[Box] = field(default_factory=list)
    icons: list[Icon] = field(default_factory=list)
    # Of filled shapes other than rectangles. Text that was turned into outlines has thousands.
    curve_segments: int = 0


def drawing_of(page: pypdfium2.PdfPage) -> Drawing:
    left, bottom, right, top = page.get_bbox()
    walker = _Walker(page, Drawing((left, -top, right, -bottom)))
    for index in range(pdfium.FPDFPage_CountObjects(page.raw)):
        walker.add(pdfium.FPDFPage_GetObject(page.raw, index), None, walker.drawing.box, ())
    return walker.drawing


def address(handle: Handle) -> bytes:
    """Equal for two handles of the same object."""
    return bytes(handle)


def wide_text(getter: Callable[..., int], *arguments: Any) -> str:
    """Calls one of PDFium's functions that fill a buffer with UTF-16."""
    buffer = ctypes.create_string_buffer(getter(*arguments, None, 0))
    getter(*arguments, ctypes.cast(buffer, ctypes.POINTER(pdfium.FPDF_WCHAR)), len(buffer))
    return buffer.raw[:-2].decode("utf-16-le", "ignore")


class _Walker:
    """Uses raw handles, since pypdfium2's wrapper for each object costs more than all that is asked of it."""

    def __init__(self, page: pypdfium2.PdfPage, drawing: Drawing) -> None:
        self.drawing = drawing
        self._page = page
        self._order = 0
        self._numbers = [ctypes.c_float() for _ in range(4)]
        self._channels = [ctypes.c_uint() for _ in range(4)]
        self._clips: dict[bytes, Box] = {}

    def add(self, handle: Handle, matrix: pypdfium2.PdfMatrix | None, clip: Box, forms: tuple[int, ...]) -> None:
        """`matrix` places the innermost of `forms` on the page."""
        self._order += 1
        kind = pdfium.FPDFPageObj_GetType(handle)
        if kind == pdfium.FPDF_PAGEOBJ_PATH:
            self._add_path(handle, matrix)
            return
        clip = self._clip(handle, matrix, clip)
        if kind == pdfium.FPDF_PAGEOBJ_TEXT:
            left, top, right, bottom = box = self._bounds(handle, matrix)
            is_within = clip[0] - 1 < left <= right < clip[2] + 1 and clip[1] - 1 < top <= bottom < clip[3] + 1
            form = forms[-1] if forms else 0
            text = Text(handle, self._order, box, self._ink(handle), None if is_within else clip, form)
            self.drawing.texts.append(text)
        elif kind != pdfium.FPDF_PAGEOBJ_FORM:
            box = intersection(self._bounds(handle, matrix), clip)
            picture = self._digest(handle) if kind == pdfium.FPDF_PAGEOBJ_IMAGE else b""
            if box[0] < box[2] and box[1] < box[3]:
                self.drawing.areas.append(Area(self._order, box, None, picture=picture))
        elif len(forms) < _MAX_DEPTH:
            matrix, forms = _matrix(handle, matrix), (*forms, self._order)
            for index in range(pdfium.FPDFFormObj_CountObjects(handle)):
                self.add(pdfium.FPDFFormObj_GetObject(handle, index), matrix, clip, forms)

    def _add_path(self, handle: Handle, matrix: pypdfium2.PdfMatrix | None) -> None:
        filled, stroked = ctypes.c_int(), ctypes.c_int()
        pdfium.FPDFPath_GetDrawMode(handle, filled, stroked)
        count = pdfium.FPDFPath_CountSegments(handle)
        placing = _matrix(handle, matrix)
        outlines = self._outlines(handle, count, placing) if count <= _MAX_SEGMENTS else []
        width = self._numbers[0]
        pdfium.FPDFPageObj_GetStrokeWidth(handle, width)
        is_marker = stroked.value and width.value * math.hypot(placing.a, placing.b) > _MAX_PEN_WIDTH
        for points in () if is_marker else outlines:
            self.drawing.rules += _rules(points, bool(stroked.value))
        left, top, right, bottom = box = self._bounds(handle, matrix)
        narrow, wide = sorted((right - left, bottom - top))
        if narrow <= MAX_RULE_THICKNESS:
            return
        fill = self._colour(pdfium.FPDFPageObj_GetFillColor, handle) if filled.value else None
        if fill:
            self.drawing.areas.append(Area(self._order, box, fill, is_rectangle=count <= 5))
            self.drawing.curve_segments += count if count > 5 * len(outlines) else 0
        elif is_marker:
            self.drawing.areas.append(Area(self._order, box, self._colour(pdfium.FPDFPageObj_GetStrokeColor, handle)))
        if wide <= _MAX_ICON_SIDE and outlines:
            self._add_icon(outlines, fill, bool(stroked.value))

    def _add_icon(self, outlines: list[Outline], fill: Colour | None, is_stroked: bool) -> None:
        """An empty frame is a stroke, a ring of two squares, or a pale shape painted onto a slightly larger one."""
        icons, points = self.drawing.icons, [point for outline in outlines for point in outline]
        box, is_pale = _around(points), not fill or min(fill[:3]) > 230
        if is_pale and not is_stroked:
            if icons and all(abs(inner - outer) < 2 for inner, outer in zip(box, icons[-1].box, strict=True)):
                icons[-1] = icons[-1]._replace(is_hollow=True)
        elif [len(outline) for outline in outlines] == [5, 5] and _around(outlines[0]) == box:
            icons.append(Icon(box, outlines[0], is_hollow=True))
        else:
            icons.append(Icon(box, points, is_hollow=is_pale))

    def _outlines(self, path: Handle, count: int, matrix: pypdfium2.PdfMatrix) -> list[Outline]:
        outlines: list[Outline] = []
        x, y = self._numbers[:2]
        for index in range(count):
            segment = pdfium.FPDFPath_GetPathSegment(path, index)
            pdfium.FPDFPathSegment_GetPoint(segment, x, y)
            if not outlines or pdfium.FPDFPathSegment_GetType(segment) != pdfium.FPDF_SEGMENT_LINETO:
                outlines.append([])
            outlines[-1].append(matrix.on_point(x.value, y.value))
        return outlines

    def _bounds(self, handle: Handle, matrix: pypdfium2.PdfMatrix | None) -> Box:
        left, bottom, right, top = self._numbers
        pdfium.FPDFPageObj_GetBounds(handle, left, bottom, right, top)
        if not matrix:
            return left.value, -top.value, right.value, -bottom.value
        return _around([matrix.on_point(x.value, y.value) for x in (left, right) for y in (bottom, top)])

    def _clip(self, handle: Handle, matrix: pypdfium2.PdfMatrix | None, clip: Box) -> Box:
        paths = pdfium.FPDFPageObj_GetClipPath(handle)
        x, y = self._numbers[:2]
        for path in range(pdfium.FPDFClipPath_CountPaths(paths)):
            # The objects under one clipping path share its segments.
            key = address(pdfium.FPDFClipPath_GetPathSegment(paths, path, 0))
            if key not in self._clips:
                points = []
                for index in range(pdfium.FPDFClipPath_CountPathSegments(paths, path)):
                    pdfium.FPDFPathSegment_GetPoint(pdfium.FPDFClipPath_GetPathSegment(paths, path, index), x, y)
                    points.append(matrix.on_point(x.value, y.value) if matrix else (x.value, y.value))
                self._clips[key] = _around(points) if points else self.drawing.box
            clip = intersection(clip, self._clips[key])
        return clip

    def _ink(self, text: Handle) -> Colour:
        mode = pdfium.FPDFTextObj_GetTextRenderMode(text)
        if mode in _INVISIBLE_MODES:
            return 0, 0, 0, 0
        if mode == pdfium.FPDF_TEXTRENDERMODE_STROKE:
            return self._colour(pdfium.FPDFPageObj_GetStrokeColor, text)
        return self._colour(pdfium.FPDFPageObj_GetFillColor, text)

    def _colour(self, getter: Callable[..., int], handle: Handle) -> Colour:
        red, green, blue, alpha = self._channels
        if not getter(handle, red, green, blue, alpha):
            return 0, 0, 0, 255
        return red.value, green.value, blue.value, alpha.value

    def _digest(self, image: Handle) -> bytes:
        return hashlib.sha256(pypdfium2.PdfObject(image, page=self._page).get_data()).digest()


def _matrix(handle: Handle, outer: pypdfium2.PdfMatrix | None) -> pypdfium2.PdfMatrix:
    raw = pdfium.FS_MATRIX()
    pdfium.FPDFPageObj_GetMatrix(handle, raw)
    matrix = pypdfium2.PdfMatrix.from_raw(raw)
    return matrix.multiply(outer) if outer else matrix


def _rules(points: Outline, is_stroked: bool) -> Iterator[Box]:
    """A filled shape is a rule only if it is thin; a stroked one is a rule for each straight side."""
    if is_stroked:
        boxes = [(min(x, u), -max(y, v), max(x, u), -min(y, v)) for (x, y), (u, v) in pairwise(points)]
    else:
        boxes = [_around(points)]
    for left, top, right, bottom in boxes:
        width, height = right - left, bottom - top
        if width <= MAX_RULE_THICKNESS < height or height <= MAX_RULE_THICKNESS < width:
            yield left, top, right, bottom


def _around(points: Sequence[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs), -max(ys), max(xs), -min(ys)
