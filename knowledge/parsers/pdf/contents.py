"""Gathers what one page shows, from its own text, its annotations and OCR, and lays it out."""

import math
from collections import defaultdict
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial

import pypdfium2

from knowledge.parsers import ocr
from knowledge.parsers.layout.geometry import (
    Box,
    Span,
    area_of,
    enclosing,
    intersection,
    phrases,
    text_of,
    turned,
)
from knowledge.parsers.layout.pages import Page
from knowledge.parsers.pdf import formatting, garbled, hidden, pictures, tick_boxes
from knowledge.parsers.pdf.annotations import Annotations
from knowledge.parsers.pdf.drawing import Icon, drawing_of
from knowledge.parsers.pdf.ruled_tables import extract_tables
from knowledge.parsers.pdf.words import SLANTED, Characters, Word


@dataclass
class Contents:
    """Words and lines are kept by direction, as `Characters.words_by_direction` gives them."""

    number: int
    box: Box
    rotation: int
    annotations: Annotations
    rules: list[Box]
    icons: list[Icon]
    has_hidden_text: bool
    words: dict[int, list[Word]] = field(default_factory=dict)
    # What OCR is to read, and what it has read.
    regions: list[pictures.Region] = field(default_factory=list)
    lines: dict[int, list[Span]] = field(default_factory=lambda: defaultdict(list))
    asides: list[str] = field(default_factory=list)

    def text_in(self, fonts: set[str]) -> str:
        return " ".join(word.text for words in self.words.values() for word in words if word.font in fonts)

    def drop(self, fonts: set[str]) -> None:
        self.words = {way: [word for word in words if word.font not in fonts] for way, words in self.words.items()}

    def add(self, reading: ocr.Reading) -> None:
        """A line that lies under typed words is a watermark, or says the same as they do."""
        typed = self.words.get(reading.quarters, [])
        for line in reading.lines:
            over = [word for word in typed if line.left < word.x < line.right and line.top < word.y < line.bottom]
            if sum(word.width for word in over) < line.width / 2:
                self.lines[reading.quarters].append(line)
            elif not garbled.agree(line.text, text_of(over)):
                self.asides.append(line.text)

    def laid_out(self) -> Page:
        slanted = self.words.pop(SLANTED, [])
        lengths = {way: sum(len(span.text) for span in self._spans(way)) for way in (self.rotation, 0, 1, 2, 3)}
        quarters = max(lengths, key=lambda way: lengths[way])
        words: list[Span] = list(self.words.get(quarters, []))
        comments = [comment.written(words, quarters) for comment in self.annotations.comments]
        for box, text in self.annotations.entries:
            if text:
                tick_boxes.place(words, _entry(turned(box, quarters), text))
        words = tick_boxes.with_drawn_boxes(words, self.icons, quarters)
        tables, words = extract_tables(words, [turned(rule, quarters) for rule in self.rules])
        asides = [
            *self.asides,
            *(text_of(self._lines(way)) for way in lengths if way != quarters and lengths[way]),
            " ".join(word.text for word in slanted),
            *(f"Stamp: {text}" for text in self.annotations.stamps),
        ]
        _, top, _, bottom = turned(self.box, quarters)
        spans = [span for span in tables + phrases(words) + self.lines[quarters] if math.isfinite(span.x + span.y)]
        return Page(self.number, top, bottom, spans, list(filter(None, asides)), comments)

    def _spans(self, direction: int) -> list[Span]:
        return [*self.words.get(direction, []), *self.lines[direction]]

    def _lines(self, direction: int) -> list[Span]:
        return phrases(self.words.get(direction, [])) + self.lines[direction]


def _entry(box: Box, text: str) -> Span:
    """A field is larger than its text, which stands on its first line."""
    left, top, right, bottom = box
    size = min(10, max(bottom - top, 1))
    y = (top + bottom) / 2 if bottom - top < 3 * size else top + 0.7 * size
    return Span(text, left, y - size / 2, min(right, left + max(0.5 * len(text), 1) * size), y + size / 2, size)


def contents_of(
    page: pypdfium2.PdfPage, number: int, annotations: Annotations, finder: hidden.Finder, reader: pictures.Reader
) -> Contents:
    drawing = drawing_of(page)
    drawing.areas += annotations.covers
    with closing(page.get_textpage()) as text_page:
        characters = Characters(text_page)
        visibility = finder.visibility(page, drawing, characters)
        has_hidden_text = visibility.hides_anything(characters.text) or annotations.has_hidden_text
        if visibility.hidden:
            characters.text = visibility.shown(characters.text)
        rotation = page.get_rotation() // 90
        contents = Contents(number, drawing.box, rotation, annotations, drawing.rules, drawing.icons, has_hidden_text)
        directions = characters.words_by_direction()
        pieces = [word for words in directions.values() for word in words]
        fonts = garbled.doubtful_fonts(pieces, characters)
        transcript = [word for word in pieces if word.start in visibility.transcript]
        transcribed = [characters.box(word.start) for word in transcript]
        doubtful = [
            characters.box(word.start + at) for word in pieces if word.font in fonts for at in (0, len(word.text) - 1)
        ]
        typed = sum(len(word.text) for word in pieces)
        for direction, words in directions.items():
            if direction != SLANTED:
                rules = [turned(rule, direction) for rule in drawing.rules]
                formatting.part_at_walls(words, rules)
                # The sizes and baselines of an OCR layer are guesses.
                words = words if 2 * len(transcript) > len(pieces) else formatting.with_scripts(words)
                rules += [turned(rule, direction) for rule in annotations.strikes]
                words = formatting.with_strikes(words, rules, partial(characters.split, direction=direction))
            contents.words[direction] = formatting.whole_words(words)
    contents.regions = reader.regions(page, drawing, typed, transcribed)
    if doubtful:
        left, top, right, bottom = enclosing([*doubtful, *(region.box for region in contents.regions)])
        box = intersection((left - 10, top - 10, right + 10, bottom + 10), drawing.box)
        contents.regions = [pictures.Region(box, is_scan=True, fonts=fonts)]
    for stamp in annotations.picture_stamps:
        box = intersection(stamp, drawing.box)
        if area_of(box) and not any(area_of(intersection(box, region.box)) for region in contents.regions):
            contents.regions.append(pictures.Region(box, is_scan=False))
    return contents
