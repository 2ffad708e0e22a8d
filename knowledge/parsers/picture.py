"""Pictures, read by OCR. Each frame of a TIFF is a page."""

from io import BytesIO

from knowledge.parsers import ocr
from knowledge.parsers.blocks import Parsed, Unreadable
from knowledge.parsers.layout import structure
from knowledge.parsers.limits import MAX_PIXELS

_TOO_LARGE = f"The picture is too large: it has more than {MAX_PIXELS:,} pixels."


def read(data: bytes) -> Parsed:
    if not ocr.is_installed():
        raise ocr.no_text_found()
    from PIL import Image, ImageOps, ImageSequence

    try:
        image = Image.open(BytesIO(data), formats=["PNG", "JPEG", "TIFF", "BMP", "WEBP"])
    except Image.DecompressionBombError as error:
        raise Unreadable(_TOO_LARGE) from error
    pages = []
    for number, frame in enumerate(ImageSequence.Iterator(image) if image.format == "TIFF" else [image], 1):
        if frame.width * frame.height > MAX_PIXELS:
            raise Unreadable(_TOO_LARGE)
        upright = ImageOps.exif_transpose(frame).convert("RGBA")
        upright.thumbnail((ocr.LONGEST_SIDE, ocr.LONGEST_SIDE))
        on_paper = Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright)
        pages.append(ocr.read_page(on_paper, number))
    blocks = structure.blocks(pages)
    if not blocks:
        raise ocr.no_text_found()
    return Parsed("", blocks)
