"""Reads one flow of Word paragraphs and tables: the body, a header, a note or a comment."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from knowledge.parsers import compose
from knowledge.parsers.blocks import Block
from knowledge.parsers.docx.numbering import BULLET, Numbering
from knowledge.parsers.docx.package import Element, Part, value
from knowledge.parsers.docx.styles import Styles

# Tracked deletions, the old place of moved text, pronunciation guides and formatting.
_SKIPPED = {"del", "moveFrom", "rt", "pPr", "rPr", "sdtPr", "tcPr"}
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_MAX_COLUMNS = 63


@dataclass(frozen=True)
class _ListItem:
    marker: str
    text: str
    depth: int


@dataclass
class Story:
    part: Part
    styles: Styles
    numbering: Numbering
    note_numbers: dict[tuple[str, str], int]
    title: str = ""

    def blocks(self, container: Element) -> list[Block]:
        blocks = []
        for _, group in groupby(self._contents(container), key=type):
            pieces = list(group)
            blocks += [piece for piece in pieces if isinstance(piece, Block)]
            if items := [piece for piece in pieces if isinstance(piece, _ListItem)]:
                lines = (compose.list_item(i.marker, i.text, max(i.depth - items[0].depth, 0)) for i in items)
                blocks.append(Block("text", "\n".join(lines)))
        return blocks

    def _contents(self, container: Element) -> Iterator[Block | _ListItem]:
        for element in _find(container, "p", "tbl"):
            yield from self._paragraph(element) if element.tag == "p" else self._table(element)

    def _paragraph(self, paragraph: Element) -> Iterator[Block | _ListItem]:
        text_boxes: list[Element] = []
        if text := self._text(paragraph, text_boxes).strip():
            role = self.styles.role(paragraph)
            label = self.numbering.next_label(role.list_id, role.list_depth)
            if role.is_title and not self.title:
                self.title = text
            if role.heading_level:
                yield Block(
                    "heading", text if label == BULLET else f"{label} {text}".strip(), min(role.heading_level, 6)
                )
            elif label:
                yield _ListItem(label, text, role.list_depth)
            else:
                yield Block("text", text)
        for box in text_boxes:
            yield from self.blocks(box)

    def _text(self, parent: Element, text_boxes: list[Element]) -> str:
        parts = []
        for element in _children(parent):
            tag = element.tag
            if tag == "t":
                parts.append(element.text or "")
            elif tag in _CHARACTERS:
                parts.append(_CHARACTERS[tag])
            elif tag == "txbxContent":
                text_boxes.append(element)
            elif tag == "docPr" and element.get("descr"):
                parts.append(f" {element.get('descr')} ")
            elif tag in ("footnoteReference", "endnoteReference"):
                key = (tag.removesuffix("Reference"), element.get("id", ""))
                parts.append(f"[{self.note_numbers.setdefault(key, len(self.note_numbers) + 1)}]")
            elif tag == "hyperlink":
                url = self.part.targets.get(element.get("id", ""), "")
                parts.append(compose.link(self._text(element, text_boxes), url))
            else:
                parts.append(self._text(element, text_boxes))
        return "".join(parts)

    def _table(self, table: Element) -> list[Block]:
        rows = [self._row(row) for row in _find(table, "tr") if row.find("trPr/del") is None]
        if len(rows) == 1 or all(len(row) == 1 for row in rows):
            # A frame around ordinary content, whose headings and tables should stay what they are.
            return [block for row in rows for cell in row for block in cell]
        return compose.table([[compose.cell_text(cell) for cell in row] for row in rows])

    def _row(self, row: Element) -> list[list[Block]]:
        cells: list[list[Block]] = [[]] * min(int(value(row, "trPr/gridBefore") or 0), _MAX_COLUMNS)
        for cell in _find(row, "tc"):
            cells += [self.blocks(cell)] + [[]] * (min(int(value(cell, "tcPr/gridSpan") or 1), _MAX_COLUMNS) - 1)
        return cells


def _children(parent: Element) -> list[Element]:
    if parent.tag == "AlternateContent":
        return list(parent)[:1]  # Each alternative holds the same content.
    return [child for child in parent if child.tag not in _SKIPPED]


def _find(parent: Element, *tags: str) -> Iterator[Element]:
    """The outermost elements with these tags, inside any content controls and tracked insertions."""
    for child in _children(parent):
        if child.tag in tags:
            yield child
        else:
            yield from _find(child, *tags)
