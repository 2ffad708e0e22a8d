"""PowerPoint 97-2003 and WPS slides. office-oxide reads the text, and `lookups` finds what it passes over."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import office_oxide

from common.translation.messages import Message
from knowledge.parsers.blocks import NEEDS_PASSWORD, Block, Parsed, Unreadable
from knowledge.parsers.formatting import compose, symbols
from knowledge.parsers.office import flow, slides
from knowledge.parsers.office.reading import Reading
from knowledge.parsers.office.records import Record
from knowledge.parsers.office.spans import Position, Span, written
from knowledge.parsers.ppt import lookups
from knowledge.parsers.tables.merges import Merge

LIST_NUMBERS = Message("The automatic numbers of its lists were not read; save it as PPTX to have them read.")
LOOSE_TABLE = Message("A table was read as loose text; save it as PPTX to have its rows read.")

Node = dict[str, Any]

_POSITIONS = {"superscript": Position.SUPERSCRIPT, "subscript": Position.SUBSCRIPT}
# What stands for a slide's number or date.
_FIELD = "*"


def read(data: bytes) -> Parsed:
    try:
        with office_oxide.Document.from_bytes(data, "ppt") as document:
            sections = document.to_ir()["sections"]
    except office_oxide.OfficeOxideError as error:
        if "encrypted" in str(error):
            raise Unreadable(NEEDS_PASSWORD) from error
        raise
    file, reading = lookups.Deck(data), Reading()
    # The text on the masters comes as a section after the slides.
    background = [block for section in sections[len(file.slides) :] for block in _blocks(section.get("elements", []))]
    pairs = zip(sections, file.slides, strict=False)
    found = (None if node.get("hidden") else _slide(node, record, file, reading, background) for node, record in pairs)
    deck = slides.deck(found, reading)
    blocks = [replace(block, text=block.text.translate(file.symbols)) for block in deck.blocks]
    return Parsed(deck.title.translate(file.symbols), blocks, deck.warning)


def _slide(
    section: Node, record: Record, file: lookups.Deck, reading: Reading, background: list[Block]
) -> slides.Slide:
    nodes = list(section.get("elements", []))
    for lines in file.hidden_texts(record):
        reading.leave_out_hidden("".join(lines))
        _replace(nodes, lines, [])
    has_tables = any(node["type"] == "table" for node in nodes)
    for cells in lookups.tables(record):
        table: Node = {"type": "cells", "cells": cells}
        table["content"] = _replace(nodes, [line for cell in cells for line in cell.lines], [table])
        if not table["content"] and not has_tables and any(cell.lines for cell in cells):
            reading.warn(LOOSE_TABLE)
    if lookups.has_list_numbers(record):
        reading.warn(LIST_NUMBERS)
    title = next((node for node in nodes if node["type"] == "heading"), None)
    blocks = _blocks([node for node in nodes if node is not title]) + file.objects(record, reading)
    comments = [block for name, text in lookups.comments(record) for block in flow.comment(name, [Block("text", text)])]
    notes = _blocks(section.get("speaker_notes", []))
    return slides.Slide(_text(title) if title else "", [slides.Shape(0, 0, blocks)], background, notes, comments)


def _replace(nodes: list[Node], lines: list[str], others: list[Node]) -> list[Node]:
    """Takes out the paragraphs that have these texts, and returns them."""
    places = [at for at, node in enumerate(nodes) if _letters(node)]
    texts = "".join(f"{_letters(nodes[at])}\n" for at in places)
    start = f"\n{texts}".find("\n" + "".join(f"{''.join(line.split())}\n" for line in lines))
    if start < 0 or not lines:
        return []
    taken = places[texts.count("\n", 0, start) :][: len(lines)]
    found = [nodes[at] for at in taken]
    nodes[taken[0] : taken[-1] + 1] = others
    return found


def _letters(node: Node) -> str:
    runs = node.get("content", []) if node["type"] in ("paragraph", "heading") else []
    return "".join("".join(run.get("text", "") for run in runs).split())


def _blocks(nodes: list[Node]) -> list[Block]:
    return flow.blocks(_pieces(nodes))


def _pieces(nodes: list[Node]) -> Iterator[flow.Piece]:
    for node in nodes:
        if node["type"] == "cells":
            yield from _placed_table(node["cells"], iter(node["content"]))
        elif node["type"] == "table":
            cells = [[compose.cell_text(_blocks(cell["content"])) for cell in row["cells"]] for row in node["rows"]]
            yield from compose.table(cells)
        elif node["type"] in ("paragraph", "heading") and (text := _text(node)) not in ("", _FIELD):
            yield Block("text", text)


def _placed_table(cells: list[lookups.Cell], paragraphs: Iterator[Node]) -> list[Block]:
    height, width = max(cell.place.bottom for cell in cells) + 1, max(cell.place.right for cell in cells) + 1
    compose.check_cell_count(height * width)
    rows = [[""] * width for _ in range(height)]
    merges: list[Merge] = []
    for lines, place in cells:
        if lines:
            rows[place.top][place.left] = compose.row_text([_text(next(paragraphs)) for _ in lines])
            merges += [place] if place[:2] != place[2:] else []
    return compose.merged_table(rows, merges)


def _text(paragraph: Node) -> str:
    spans = []
    for run in paragraph.get("content", []):
        text = symbols.to_unicode(run.get("text", "\n"), run.get("font_name") or "")
        position = _POSITIONS.get(run.get("vertical_align"), Position.ON_LINE)
        spans.append(Span(text, position, url=run.get("hyperlink") or ""))
    return written(spans)
