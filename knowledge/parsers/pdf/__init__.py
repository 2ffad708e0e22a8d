"""PDF: what its pages show, and the files that are attached to it."""

import threading

import pypdfium2
import pypdfium2.raw as pdfium

from common.translation.messages import Message
from knowledge.parsers import containers, ocr
from knowledge.parsers.blocks import NEEDS_PASSWORD, Parsed, Unreadable
from knowledge.parsers.formatting import compose
from knowledge.parsers.layout import structure
from knowledge.parsers.pdf.pages import Pages

# PDFium is not thread-safe, even across documents.
_PDFIUM = threading.Lock()
_DYNAMIC_FORM = Message("This form shows its content only in Adobe Reader, so print it to PDF there and add that file.")


def read(data: bytes) -> Parsed:
    with _PDFIUM, _opened(data) as document:
        # Its pages hold only a notice for programs that cannot show it.
        if document.get_formtype() == pdfium.FORMTYPE_XFA_FULL:
            raise Unreadable(_DYNAMIC_FORM)
        document.init_forms()
        pages = Pages(document, data)
        attachments = [document.get_attachment(index) for index in range(document.count_attachments())]
        files = _files(attachments + pages.files)
    blocks = structure.blocks(pages.pages)
    if not blocks and not files:
        raise Unreadable(ocr.NO_TIME if pages.late else ocr.NO_TEXT)
    # The title in a PDF's metadata is too often a file name or a template's.
    title = compose.top_heading([block for block in blocks if block.page == 1])
    body = Parsed(title, blocks, compose.sentences(pages.warnings()))
    if not files:
        return body
    with containers.opening():
        return containers.joined(title, [body, *(containers.attached_file(*file) for file in files)])


def _opened(data: bytes) -> pypdfium2.PdfDocument:
    try:
        return pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise Unreadable(NEEDS_PASSWORD) from error
        raise


def _files(attachments: list[pypdfium2.PdfAttachment]) -> list[tuple[str, bytes]]:
    if not attachments:
        return []
    files = []
    with containers.opening(files=len(attachments)):
        for attachment in attachments:
            try:
                data = bytes(attachment.get_data())
            except pypdfium2.PdfiumError:  # It is empty, or only names a file that is kept elsewhere.
                data = b""
            with containers.opening(size=len(data)):
                files.append((attachment.get_name(), data))
    return list(dict.fromkeys(files))
