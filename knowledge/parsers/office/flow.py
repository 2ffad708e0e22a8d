"""Lays paragraphs, list items and tables out as blocks, in the same way for every format."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from knowledge.parsers.blocks import Block
from knowledge.parsers.formatting import compose
from knowledge.parsers.formatting.strings import is_page_number
from knowledge.parsers.tables.merges import Merge

BULLET = "-"
_TICKS = frozenset("☐☑☒✓✔✗✘")


@dataclass(frozen=True)
class ListItem:
    marker: str
    text: str
    depth: int


Piece: TypeAlias = Block | ListItem


def paragraph(text: str, label: str = "", depth: int = 0, heading_level: int = 0) -> Piece:
    if heading_level:
        return Block("heading", text if label == BULLET else f"{label} {text}".strip(), min(heading_level, 6))
    return ListItem(label, text, depth) if label else Block("text", text)


def bullet(character: str) -> str:
    """The bullets of a checklist say what is done."""
    return f"{BULLET} {character}" if character in _TICKS else BULLET


def blocks(pieces: Iterable[Piece]) -> list[Block]:
    """List items that follow each other become one block."""
    found: list[Block] = []
    items: list[ListItem] = []
    for piece in pieces:
        if isinstance(piece, ListItem):
            items.append(piece)
        else:
            found += [_list(items), piece] if items else [piece]
            items = []
    return [*found, _list(items)] if items else found


def _list(items: list[ListItem]) -> Block:
    lines = (compose.list_item(item.marker, item.text, max(item.depth - items[0].depth, 0)) for item in items)
    return Block("text", "\n".join(lines))


def table(rows: Sequence[Sequence[list[Block]]], merges: Iterable[Merge], header_rows: int = 0) -> list[Block]:
    if len(rows) == 1 or all(len(row) == 1 for row in rows):
        # A frame around ordinary content, whose headings and tables should stay what they are.
        return [block for row in rows for cell in row for block in cell]
    cells = [[compose.cell_text(cell) if cell else "" for cell in row] for row in rows]
    return compose.merged_table(cells, merges, header_rows=header_rows)


def without_headings(found: Iterable[Block]) -> list[Block]:
    """For what stands apart from the text: its headings would claim the paragraphs that come after it."""
    return [Block("text" if block.kind == "heading" else block.kind, block.text) for block in found]


def with_margins(headers: Iterable[Block], body: list[Block], footers: Iterable[Block]) -> list[Block]:
    """Page headers and footers stand once, without their page numbers."""
    above = dict.fromkeys(block for block in without_headings(headers) if not is_page_number(block.text))
    below = dict.fromkeys(block for block in without_headings(footers) if not is_page_number(block.text))
    return [*above, *body, *(block for block in below if block not in above)]


def note(number: int, content: Iterable[Block]) -> Block:
    return Block("text", f"[{number}] {compose.cell_text(content)}")


def comment(author: str | None, content: Iterable[Block]) -> list[Block]:
    if not (text := compose.cell_text(content)):
        return []
    return [Block("text", f"Comment by {author}: {text}" if author else f"Comment: {text}")]


def watermark(text: str) -> Block:
    return Block("text", f"Watermark: {text}")


def description(text: str | None) -> str:
    """A picture's alternative text, which defaults to its file's name."""
    text = (text or "").strip()
    return "" if text.lower().endswith((".png", ".jpg", ".jpeg", ".gif", ".bmp", ".emf", ".wmf")) else text
