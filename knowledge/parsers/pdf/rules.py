"""Finds the horizontal and vertical lines drawn on a page."""

import ctypes
from collections.abc import Iterator
from itertools import pairwise

import pypdfium2
import pypdfium2.raw as pdfium

from knowledge.parsers.layout.geometry import Box

MAX_THICKNESS = 2.5

# More segments than this in one path make a drawing, not a table's frame.
_MAX_SEGMENTS = 2000


def drawn_rules(page: pypdfium2.PdfPage) -> Iterator[Box]:
    for path in page.get_objects(filter=[pdfium.FPDF_PAGEOBJ_PATH]):
        fill, stroked = ctypes.c_int(), ctypes.c_int()
        pdfium.FPDFPath_GetDrawMode(path.raw, fill, stroked)
        for points in _outlines(path):
            # A filled shape is a rule only if it is thin; a stroked one is a rule for each straight side.
            for shape in pairwise(points) if stroked.value else [points]:
                xs, ys = zip(*shape, strict=True)
                thickness, length = sorted((max(xs) - min(xs), max(ys) - min(ys)))
                if thickness <= MAX_THICKNESS < length:
                    yield min(xs), -max(ys), max(xs), -min(ys)


def _outlines(path: pypdfium2.PdfObject) -> list[list[tuple[float, float]]]:
    count = pdfium.FPDFPath_CountSegments(path.raw)
    if count > _MAX_SEGMENTS:
        return []
    matrix, form = path.get_matrix(), path.container
    while form is not None:
        matrix, form = matrix.multiply(form.get_matrix()), form.container
    outlines: list[list[tuple[float, float]]] = []
    x, y = ctypes.c_float(), ctypes.c_float()
    for index in range(count):
        segment = pdfium.FPDFPath_GetPathSegment(path.raw, index)
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        if not outlines or pdfium.FPDFPathSegment_GetType(segment) != pdfium.FPDF_SEGMENT_LINETO:
            outlines.append([])
        outlines[-1].append(matrix.on_point(x.value, y.value))
    return outlines
