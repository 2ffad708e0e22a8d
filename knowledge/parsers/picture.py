"""Pictures, read by OCR. Each frame of a TIFF is a page."""

from io import BytesIO
from itertools import islice
from numbers import Real

import numpy as np
from PIL import Image, ImageOps, ImageSequence

from common.translation.messages import Message
from knowledge.parsers import ocr
from knowledge.parsers.blocks import Parsed, Unreadable
from knowledge.parsers.formatting import compose
from knowledge.parsers.layout import structure
from knowledge.parsers.layout.geometry import placed
from knowledge.parsers.layout.pages import Page
from knowledge.parsers.limits import MAX_PIXELS

_TOO_LARGE = Message("The picture is too large: it has more than {count:,} pixels.", count=MAX_PIXELS)


def read(data: bytes) -> Parsed:
    try:
        image = Image.open(BytesIO(data), formats=["PNG", "JPEG", "TIFF", "BMP", "WEBP"])
    except Image.DecompressionBombError as error:
        raise Unreadable(_TOO_LARGE) from error
    count = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
    pages, illegible, clock = [], [], ocr.Clock()
    for number, frame in enumerate(islice(ImageSequence.Iterator(image), count), 1):
        if frame.width * frame.height > MAX_PIXELS:
            raise Unreadable(_TOO_LARGE)
        if not clock.allows_another():
            break
        pixels = _on_paper(frame)
        reading = ocr.read(pixels)
        # Pixels to points, as if the usual line were 10-point type.
        scale = 10 / reading.lines[0].usual_size if reading.lines else 1
        height = pixels.shape[reading.quarters % 2] * scale
        pages.append(Page(number, 0, height, [placed(line, 0, 0, scale) for line in reading.lines], []))
        if reading.is_partly_illegible:
            illegible.append(number)
    late = list(range(len(pages) + 1, count + 1))
    if not (blocks := structure.blocks(pages)):
        raise Unreadable(ocr.NO_TIME if late else ocr.NO_TEXT)
    return Parsed("", blocks, compose.sentences([ocr.late_warning(late), ocr.illegible_warning(illegible)]))


def _on_paper(frame: Image.Image) -> ocr.Pixels:
    upright = ImageOps.exif_transpose(frame)
    if upright.mode.startswith("I;16"):  # Converting would cut off all but the darkest shades.
        upright = Image.fromarray((np.asarray(upright) >> 8).astype(np.uint8))
    upright = upright.convert("RGBA")
    width, height = upright.size
    # A fax has half as many lines to the inch as it has dots across.
    across, down = (float(dots) if isinstance(dots, Real) else 0 for dots in frame.info.get("dpi", (0, 0)))
    if 1.5 * down < across < 2.5 * down:
        upright = upright.resize((width, round(height * across / down)))
    upright.thumbnail((ocr.LONGEST_SIDE, ocr.LONGEST_SIDE))
    return np.asarray(Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright).convert("RGB"))
