"""Reads a DOC or RTF file with anydoc, once it has been rewritten so that nothing loses its meaning.

anydoc reads only the body, and knows no superscripts. So the other stories (headers, notes, comments and text boxes)
are put after the body, and what anydoc would drop is written into the text as Unicode's noncharacters.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Generic, NamedTuple, TypeVar

import anydoc

from knowledge.parsers.blocks import Block, Parsed, Unreadable
from knowledge.parsers.formatting import compose, numerals
from knowledge.parsers.office import equations, flow
from knowledge.parsers.office.reading import Reading
from knowledge.parsers.office.spans import Position, Span, joined, written
from knowledge.parsers.tables.merges import Merge

Source = TypeVar("Source")

TITLE_MARK = "\ufde3"

_POSITIONS = {chr(0xFDD0 + position.value): position for position in Position}
_POSITION = re.compile(f"([{''.join(_POSITIONS)}])")
_STORY = re.compile("\ufde0([0-9]{1,9})\ufde0")
_ANCHOR = re.compile("\ufde1([0-9]{1,9})\ufde1")
_LABEL = re.compile("\ufde2([0-8])(.*?)\ufde2")
_MARKS = re.compile(f"{_STORY.pattern}|{_ANCHOR.pattern}|{_LABEL.pattern}|{TITLE_MARK}")
_STYLES = {"lower_alpha": "lowerLetter", "upper_alpha": "upperLetter"}
_STYLES |= {"lower_roman": "lowerRoman", "upper_roman": "upperRoman"}


class _Item(NamedTuple):
    block: anydoc.Block
    label: str
    depth: int


def position_mark(position: Position) -> str:
    """It holds until the next such mark, or the paragraph's end."""
    return chr(0xFDD0 + position.value)


def label_mark(label: str, depth: int) -> str:
    """Takes the place of the number that anydoc would count."""
    return f"\ufde2{min(max(depth, 0), 8)}{label}\ufde2"


class Prepared(Generic[Source]):
    """Gathers a document's stories. The methods that take one return the text to write where it is anchored."""

    def __init__(self, body: Source) -> None:
        self.reading = Reading()
        self._sources = [body]
        self._stories: dict[int, list[_Item]] = {}
        self._anchored: dict[int, Callable[[], list[Block]]] = {}
        self._margins: dict[str, list[int]] = {"header": [], "footer": []}
        self._notes: list[int] = []
        self._comments: list[tuple[str, int]] = []

    def stories(self) -> Iterator[tuple[str, Source]]:
        """Each after the text of a paragraph that must come before it. Those added meanwhile are included."""
        for index, source in enumerate(self._sources):
            yield f"\ufde0{index}\ufde0", source

    def margin(self, kind: str, source: Source) -> None:
        self._margins[kind].append(self._add(source))

    def comment(self, author: str, source: Source) -> None:
        self._comments.append((author, self._add(source)))

    def note(self, source: Source) -> str:
        self._notes.append(self._add(source))
        return f"[{len(self._notes)}]"

    def text_box(self, source: Source) -> str:
        index = self._add(source)
        return self._anchor(lambda: self._story(index))

    def beside(self, blocks: list[Block]) -> str:
        return self._anchor(lambda: blocks) if blocks else ""

    def read(self, data: bytes, kind: anydoc.Format) -> Parsed:
        try:
            document = anydoc.to_document(data, kind)
        except anydoc.ResourceLimitError as error:
            raise Unreadable("The file is too large: it has more parts than can be read.") from error
        story: list[_Item] = []
        for item in _flattened(document.blocks):
            if start := _STORY.search("".join(part.text or "" for part in item.block.content or ())):
                story = self._stories.setdefault(int(start[1]), [])
            else:
                story.append(item)
        body = self._story(0)
        title = compose.top_heading(body)
        body += [flow.note(number, self._story(index)) for number, index in enumerate(self._notes, 1)]
        body += [block for author, index in self._comments for block in flow.comment(author, self._story(index))]
        headers, footers = ([block for at in found for block in self._story(at)] for found in self._margins.values())
        return self.reading.finished(title, flow.with_margins(headers, body, footers))

    def _add(self, source: Source) -> int:
        self._sources.append(source)
        return len(self._sources) - 1

    def _anchor(self, content: Callable[[], list[Block]]) -> str:
        index = len(self._anchored)
        self._anchored[index] = content
        return f"\ufde1{index}\ufde1"

    def _story(self, index: int) -> list[Block]:
        return flow.blocks(self._pieces(self._stories.pop(index, [])))

    def _pieces(self, items: Iterable[_Item]) -> Iterator[flow.Piece]:
        for block, label, depth in items:
            yield from self._table(block.table) if block.table else self._paragraph(block, label, depth)

    def _paragraph(self, block: anydoc.Block, label: str, depth: int) -> Iterator[flow.Piece]:
        plain = equations.inline(block.text or "") if block.kind == "math" else block.text or ""
        spans = joined([Span(plain), *_spans(block.content or [])])
        whole = "".join(span.text for span in spans)
        if own := _LABEL.search(whole):
            depth, label = int(own[1]), own[2]
        text = written(_placed(spans))
        if text or label not in ("", flow.BULLET):
            yield flow.paragraph(text, label, depth, 1 if TITLE_MARK in whole else block.level or 0)
        for index in _ANCHOR.findall(whole):
            yield from self._anchored.pop(int(index), list)()

    def _table(self, table: anydoc.Table) -> list[Block]:
        rows, merges = [], []
        for top, slots in enumerate(table.grid):
            cells = [slot.cell for slot in slots]
            rows.append([flow.blocks(self._pieces(_flattened(cell.blocks))) if cell else [] for cell in cells])
            for left, cell in enumerate(cells):
                if cell and max(cell.row_span, cell.col_span) > 1:
                    merges.append(Merge(top, left, top + cell.row_span - 1, left + cell.col_span - 1))
        return flow.table(rows, merges, table.header_rows)


def _flattened(blocks: list[anydoc.Block], label: str = "", depth: int = -1) -> Iterator[_Item]:
    for block in blocks:
        if block.list:
            for number, item in enumerate(block.list.items, block.list.start):
                counted = f"{numerals.spelled(number, _STYLES.get(block.list.marker, ''))}."
                own = flow.BULLET if block.list.marker == "bullet" else item.marker_label or counted
                yield from _flattened(item.blocks, own, depth + 1)
        elif block.blocks:
            yield from _flattened(block.blocks)
        else:
            yield _Item(block, label, max(depth, 0))
        label = ""


def _spans(parts: list[anydoc.Inline], url: str = "") -> Iterator[Span]:
    for part in parts:
        if part.kind == "link":
            yield from _spans(part.content or [], part.target.value if part.target else "")
        elif part.kind == "text":
            yield Span(part.text or "", is_struck=bool(part.style and part.style.strike), url=url)
        elif part.kind == "math":
            yield Span(equations.inline(part.text or ""))
        elif part.kind == "line_break":
            yield Span("\n")


def _placed(spans: list[Span]) -> Iterator[Span]:
    position = Position.ON_LINE
    for span in spans:
        for text in _POSITION.split(_MARKS.sub("", span.text)):
            if text in _POSITIONS:
                position = _POSITIONS[text]
            elif text:
                yield span._replace(text=text, position=position)
