"""HTML, without its scripts and navigation. Markdown and mail are read through it too."""

import re
from collections.abc import Iterator
from dataclasses import replace

from lxml import etree
from lxml.html import HtmlElement, HTMLParser

from knowledge.parsers.blocks import HIDDEN_TEXT, Block, Parsed
from knowledge.parsers.formatting import compose, marks, numerals, symbols
from knowledge.parsers.formatting.strings import decode, one_line, searchable, spaces_for_breaks
from knowledge.parsers.html import controls, visibility
from knowledge.parsers.tables.merges import Merge, Rows

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_CONTAINERS = {
    *("address", "article", "aside", "body", "caption", "center", "dd", "details", "div", "dl", "dt", "fieldset"),
    *("figcaption", "figure", "footer", "form", "header", "hr", "legend", "li", "main", "p", "section", "summary"),
    *("td", "th", "tr"),
}
_BLOCK_TAGS = {*_CONTAINERS, *_HEADINGS, "blockquote", "ol", "pre", "table", "ul"}
_LIST_STYLES = {"a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}
_MAX_SPAN = 100


def read(data: bytes) -> Parsed:
    return from_markup(decode(data))


def from_markup(markup: str) -> Parsed:
    parser = HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    # Browsers show what follows these closing tags; libxml2 drops it.
    markup = re.sub(r"(?i)</(?:body|html)\s*>", "", searchable(markup))
    root = etree.fromstring(markup.encode(), parser)
    if any("depth" in error.message for error in parser.error_log):
        raise RecursionError
    if root is None:
        return Parsed("", [])
    title = one_line(root.findtext("head/title") or "")
    visibility.apply_class_rules(root)
    visibility.drop_boilerplate(root)
    warning = HIDDEN_TEXT if visibility.drop_hidden(root) else ""
    blocks = _blocks(root)
    return Parsed(title or compose.top_heading(blocks), blocks, warning)


def _blocks(element: HtmlElement) -> list[Block]:
    blocks: list[Block] = []
    run: list[str] = []
    for piece in (*_contents(element), Block("text", "")):
        if isinstance(piece, str):
            run.append(piece)
            continue
        text = "\n".join(map(one_line, "".join(run).split("\n"))).strip()
        run.clear()
        blocks += [Block("text", paragraph) for paragraph in re.split(r"\n{2,}", text) if paragraph]
        if piece.text:
            blocks.append(piece)
    if "line-through" in visibility.style_of(element):
        return [replace(block, text=marks.struck(block.text)) if block.kind == "text" else block for block in blocks]
    return blocks


def _contents(element: HtmlElement) -> Iterator[str | Block]:
    yield _flowed(element.text)
    for child in element:
        if child.tag in _BLOCK_TAGS:
            yield from _block_element(child) or [Block("text", "")]
        else:
            yield from _inline_element(child)
        yield _flowed(child.tail)


def _flowed(text: str | None) -> str:
    return spaces_for_breaks(text) if text else ""


def _inline_element(element: HtmlElement) -> list[str | Block]:
    if element.tag == "br":
        return ["\n"]
    if element.tag == "img":
        return [f" {one_line(element.get('alt', ''))} "]
    if element.tag in controls.TAGS:
        return [f" {controls.shown(element)} "]
    if element.tag == "math":
        return [f" {controls.formula(element)} "]
    pieces = list(_contents(element))
    strings = [piece for piece in pieces if isinstance(piece, str)]
    text = "".join(strings)
    if len(strings) < len(pieces) or not text.strip():
        return pieces
    if element.tag == "a":
        return [compose.link(text, element.get("href", "").strip())]
    if element.tag == "code":
        return [f"`` {text} ``" if "`" in text else f"`{text}`"]
    if element.tag in ("text", "desc"):  # The labels of an SVG drawing
        return [f" {text} "]
    return [_marked(text, element)]


def _marked(text: str, element: HtmlElement) -> str:
    style = visibility.style_of(element)
    if font := element.get("face") or style.partition("font-family:")[2].partition(";")[0]:
        text = symbols.to_unicode(text, font.split(",")[0].strip("\"'"))
    if element.tag == "sup" or "vertical-align:super" in style:
        text = marks.raised(text)
    elif element.tag == "sub" or "vertical-align:sub" in style:
        text = marks.lowered(text)
    return marks.struck(text) if element.tag in ("del", "s", "strike") or "line-through" in style else text


def _block_element(element: HtmlElement) -> list[Block]:
    if element.tag in _HEADINGS:
        for anchor in element.iter("a"):
            anchor.attrib.clear()
        return [Block("heading", compose.cell_text(_blocks(element)), _HEADINGS[element.tag])]
    if element.tag == "pre":
        return [_code(element)]
    if element.tag in ("ul", "ol"):
        return [_list(element)]
    if element.tag == "table":
        return _table(element)
    blocks = _blocks(element)
    if element.tag == "blockquote":
        return [Block("text", re.sub("(?m)^", "> ", b.text)) if b.kind == "text" else b for b in blocks]
    return blocks


def _code(element: HtmlElement) -> Block:
    for line_break in element.iter("br"):
        line_break.text = "\n"
    code = element.text_content().strip("\n").rstrip()
    language = re.search(r"language-([\w+#-]+)", " ".join(element.xpath("@class|code/@class")))
    fence = "`" * max([3, *(len(ticks) + 1 for ticks in re.findall("`+", code))])
    return Block("text", code and f"{fence}{language[1] if language else ''}\n{code}\n{fence}")


def _list(element: HtmlElement) -> Block:
    step = -1 if "reversed" in element.attrib else 1
    number = _number(element, "start", len(element.findall("li")) if step < 0 else 1)
    style = _LIST_STYLES.get(element.get("type", ""), "decimal")
    lines = [one_line(element.text or "")]
    for child in element:
        blocks = _block_element(child) if child.tag in _BLOCK_TAGS else _blocks(child)
        text = "\n".join(block.text for block in blocks if block.text)
        if text and child.tag == "li":
            number = _number(child, "value", number)
            text = compose.list_item(f"{numerals.spelled(number, style)}." if element.tag == "ol" else "-", text)
            number += step
        lines += [text, one_line(child.tail or "")]
    return Block("text", "\n".join(filter(None, lines)))


def _table(element: HtmlElement) -> list[Block]:
    rows = element.xpath("tr|*/tr[not(parent::table)]")
    cells = [row.xpath("td|th") for row in rows]
    if _is_layout(element, cells):
        return _blocks(element)
    grid, merges = _grid(cells)
    header_rows = next((index for index, row in enumerate(cells) if any(cell.tag == "td" for cell in row)), 0)
    header_rows = len(element.xpath("thead/tr")) or header_rows
    for row in cells:
        for cell in row:
            cell.clear(keep_tail=True)
    # What is left is the caption, and any text that sloppy markup put outside the cells.
    return _blocks(element) + compose.merged_table(grid, merges, header_rows=header_rows)


def _is_layout(element: HtmlElement, cells: list[list[HtmlElement]]) -> bool:
    if element.get("role") == "presentation":
        return True
    if any(cell.tag == "th" for row in cells for cell in row):
        return False
    return all(len(row) < 2 for row in cells) or bool(element.xpath(".//table|.//h1|.//h2"))


def _grid(cells: list[list[HtmlElement]]) -> tuple[Rows, list[Merge]]:
    grid, merges = [], []
    covered_until: dict[int, int] = {}
    count = 0
    for index, row in enumerate(cells):
        texts: list[str] = []
        for cell in row:
            while covered_until.get(len(texts), 0) > index:
                texts.append("")
            # A rowspan of nought reaches the end of the table.
            down, across = _number(cell, "rowspan") or len(cells), min(_number(cell, "colspan") or 1, _MAX_SPAN)
            if down > 1 or across > 1:
                merges.append(Merge(index, len(texts), index + down - 1, len(texts) + across - 1))
            for text in [compose.cell_text(_blocks(cell))] + [""] * (across - 1):
                covered_until[len(texts)] = index + down
                texts.append(text)
        count += len(texts)
        compose.check_cell_count(count)
        grid.append(texts)
    return grid, merges


def _number(element: HtmlElement, attribute: str, default: int = 1) -> int:
    value = element.get(attribute, "").strip()
    return int(value) if value.isdecimal() else default
