"""Puts the slides of a deck in reading order, in the same way for every format."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from knowledge.parsers.blocks import Block, Parsed
from knowledge.parsers.formatting import compose, numerals
from knowledge.parsers.formatting.strings import is_page_number
from knowledge.parsers.office import flow
from knowledge.parsers.office.reading import HIDDEN_SLIDES, Reading

# In centimetres. Shapes whose tops differ by less than about this stand side by side.
_ROW_HEIGHT = 1.27
_STYLES = {"alphaLc": "lowerLetter", "alphaUc": "upperLetter", "romanLc": "lowerRoman", "romanUc": "upperRoman"}
_STYLES |= {"circleNum": "decimalEnclosedCircle", "ea1": "chineseCounting"}
_PATTERNS = {"ParenBoth": "({})", "ParenR": "{})", "Plain": "{}"}


class Shape(NamedTuple):
    top: float
    left: float
    blocks: list[Block]


@dataclass
class Slide:
    """`background` is what slides repeat: their footers, and the text on their layout and master."""

    title: str = ""
    shapes: list[Shape] = field(default_factory=list)
    background: list[Block] = field(default_factory=list)
    notes: list[Block] = field(default_factory=list)
    comments: list[Block] = field(default_factory=list)


def is_beside(left: float, top: float, width: float, height: float, size: tuple[float, float]) -> bool:
    """Whether a shape lies wholly outside a slide of this width and height, where the audience does not see it."""
    return min(size) > 0 and (left > size[0] or top > size[1] or left + width < 0 or top + height < 0)


def in_order(shapes: Iterable[Shape]) -> list[Block]:
    ordered = sorted(shapes, key=lambda shape: (shape.top // _ROW_HEIGHT, shape.left))
    return [block for shape in ordered for block in shape.blocks]


def group(shapes: list[Shape]) -> Shape:
    """Grouped shapes are read together."""
    top, left = min((shape.top for shape in shapes), default=0), min((shape.left for shape in shapes), default=0)
    return Shape(top, left, in_order(shapes))


def text(pieces: Iterable[flow.Piece]) -> list[Block]:
    """A shape's paragraphs are one block."""
    lines = [block.text for block in flow.blocks(pieces) if block.text.strip()]
    return [Block("text", "\n".join(lines))] if lines else []


def deck(slides: Iterable[Slide | None], reading: Reading) -> Parsed:
    """None stands for a hidden slide, which keeps its number."""
    blocks: list[Block] = []
    for page, slide in enumerate(slides, 1):
        if slide is None:
            reading.warn(HIDDEN_SLIDES)
            continue
        found = [Block("heading", slide.title, 1)] if slide.title else []
        found += in_order(slide.shapes)
        found += [
            block for block in slide.background if reading.is_first_time(block) and not is_page_number(block.text)
        ]
        if notes := "\n".join(block.text for block in slide.notes).strip():
            found.append(Block("text", f"Notes: {notes}"))
        blocks += [replace(block, page=page) for block in found + slide.comments]
    return reading.finished(compose.top_heading([block for block in blocks if block.page == 1]), blocks)


class Numbering:
    """The automatic numbers of one shape in PowerPoint, whose schemes have names such as `alphaLcParenR`."""

    def __init__(self) -> None:
        self._runs: dict[int, tuple[str, int, int]] = {}

    def next_label(self, depth: int, scheme: str, start: int) -> str:
        """Call it for every paragraph: one with no scheme, or another, ends the run at its depth."""
        self._runs = {level: run for level, run in self._runs.items() if level <= depth}
        last = self._runs.get(depth, ("", 0, 0))
        number = last[2] + 1 if last[:2] == (scheme, start) else start
        self._runs[depth] = (scheme, start, number)
        if not scheme:
            return ""
        style = next((style for name, style in _STYLES.items() if scheme.startswith(name)), "decimal")
        pattern = next((pattern for name, pattern in _PATTERNS.items() if scheme.endswith(name)), "{}.")
        return pattern.format(numerals.spelled(number, style))
