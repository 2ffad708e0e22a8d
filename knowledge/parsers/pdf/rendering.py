"""Paints a part of a page, to see what a reader sees there."""

import math
from collections.abc import Iterable
from contextlib import closing

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium
from numpy.typing import NDArray

from knowledge.parsers.layout.geometry import Box
from knowledge.parsers.pdf.drawing import Text

_LONGEST_SIDE = 3000
_FAR_OFF = 1e6


class Rendering:
    """The pixels of `box`, as the page lies before it is turned for display. `scale` is pixels for a point."""

    def __init__(self, page: pypdfium2.PdfPage, box: Box, scale: float, without: Iterable[Text] = ()) -> None:
        left, bottom, right, top = page.get_bbox()
        box = _finite(box)
        self.scale = scale = min(scale, _LONGEST_SIDE / max(box[2] - box[0], box[3] - box[1], 1))
        x, y = math.floor((box[0] - left) * scale), math.floor((box[1] + top) * scale)
        self._left, self._top = left + x / scale, y / scale - top
        size = (max(math.ceil(side * scale), 1) for side in (box[2] - self._left, box[3] - self._top))
        place = (-x, -y, round((right - left) * scale), round((top - bottom) * scale))
        left_out = [text.handle for text in without]
        for handle in left_out:
            pdfium.FPDFPageObj_SetIsActive(handle, False)
        with closing(pypdfium2.PdfBitmap.new_native(*size, pdfium.FPDFBitmap_BGR, rev_byteorder=True)) as bitmap:
            bitmap.fill_rect((255, 255, 255, 255), 0, 0, bitmap.width, bitmap.height)
            flags = pdfium.FPDF_ANNOT | pdfium.FPDF_REVERSE_BYTE_ORDER
            pdfium.FPDF_RenderPageBitmap(bitmap.raw, page.raw, *place, -page.get_rotation() // 90 % 4, flags)
            self.pixels: NDArray[np.uint8] = bitmap.to_numpy().copy()
        for handle in left_out:
            pdfium.FPDFPageObj_SetIsActive(handle, True)

    def window(self, box: Box) -> tuple[slice, slice]:
        """The rows and columns that a box touches."""
        box = _finite(box)
        left, right = ((x - self._left) * self.scale for x in box[::2])
        top, bottom = ((y - self._top) * self.scale for y in box[1::2])
        rows = slice(max(math.floor(top), 0), max(math.ceil(bottom), 0))
        return rows, slice(max(math.floor(left), 0), max(math.ceil(right), 0))

    def patch(self, box: Box) -> NDArray[np.uint8]:
        return self.pixels[self.window(box)]


def _finite(box: Box) -> Box:
    """A broken number in a file puts a text at infinity, or nowhere."""
    return box if abs(sum(box)) < 4 * _FAR_OFF else (_FAR_OFF, _FAR_OFF, _FAR_OFF, _FAR_OFF)
