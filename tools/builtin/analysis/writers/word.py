"""Writes Markdown and tables as a Word document. Nothing in it is a live link, or loads from elsewhere."""

import io
import re
from copy import deepcopy
from datetime import UTC, datetime
from typing import Any
from zoneinfo import ZoneInfo

import docx
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from common.translation.messages import Message
from tools.builtin.analysis.tables import PARTIAL_MARK, Table
from tools.builtin.analysis.values import moment_of, number_of, text_of, width_of
from tools.plugin import ToolError
from tools.plugin.helpers.markdown import chinese_emphasis

MAX_COLUMNS, TEXT_WIDTH_MM = 15, 170
_REFERENCE_LINE = re.compile(r"^[ \t]*[\[{`]*(r-[0-9a-f]{10})[\]}`]*[ \t]*$", re.M)


def write(title: str, text: str, tables: dict[str, Table], author: str, zone: ZoneInfo) -> bytes:
    writer = _Writer(text_of(title), text_of(author))
    unplaced = dict(tables)
    for place, part in enumerate(_REFERENCE_LINE.split(text_of(text).replace("\r\n", "\n"))):
        if place % 2 == 0:
            writer.add_blocks(_parsed(part))
        elif part in unplaced:
            writer.add_result(unplaced.pop(part), zone)
        else:
            raise ToolError.argument(
                "The text places {reference}, which must be listed in tables and placed only once.", reference=part
            )
    for table in unplaced.values():
        writer.add_result(table, zone)
    content = io.BytesIO()
    writer.document.save(content)
    return content.getvalue()


def _parsed(text: str) -> SyntaxTreeNode:
    try:
        return SyntaxTreeNode(
            MarkdownIt("commonmark", {"html": False}).enable("table").use(chinese_emphasis).parse(text)
        )
    except RecursionError:
        raise ToolError.argument("The text's Markdown is nested too deeply.") from None


class _Writer:
    def __init__(self, title: str, author: str) -> None:
        self.document = docx.Document()
        about, page = self.document.core_properties, self.document.sections[0]
        about.title, about.author, about.comments = title, author[:255], ""
        about.created = about.modified = datetime.now(UTC)
        page.page_width, page.page_height, page.left_margin, page.right_margin = Mm(210), Mm(297), Mm(20), Mm(20)
        # The template would have Word set Chinese in a Japanese font.
        self.document.settings.element.find(qn("w:themeFontLang")).set(qn("w:eastAsia"), "zh-CN")
        self.styles = {style.name: style.style_id for style in self.document.styles}
        self.end = self.document.add_paragraph()
        self._paragraph("Title").add_run(title)

    def _paragraph(self, style: str = "Normal") -> Any:
        """The library's own way searches the whole document, and all styles, for each paragraph."""
        paragraph = self.end.insert_paragraph_before()
        paragraph._p.style = self.styles[style]
        return paragraph

    def add_blocks(self, parent: SyntaxTreeNode, depth: int = 0, style: str = "Normal", marker: str = "") -> None:
        for node in parent.children:
            if node.type == "heading":
                _add_runs(self._paragraph(f"Heading {node.tag[1]}"), node)
            elif node.type == "paragraph":
                paragraph = self._paragraph(style)
                if depth:
                    paragraph.paragraph_format.left_indent = Mm(8 * depth)
                    paragraph.paragraph_format.first_line_indent = Mm(-8 if marker else 0)
                    paragraph.paragraph_format.space_after = Pt(3)
                paragraph.add_run(marker)
                _add_runs(paragraph, node)
                marker = ""
            elif node.type in ("bullet_list", "ordered_list"):
                for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
                    self.add_blocks(item, depth + 1, style, "•\t" if node.type == "bullet_list" else f"{number}.\t")
            elif node.type == "table":
                rows = (row for part in node.children for row in part.children)
                self._add_table([[_plain(cell) for cell in row.children] for row in rows])
            elif node.type in ("fence", "code_block"):
                self._paragraph().add_run(node.content.rstrip()).font.name = "Consolas"
            elif node.type == "blockquote":
                self.add_blocks(node, depth, "Quote")

    def add_result(self, table: Table, zone: ZoneInfo) -> None:
        _require_narrow(len(table.columns))
        lines = [[_shown(row.get(name), zone) for name in table.columns] for row in table.rows]
        if table.is_partial:
            self._paragraph("Caption").add_run(PARTIAL_MARK)
        self._add_table([list(map(text_of, table.columns)), *lines])

    def _add_table(self, lines: list[list[str]]) -> None:
        _require_narrow(len(lines[0]))
        table = self.document.add_table(0, len(lines[0]))
        table._tbl.tblStyle_val = self.styles["Light Grid Accent 1"]
        table.autofit = False
        table._tbl.tblPr.find(qn("w:tblLook")).attrib.update({qn("w:firstColumn"): "0", qn("w:val"): "0420"})
        columns = list(zip(*lines, strict=True))
        widths = [min(max(width_of(text[:40]) for text in column), 40) + 4 for column in columns]
        are_figures = [all(not text or number_of(text) is not None for text in column[1:]) for column in columns]
        for column, width in zip(table.columns, widths, strict=True):
            column.width = Mm(TEXT_WIDTH_MM * width / sum(widths))
        blank = table.add_row()
        for cell, is_figure in zip(blank.cells, are_figures, strict=True):
            cell.paragraphs[0].add_run(" ").font.size = Pt(9)
            cell.paragraphs[0].alignment = WD_ALIGN_PARAGRAPH.RIGHT if is_figure else None
        for line in lines:  # Copying a row is many times quicker than building one.
            row = deepcopy(blank._tr)
            blank._tr.addprevious(row)
            for holder, text in zip(list(row.iter(qn("w:t"))), line, strict=True):
                holder.text = text
        table._tbl.remove(blank._tr)
        table.rows[0]._tr.get_or_add_trPr().append(OxmlElement("w:tblHeader"))  # Repeats it on each page.
        self.end._p.addprevious(table._tbl)
        self._paragraph()


def _require_narrow(columns: int) -> None:
    if not 0 < columns <= MAX_COLUMNS:
        way = Message("Choose columns with run_python or read_result first, or use make_spreadsheet.")
        raise ToolError.argument(
            "A table in a report takes 1 to {most} columns, not {count}.", way, most=MAX_COLUMNS, count=columns
        )


def _shown(value: Any, zone: ZoneInfo) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    moment = moment_of(value, zone)
    return f"{moment:%Y-%m-%d %H:%M}" if isinstance(moment, datetime) else text_of(value)


def _runs(parent: SyntaxTreeNode, marks: frozenset[str] = frozenset()) -> list[tuple[str, frozenset[str]]]:
    runs = []
    for node in parent.children:
        text = "\n" if node.type.endswith("break") else node.content
        runs += _runs(node, marks | {node.type}) if node.children else [(text_of(text), marks)]
        if node.type == "link" and node.markup != "autolink":
            runs.append((f" ({node.attrs['href']})", marks))
    return runs


def _plain(node: SyntaxTreeNode) -> str:
    return "".join(text for text, _ in _runs(node))


def _add_runs(paragraph: Any, node: SyntaxTreeNode) -> None:
    for text, marks in _runs(node):
        run = paragraph.add_run(text)
        run.bold, run.italic = "strong" in marks or None, "em" in marks or None
