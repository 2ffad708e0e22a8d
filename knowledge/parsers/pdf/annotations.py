"""What lies on top of a page: comments, stamps, text boxes, marks and the fields of a form."""

import re
import sys
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field

import pypdfium2
import pypdfium2.raw as pdfium

from knowledge.parsers.formatting.strings import one_line
from knowledge.parsers.layout.geometry import Box, Span, area_of, intersection, phrases, text_of, turned
from knowledge.parsers.pdf import fields
from knowledge.parsers.pdf.drawing import Area, Handle, wide_text
from knowledge.parsers.pdf.formatting import whole_words
from knowledge.parsers.pdf.words import SLANTED, Characters, Word

_NOT_SHOWN = pdfium.FPDF_ANNOT_FLAG_HIDDEN | pdfium.FPDF_ANNOT_FLAG_NOVIEW
# A popup is another annotation's window. A link's description is not shown.
_WITHOUT_TEXT = {pdfium.FPDF_ANNOT_POPUP, pdfium.FPDF_ANNOT_LINK, pdfium.FPDF_ANNOT_PRINTERMARK}
_STAMPS = {pdfium.FPDF_ANNOT_STAMP, pdfium.FPDF_ANNOT_WATERMARK}
_RECORDINGS = {
    pdfium.FPDF_ANNOT_SOUND,
    pdfium.FPDF_ANNOT_MOVIE,
    pdfium.FPDF_ANNOT_SCREEN,
    pdfium.FPDF_ANNOT_RICHMEDIA,
    pdfium.FPDF_ANNOT_THREED,
}
_COVERS = {
    pdfium.FPDF_ANNOT_SQUARE,
    pdfium.FPDF_ANNOT_CIRCLE,
    pdfium.FPDF_ANNOT_POLYGON,
    pdfium.FPDF_ANNOT_LINE,
    pdfium.FPDF_ANNOT_INK,
    pdfium.FPDF_ANNOT_HIGHLIGHT,
    pdfium.FPDF_ANNOT_REDACT,
    pdfium.FPDF_ANNOT_FREETEXT,
    pdfium.FPDF_ANNOT_STAMP,
}
_STANDARD_STAMP = re.compile(
    "(?:SB)?((?:Not)?(?:Approved|ForPublicRelease)|AsIs|Completed|Confidential|Departmental|Draft|Experimental|Expired"
    "|Final|ForComment|InformationOnly|PreliminaryResults|Rejected|Sold|TopSecret|Void)"
)
_MAX_QUOTE_LENGTH = 200


@dataclass
class Comment:
    author: str
    text: str
    # The stretches of the page's text that it is about.
    boxes: list[Box]

    def written(self, words: list[Span], quarters: int) -> str:
        boxes = [turned(box, quarters) for box in self.boxes]
        quoted = (word for word in words if any(b[0] < word.x < b[2] and b[1] < word.y < b[3] for b in boxes))
        quote = text_of(phrases(quoted)) if boxes else ""
        if len(quote) > _MAX_QUOTE_LENGTH:
            quote = f"{quote[:_MAX_QUOTE_LENGTH]}…"
        by, on = f" by {self.author}" if self.author else "", f" on “{quote}”" if quote else ""
        return f"Comment{by}{on}: {self.text}"


@dataclass
class Annotations:
    # The values of fields, and what was typed onto the page.
    entries: list[tuple[Box, str]] = field(default_factory=list)
    comments: list[Comment] = field(default_factory=list)
    stamps: list[str] = field(default_factory=list)
    picture_stamps: list[Box] = field(default_factory=list)
    strikes: list[Box] = field(default_factory=list)
    covers: list[Area] = field(default_factory=list)
    files: list[pypdfium2.PdfAttachment] = field(default_factory=list)
    has_hidden_text: bool = False
    has_handwriting: bool = False
    has_recording: bool = False


class Reader:
    def __init__(self, document: pypdfium2.PdfDocument, data: bytes) -> None:
        self._document, self._data = document, data
        self._copy: pypdfium2.PdfDocument | None = None

    def close(self) -> None:
        if self._copy is not None:
            self._copy.close()

    def read(self, page: pypdfium2.PdfPage, index: int) -> Annotations:
        found = Annotations()
        # Those whose text has to be taken from how they look, each with its kind and the text to use failing that.
        drawn: dict[int, tuple[int, Box, str]] = {}
        for number, annotation in enumerate(_annotations(page)):
            kind = pdfium.FPDFAnnot_GetSubtype(annotation)
            if kind in _WITHOUT_TEXT:
                continue
            box, text, is_drawn = _box(annotation), _string(annotation, b"Contents"), False
            if kind == pdfium.FPDF_ANNOT_WIDGET:
                text, is_drawn = fields.value(self._document.formenv, annotation)
            if pdfium.FPDFAnnot_GetFlags(annotation) & _NOT_SHOWN or (
                kind == pdfium.FPDF_ANNOT_WIDGET and not _is_on(page, box)
            ):
                found.has_hidden_text |= any(map(str.isalnum, text))
                continue
            if is_drawn or (kind == pdfium.FPDF_ANNOT_FREETEXT and not text):
                drawn[number] = kind, box, text
            elif kind in (pdfium.FPDF_ANNOT_WIDGET, pdfium.FPDF_ANNOT_FREETEXT):
                found.entries.append((box, text))
            elif text and kind != pdfium.FPDF_ANNOT_WATERMARK:
                found.comments.append(Comment(_string(annotation, b"T").rstrip(","), text, _quadrilaterals(annotation)))
            if kind in _STAMPS:
                drawn[number] = kind, box, _string(annotation, b"Name")
            self._add_marks(found, annotation, kind, box)
        if drawn:
            self._add_drawn(found, index, drawn)
        return found

    def _add_marks(self, found: Annotations, annotation: Handle, kind: int, box: Box) -> None:
        if kind in _COVERS:
            found.covers.append(Area(sys.maxsize, box, None, is_rectangle=True))
        if kind == pdfium.FPDF_ANNOT_STRIKEOUT:
            for left, top, right, bottom in _quadrilaterals(annotation) or [box]:
                x, y = (left + right) / 2, (top + bottom) / 2
                found.strikes += [(left, y, right, y), (x, top, x, bottom)]  # The text may run either way.
        if kind == pdfium.FPDF_ANNOT_FILEATTACHMENT and (file := pdfium.FPDFAnnot_GetFileAttachment(annotation)):
            found.files.append(pypdfium2.PdfAttachment(file, self._document))
        found.has_handwriting |= kind == pdfium.FPDF_ANNOT_INK
        found.has_recording |= kind in _RECORDINGS

    def _add_drawn(self, found: Annotations, index: int, drawn: dict[int, tuple[int, Box, str]]) -> None:
        for (kind, box, fallback), text in zip(drawn.values(), self._drawn_texts(index, drawn), strict=True):
            if kind not in _STAMPS:
                found.entries.append((box, text or fallback))
            elif text:
                found.stamps.append(text)
            elif standard := _STANDARD_STAMP.fullmatch(fallback):
                found.stamps.append(" ".join(re.findall("[A-Z][a-z]+", standard[1])))
            else:
                found.picture_stamps.append(box)

    def _drawn_texts(self, index: int, drawn: dict[int, tuple[int, Box, str]]) -> list[str]:
        """PDFium gives an annotation's text only once it is made part of the page, which is done to a copy."""
        if self._copy is None:
            self._copy = pypdfium2.PdfDocument(self._data)
        with closing(self._copy[index]) as page:
            for number, annotation in enumerate(_annotations(page)):
                if number not in drawn:
                    pdfium.FPDFAnnot_SetFlags(annotation, pdfium.FPDF_ANNOT_FLAG_HIDDEN)
            if pdfium.FPDFPage_Flatten(page.raw, pdfium.FLAT_NORMALDISPLAY) != pdfium.FLATTEN_SUCCESS:
                return [""] * len(drawn)
        with closing(self._copy[index]) as page:
            # What was flattened is the last object.
            for at in range(pdfium.FPDFPage_CountObjects(page.raw)):
                handle = pdfium.FPDFPage_GetObject(page.raw, at)
                is_last = at == pdfium.FPDFPage_CountObjects(page.raw) - 1
                pdfium.FPDFPageObj_SetIsActive(
                    handle, is_last and pdfium.FPDFPageObj_GetType(handle) == pdfium.FPDF_PAGEOBJ_FORM
                )
            with closing(page.get_textpage()) as text_page:
                directions = Characters(text_page).words_by_direction()
        words = {direction: whole_words(pieces) for direction, pieces in directions.items()}
        return [one_line(" ".join(_words_in(box, words))) for _, box, _ in drawn.values()]


def _words_in(box: Box, directions: dict[int, list[Word]]) -> Iterator[str]:
    for direction, words in directions.items():
        left, top, right, bottom = box if direction == SLANTED else turned(box, direction)
        yield from (word.text for word in words if left < word.x < right and top < word.y < bottom)


def _annotations(page: pypdfium2.PdfPage) -> Iterator[Handle]:
    for index in range(pdfium.FPDFPage_GetAnnotCount(page.raw)):
        if annotation := pdfium.FPDFPage_GetAnnot(page.raw, index):
            try:
                yield annotation
            finally:
                pdfium.FPDFPage_CloseAnnot(annotation)


def _string(annotation: Handle, key: bytes) -> str:
    return one_line(wide_text(pdfium.FPDFAnnot_GetStringValue, annotation, key))


def _box(annotation: Handle) -> Box:
    rectangle = pdfium.FS_RECTF()
    pdfium.FPDFAnnot_GetRect(annotation, rectangle)
    (left, right), (top, bottom) = (
        sorted((rectangle.left, rectangle.right)),
        sorted((-rectangle.top, -rectangle.bottom)),
    )
    return left, top, right, bottom


def _is_on(page: pypdfium2.PdfPage, box: Box) -> bool:
    left, bottom, right, top = page.get_bbox()
    return area_of(intersection(box, (left, -top, right, -bottom))) > 1


def _quadrilaterals(annotation: Handle) -> list[Box]:
    boxes, corners = [], pdfium.FS_QUADPOINTSF()
    for index in range(pdfium.FPDFAnnot_CountAttachmentPoints(annotation)):
        pdfium.FPDFAnnot_GetAttachmentPoints(annotation, index, corners)
        xs, ys = (corners.x1, corners.x2, corners.x3, corners.x4), (corners.y1, corners.y2, corners.y3, corners.y4)
        boxes.append((min(xs), -max(ys), max(xs), -min(ys)))
    return boxes
