"""A paragraph's stretches of text, with the formatting that changes their meaning."""

from collections.abc import Iterable
from enum import Enum
from itertools import groupby
from typing import NamedTuple

from knowledge.parsers.formatting import compose, marks

# In half points. Text of this size or less is a speck to its readers.
SPECK = 2
# Longer text that was only moved off the line is being aligned with a picture or a formula.
_LONGEST_MOVED_MARK = 4
# In half points. Less only evens out the baselines of two fonts.
_LEAST_MOVE = 5


class Position(Enum):
    ON_LINE = 0
    SUPERSCRIPT = 1
    SUBSCRIPT = 2
    MOVED_UP = 3
    MOVED_DOWN = 4

    @classmethod
    def of(cls, offset: float) -> "Position":
        if not offset:
            return cls.ON_LINE
        return cls.SUPERSCRIPT if offset > 0 else cls.SUBSCRIPT

    @classmethod
    def moved(cls, half_points: int) -> "Position":
        if abs(half_points) < _LEAST_MOVE:
            return cls.ON_LINE
        return cls.MOVED_UP if half_points > 0 else cls.MOVED_DOWN


class Look(NamedTuple):
    """The formatting in force in a DOC or RTF file. Only DOC has the last two fields.

    `location` is where the data of a picture, object or form field is kept.
    """

    position: Position = Position.ON_LINE
    is_hidden: bool = False
    is_speck: bool = False
    is_deleted: bool = False
    is_white: bool = False
    is_filled: bool = False
    font: str = ""
    symbol: str = ""
    location: int = -1


class Span(NamedTuple):
    text: str
    position: Position = Position.ON_LINE
    is_struck: bool = False
    url: str = ""


def joined(spans: Iterable[Span]) -> list[Span]:
    """Editors split a word into runs at will."""
    return [Span("".join(span.text for span in run), *look) for look, run in groupby(spans, lambda span: span[1:])]


def written(spans: Iterable[Span]) -> str:
    spans = list(spans)
    if not any(span.position is not Position.ON_LINE or span.is_struck or span.url for span in spans):
        return "".join([span.text for span in spans]).strip()
    spans = joined(spans)
    # With nothing on the line beside it, raised text is only small print.
    has_line = len({span.position for span in spans if span.text.strip()}) > 1
    parts = []
    for url, linked in groupby(spans, lambda span: span.url):
        label = ""
        for is_struck, run in groupby(linked, lambda span: span.is_struck):
            text = "".join(_placed(span) if has_line else span.text for span in run)
            label += marks.struck(text) if is_struck else text
        parts.append(compose.link(label, url) if url else label)
    return "".join(parts).strip()


def _placed(span: Span) -> str:
    is_short = len(span.text.strip()) <= _LONGEST_MOVED_MARK
    if span.position is Position.SUPERSCRIPT or (span.position is Position.MOVED_UP and is_short):
        return marks.raised(span.text)
    if span.position is Position.SUBSCRIPT or (span.position is Position.MOVED_DOWN and is_short):
        return marks.lowered(span.text)
    return span.text
