"""PDF."""

import pypdfium2

from knowledge.parsers.blocks import Block, Parsed
from knowledge.parsers.strings import unwrap


def read(data: bytes) -> Parsed:
    with pypdfium2.PdfDocument(data) as document:
        texts = [page.get_textpage().get_text_range() for page in document]
    return Parsed("", [Block("text", unwrap(text.splitlines()), page=n) for n, text in enumerate(texts, 1)])
