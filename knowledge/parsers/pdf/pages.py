"""Reads a document's pages: first all that is typed, then scans and pictures for as long as there is time."""

from collections import Counter
from contextlib import closing

import pypdfium2

from common.translation.messages import Message
from knowledge.parsers import ocr
from knowledge.parsers.blocks import HIDDEN_TEXT
from knowledge.parsers.layout.pages import Page, page_list
from knowledge.parsers.pdf import annotations, garbled, hidden, pictures
from knowledge.parsers.pdf.contents import Contents, contents_of

# Of the time that is left, for pictures among typed text. A manual with 200 screenshots must not hold up a chat.
_PICTURES_SHARE = 0.25


class Pages:
    def __init__(self, document: pypdfium2.PdfDocument, data: bytes) -> None:
        self.pages: list[Page] = []
        self.files: list[pypdfium2.PdfAttachment] = []
        self.late: list[int] = []
        self._document = document
        self._pictures = pictures.Reader()
        self._illegible: list[int] = []
        self._handwritten: list[int] = []
        self._recorded: list[int] = []
        self._has_hidden_text = False
        # How often OCR has found that a font's text is right after all.
        self._confirmed: Counter[str] = Counter()
        waiting = self._read_typed(data)
        self._recognise(waiting, scans=True)
        self._recognise(waiting, scans=False)
        self.pages += [contents.laid_out() for contents in waiting]
        self.pages.sort(key=lambda page: page.number)

    def warnings(self) -> list[str]:
        found = [ocr.late_warning(self.late), ocr.illegible_warning(self._illegible)]
        if self._has_hidden_text:
            found.append(HIDDEN_TEXT)
        if self._handwritten:
            pages = page_list(self._handwritten)
            found.append(Message("What was written or drawn by hand on {pages} was not read.", pages=pages))
        if self._recorded:
            pages = page_list(self._recorded)
            found.append(Message("The sound, video or 3D model on {pages} was not read.", pages=pages))
        return found

    def _read_typed(self, data: bytes) -> list[Contents]:
        """Returns the pages that wait for OCR."""
        waiting, finder = [], hidden.Finder(data)
        with closing(annotations.Reader(self._document, data)) as reader:
            for index in range(len(self._document)):
                with closing(self._document[index]) as page:
                    notes = reader.read(page, index)
                    contents = contents_of(page, index + 1, notes, finder, self._pictures)
                self.files += notes.files
                self._has_hidden_text |= contents.has_hidden_text
                if notes.has_handwriting:
                    self._handwritten.append(contents.number)
                if notes.has_recording:
                    self._recorded.append(contents.number)
                if contents.regions:
                    waiting.append(contents)
                else:
                    self.pages.append(contents.laid_out())
        return waiting

    def _recognise(self, waiting: list[Contents], *, scans: bool) -> None:
        clock = ocr.Clock(1 if scans else _PICTURES_SHARE)
        for contents in waiting:
            for region in contents.regions:
                is_trusted = region.fonts and all(self._confirmed[font] > 1 for font in region.fonts)
                if region.is_scan != scans or is_trusted:
                    continue
                if self._pictures.knows(region) or clock.allows_another():
                    self._read_region(contents, region)
                else:
                    contents.drop(region.fonts)
                    self.late.append(contents.number)

    def _read_region(self, contents: Contents, region: pictures.Region) -> None:
        with closing(self._document[contents.number - 1]) as page:
            reading = self._pictures.read(page, region)
        recognised = " ".join(line.text for line in reading.lines)
        wrong = {font for font in region.fonts if not garbled.agree(contents.text_in({font}), recognised)}
        self._confirmed.update(region.fonts - wrong)
        contents.drop(wrong)
        contents.add(reading)
        if reading.is_partly_illegible or (wrong and not recognised):
            self._illegible.append(contents.number)
