"""Reads the paragraphs, lists, tables and shapes of an OpenDocument file."""

import re
from collections import defaultdict
from collections.abc import Iterator

from knowledge.parsers import office
from knowledge.parsers.blocks import Block
from knowledge.parsers.formatting import symbols
from knowledge.parsers.odf import objects
from knowledge.parsers.odf.numbering import Counter
from knowledge.parsers.odf.styles import Styles, centimetres
from knowledge.parsers.office import flow
from knowledge.parsers.office.package import Element, Package, is_true, number
from knowledge.parsers.office.reading import RECORDING, Reading
from knowledge.parsers.office.spans import SPECK, Position, Span, written
from knowledge.parsers.tables.merges import Merge

_SHAPES = {"frame", "custom-shape", "g", "rect", "ellipse", "circle", "polygon", "polyline", "path", "line"}
_SHAPES |= {"connector", "caption", "measure", "annotation"}
_SKIPPED = {"tracked-changes", "forms", "ruby-text", "number", "placeholder", "script", "event-listeners"}
_BARE_PAGE = {"document-content", "body", "text", "list", "list-item"}
_CHARACTERS = {"s": " ", "tab": " ", "line-break": "\n"}
_WHITE_SPACE = re.compile(r"[ \t\r\n]+")
_OFFSETS = {"super": 1, "sub": -1}
# Spreadsheets pasted into a document repeat an empty cell to the sheet's edge.
_MOST_REPEATS = 100


class Content:
    def __init__(
        self, package: Package, styles: Styles, reading: Reading, root: Element, *, is_background: bool = False
    ) -> None:
        self._package, self.styles, self._reading, self._is_background = package, styles, reading, is_background
        self._controls = {control.get("id"): control for form in root.iter("forms") for control in form.iter()}
        self._counters: dict[tuple[str, str | None], Counter] = defaultdict(Counter)
        self._repeated_size = 0
        self.title = ""
        self.notes: list[Block] = []
        self.comments: list[Block] = []

    def blocks(self, container: Element) -> list[Block]:
        return flow.blocks(piece for element in container for piece in self._pieces(element))

    def _pieces(self, element: Element, label: str | None = None, depth: int = 0) -> Iterator[flow.Piece]:
        if element.tag in _SKIPPED or element.tag.endswith("-source") or self._is_hidden(element):
            return
        if element.tag in ("p", "h"):
            yield from self._paragraph(element, label, depth)
        elif element.tag == "list":
            yield from self._list(element, element.get("style-name"), self._counter(element), 0)
        elif element.tag == "table":
            yield from self._table(element)
        elif element.tag in _SHAPES:
            yield from self.shape(element)
        elif element.tag == "control":
            yield Block("text", self._control(element))
        else:
            yield from self.blocks(element)

    def _is_hidden(self, element: Element) -> bool:
        is_hidden = element.get("display") == "none" or is_true(element.get("is-hidden"))
        if element.tag in ("p", "h"):
            is_hidden = any(is_true(field.get("is-hidden")) for field in element.iter("hidden-paragraph"))
        elif element.tag == "table-row":
            is_hidden = element.get("visibility", "visible") != "visible"
        if is_hidden:
            self._reading.leave_out_hidden("".join(element.itertext()) or element.get("string-value"))
        return is_hidden

    def _paragraph(self, paragraph: Element, label: str | None, depth: int) -> Iterator[flow.Piece]:
        look = self.styles.properties("paragraph", paragraph.get("style-name"))
        # In a table, a section or a shape, something else may give white text a background.
        if self.styles.has_white_pages and all(outer.tag in _BARE_PAGE for outer in paragraph.iterancestors()):
            look = look | {"is-on-bare-page": "true"}
        anchored: list[Block] = []
        text = written(self._spans(paragraph, look, "", anchored))
        level = max(number(paragraph.get("outline-level"), 1), 1) if paragraph.tag == "h" else 0
        is_numbered = self.styles.outline is not None and look.get("list-style-name") != ""
        if text and level and label is None and is_numbered and not is_true(paragraph.get("is-list-header")):
            counter = self._counters["outline", None]
            label = counter.next_label(self.styles.outline, min(level, 10) - 1, paragraph.get("start-value"))
        if text and "is-title" in look:
            self.title, level = self.title or text, 1
        if text or (label not in (None, "", flow.BULLET) and next(paragraph.iterancestors("table"), None) is not None):
            yield flow.paragraph(text, label or "", depth, level)
        yield from anchored

    def _spans(self, parent: Element, look: dict[str, str], url: str, anchored: list[Block]) -> Iterator[Span]:
        yield from self._text(parent.text, look, url)
        for element in parent:
            tag = element.tag
            if tag == "span":
                own = look | self.styles.properties("text", element.get("style-name"))
                yield from self._spans(element, own, url, anchored)
            elif tag == "page-number":
                yield Span("1" if element.text == "<number>" else element.text or "")
            elif tag in _SKIPPED or is_true(element.get("showing-place-holder")) or self._is_hidden(element):
                pass
            elif look.get("display") == "none":
                self._reading.leave_out_hidden("".join(element.itertext()))
            elif tag in _CHARACTERS:
                yield _span(_CHARACTERS[tag], look, url)
            elif tag in _SHAPES or tag in ("note", "control", "fieldmark", "fieldmark-start"):
                yield Span(self._anchor(element, anchored))
            else:
                yield from self._spans(element, look, element.get("href", url), anchored)
            yield from self._text(element.tail, look, url)

    def _text(self, text: str | None, look: dict[str, str], url: str) -> Iterator[Span]:
        if look.get("display") == "none" or (text and text.strip() and _is_invisible(look)):
            self._reading.leave_out_hidden(text)
        elif text:
            yield _span(symbols.to_unicode(_WHITE_SPACE.sub(" ", text), look.get("font", "")), look, url)

    def _anchor(self, element: Element, anchored: list[Block]) -> str:
        """What stands in the line for a note, a control or a shape."""
        if element.tag == "note":
            content = self.blocks(element)
            self.notes.append(flow.note(len(self.notes) + 1, content))
            return f"[{len(self.notes)}]"
        if element.tag == "control":
            return self._control(element)
        if element.tag.startswith("fieldmark"):
            return objects.field_text(element)
        if equation := self._equation(element):
            return equation
        anchored += self.shape(element)
        return ""

    def _control(self, link: Element) -> str:
        control = self._controls.pop(link.get("control"), None)
        return "" if control is None else objects.control_text(control)

    def _equation(self, shape: Element) -> str:
        link = shape.find("object")
        is_new = link is not None and self._reading.is_first_time(("equation", objects.member_name(link)))
        return objects.equation(link, self._package) if is_new else ""

    def shape(self, shape: Element) -> list[Block]:
        if is_true(shape.get("placeholder")) or shape.tag in _SKIPPED or self._is_hidden(shape):
            return []
        if shape.tag == "control":
            return [Block("text", self._control(shape))]
        if shape.tag == "annotation":
            self.comments += flow.comment(shape.findtext("creator"), self.blocks(shape))
            return []
        if equation := self._equation(shape):
            return [Block("text", equation)]
        if (link := next(shape.iterchildren("object", "object-ole"), None)) is not None:
            is_new = self._reading.is_first_time(objects.member_name(link))
            return objects.blocks(link, self._package, self._reading, self._table) if is_new else []
        blocks = self.blocks(shape)
        if shape.find("plugin") is not None:
            self._reading.warn(RECORDING)
        elif (image := shape.find("image")) is not None and shape.find("table") is None and not self._is_background:
            area = centimetres(shape.get("width")) * centimetres(shape.get("height"))
            self._reading.picture(area, lambda: self._package.file(objects.member_name(image)))
            if description := flow.description(shape.findtext("desc") or shape.findtext("title")):
                blocks.append(Block("text", description))
        elif self._is_background and shape.find("enhanced-geometry[@text-path='true']") is not None:
            return [flow.watermark(block.text) for block in blocks]
        return blocks

    def _counter(self, outermost: Element) -> Counter:
        """A list may go on from one that it names, or from the last one of its style."""
        style = ("style", outermost.get("style-name"))
        if earlier := outermost.get("continue-list"):
            self._counters[style] = self._counters["list", earlier]
        elif not is_true(outermost.get("continue-numbering")):
            self._counters[style] = Counter()
        self._counters["list", outermost.get("id")] = self._counters[style]
        return self._counters[style]

    def _list(self, items: Element, style: str | None, counter: Counter, depth: int) -> Iterator[flow.Piece]:
        for item in items:
            # An item that only leads to a deeper list has no number.
            is_counted = item.tag == "list-item"
            for element in item:
                if element.tag == "list":
                    yield from self._list(element, element.get("style-name", style), counter, depth + 1)
                elif element.tag in ("p", "h") and is_counted:
                    own = self.styles.properties("paragraph", element.get("style-name")).get("list-style-name")
                    levels = self.styles.lists.get(item.get("style-override") or style or own)
                    yield from self._pieces(element, counter.next_label(levels, depth, item.get("start-value")), depth)
                    is_counted = False
                else:
                    yield from self._pieces(element, "", depth)

    def _table(self, table: Element) -> list[Block]:
        rows: list[list[list[Block]]] = []
        merges = []
        for row in table.xpath("table-row | */table-row"):
            if self._is_hidden(row):
                continue
            cells: list[list[Block]] = []
            for cell in row.iterchildren("table-cell", "covered-table-cell"):
                content = self.blocks(cell) if cell.tag == "table-cell" else []
                height, width = (max(number(cell.get(f"number-{side}-spanned")), 1) for side in ("rows", "columns"))
                if max(height, width) > 1:
                    merges.append(Merge(len(rows), len(cells), len(rows) + height - 1, len(cells) + width - 1))
                cells += [content] * self._repeats(cell.get("number-columns-repeated"), [content])
            rows += [cells] * self._repeats(row.get("number-rows-repeated"), cells)
        return flow.table(rows, merges, len(table.findall("table-header-rows/table-row")))

    def _repeats(self, count: str | None, cells: list[list[Block]]) -> int:
        if count is None:
            return 1
        repeats = min(max(number(count), 1), _MOST_REPEATS)
        self._repeated_size += repeats * (len(cells) + sum(len(block.text) for cell in cells for block in cell))
        office.check_text_size(self._repeated_size)
        return repeats


def _is_invisible(look: dict[str, str]) -> bool:
    if 0 < centimetres(look.get("font-size")) <= centimetres(f"{SPECK / 2}pt"):
        return True
    return look.get("color", "").lower() == "#ffffff" and "is-on-bare-page" in look and "is-shaded" not in look


def _span(text: str, look: dict[str, str], url: str) -> Span:
    offset = look.get("text-position", "0").partition(" ")[0]
    position = Position.of(_OFFSETS.get(offset) or number(offset.rstrip("%")))
    return Span(text, position, look.get("text-line-through-style", "none") != "none", url)
