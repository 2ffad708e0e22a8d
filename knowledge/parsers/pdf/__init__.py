"""PDF: a page's own text where it has any, else OCR."""

import threading
from contextlib import closing

import pypdfium2
import pypdfium2.raw as pdfium

from knowledge.parsers import compose, ocr
from knowledge.parsers.blocks import NEEDS_PASSWORD, Parsed, Unreadable
from knowledge.parsers.layout import structure
from knowledge.parsers.layout.geometry import phrases, text_of, turned
from knowledge.parsers.layout.margins import Page
from knowledge.parsers.pdf.ruled_tables import extract_tables
from knowledge.parsers.pdf.rules import drawn_rules
from knowledge.parsers.pdf.words import words_by_direction

# PDFium is not thread-safe, even across documents.
_PDFIUM = threading.Lock()
# A scan may carry a little real text: a page number, a stamp, the scanner's name.
_MAX_STAMP_CHARACTERS = 80


def read(data: bytes) -> Parsed:
    with _PDFIUM, _opened(data) as document:
        pages = [_page(document, index) for index in range(len(document))]
    blocks = structure.blocks([page for page, _ in pages])
    if not blocks:
        raise ocr.no_text_found()
    warning = ocr.skipped_warning([page.number for page, is_skipped in pages if is_skipped])
    # The title in a PDF's metadata is too often a file name or a template's.
    return Parsed(compose.top_heading([block for block in blocks if block.page == 1]), blocks, warning)


def _opened(data: bytes) -> pypdfium2.PdfDocument:
    try:
        return pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise Unreadable(NEEDS_PASSWORD) from error
        raise


def _page(document: pypdfium2.PdfDocument, index: int) -> tuple[Page, bool]:
    """The page, and whether it is a scan that was skipped for want of OCR."""
    if document.get_formtype():
        # What was typed into a form becomes the page's text, from the next time that it is loaded.
        with closing(document[index]) as page:
            pdfium.FPDFPage_Flatten(page.raw, pdfium.FLAT_NORMALDISPLAY)
    with closing(document[index]) as page:
        directions = words_by_direction(page)
        lengths = {quarters: sum(len(word.text) for word in words) for quarters, words in directions.items()}
        is_scan = _is_scan(page, sum(lengths.values()))
        if is_scan and ocr.is_installed():
            bitmap = page.render(scale=ocr.LONGEST_SIDE / max(page.get_size()))
            with closing(bitmap):
                scanned = ocr.read_page(bitmap.to_pil(), index + 1)
            if scanned.spans:
                return scanned, False
        quarters = max(lengths, key=lambda direction: lengths[direction], default=0)
        rules = [turned(rule, quarters) for rule in drawn_rules(page)] if lengths else []
        tables, words = extract_tables(directions.pop(quarters, []), rules)
        left, bottom, right, top = page.get_bbox()
    _, top, _, bottom = turned((left, -top, right, -bottom), quarters)
    asides = [text_of(phrases(others)) for others in directions.values()]
    return Page(index + 1, top, bottom, tables + phrases(words), asides), is_scan and not ocr.is_installed()


def _is_scan(page: pypdfium2.PdfPage, characters: int) -> bool:
    if characters > _MAX_STAMP_CHARACTERS:
        return False
    if not characters:
        return bool(pdfium.FPDFPage_CountObjects(page.raw))
    bounds = (image.get_bounds() for image in page.get_objects(filter=[pdfium.FPDF_PAGEOBJ_IMAGE]))
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in bounds)
    return bool(covered > page.get_width() * page.get_height() / 2)
