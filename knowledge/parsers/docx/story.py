"""Reads one flow of Word paragraphs and tables: the body, a header, a note or a comment."""

from collections.abc import Iterator
from itertools import takewhile

from lxml import etree

from knowledge.parsers.blocks import Block
from knowledge.parsers.docx.numbering import Numbering
from knowledge.parsers.docx.runs import DELETIONS, Context, Line, children
from knowledge.parsers.office import flow
from knowledge.parsers.office.package import Element, Part, child, is_on, number, value
from knowledge.parsers.tables.merges import Merge

_MAX_COLUMNS = 63


class Story:
    def __init__(self, part: Part, context: Context, numbering: Numbering) -> None:
        self._part, self._context, self._numbering = part, context, numbering
        self.title = ""
        _clear_prompts(part.root)

    def blocks(self, container: Element) -> list[Block]:
        return flow.blocks(self._contents(container))

    def _contents(self, container: Element) -> Iterator[flow.Piece]:
        for element in self._find(container, "p", "tbl", "altChunk"):
            if element.tag == "p":
                yield from self._paragraph(element)
            elif element.tag == "tbl":
                yield from self._table(element)
            elif self._context.reading.is_first_time(name := self._part.target(element.get("id"))):
                # A web page or another document, which Word merges in when it opens the file.
                yield from self._context.reading.inserted(name, self._part.package.file(name))

    def _paragraph(self, paragraph: Element) -> Iterator[flow.Piece]:
        role, line = self._context.styles.role(paragraph), Line(self._part, self._context)
        line.add(paragraph, role.look)
        if text := line.text():
            if role.is_title and not self.title:
                self.title = text
            label = self._numbering.next_label(role.list_id, role.list_depth)
            yield flow.paragraph(text, label, role.list_depth, role.heading_level)
        elif role.list_id != "0" and self._shows_its_number(paragraph):
            label = self._numbering.next_label(role.list_id, role.list_depth)
            # Such empty paragraphs number the rows of a table.
            if label not in ("", flow.BULLET) and paragraph.getparent().tag == "tc":
                yield Block("text", label)
        for item in line.anchored:
            yield from [item] if isinstance(item, Block) else self.blocks(item)

    def _shows_its_number(self, paragraph: Element) -> bool:
        styles, mark = self._context.styles, paragraph.find("pPr/rPr")
        is_deleted = mark is not None and any(setting.tag in DELETIONS for setting in mark)
        ends_section = paragraph.find("pPr/sectPr") is not None
        return not (is_deleted or ends_section or styles.look(styles.role(paragraph).look, mark).is_hidden)

    def _table(self, table: Element) -> list[Block]:
        rows = []
        for row in self._find(table, "tr"):
            if row.find("trPr/del") is None:
                rows.append(row)
            else:
                self._context.leave_out(row, is_deleted=True)
        merges: dict[tuple[int, int], Merge] = {}
        cells = [self._row(row, index, merges) for index, row in enumerate(rows)]
        header_rows = len(list(takewhile(lambda row: is_on(row.find("trPr/tblHeader")), rows)))
        return flow.table(cells, [merge for merge in merges.values() if merge[:2] != merge[2:]], header_rows)

    def _row(self, row: Element, index: int, merges: dict[tuple[int, int], Merge]) -> list[list[Block]]:
        """`merges` holds the extent of each cell that is or may be merged, by its last row and first column."""
        cells: list[list[Block]] = [[]] * min(number(value(row, "trPr/gridBefore")), _MAX_COLUMNS)
        start = 0
        for cell in self._find(row, "tc"):
            properties = child(cell, "tcPr")
            settings = {} if properties is None else {setting.tag: setting.get("val") for setting in properties}
            left, width = len(cells), min(max(number(settings.get("gridSpan"), 1), 1), _MAX_COLUMNS)
            content: list[Block] = []
            if settings.get("vMerge", "restart") != "restart" and (index - 1, left) in merges:
                merges[index, left] = merges.pop((index - 1, left))._replace(bottom=index)
            elif settings.get("hMerge", "restart") != "restart" and (index, start) in merges:
                merges[index, start] = merges[index, start]._replace(right=left + width - 1)
            else:
                content, start = self.blocks(cell), left
                merges[index, left] = Merge(index, left, index, left + width - 1)
            cells += [content] + [[]] * (width - 1)
        return cells

    def _find(self, parent: Element, *tags: str) -> Iterator[Element]:
        """The outermost elements with these tags, inside any content controls and tracked insertions."""
        for element in children(parent):
            if element.tag in tags:
                yield element
            elif element.tag in DELETIONS:
                self._context.leave_out(element, is_deleted=True)
            else:
                yield from self._find(element, *tags)


def _clear_prompts(root: Element) -> None:
    """A content control that nobody filled in shows a prompt, such as "Choose an item", which is no answer."""
    for setting in list(root.iter("showingPlcHdr")):
        control = setting.getparent().getparent()
        # A control around other controls holds more than its own prompt.
        if is_on(setting) and control is not None and control.find("sdtContent//sdt") is None:
            etree.strip_elements(control, "t")
