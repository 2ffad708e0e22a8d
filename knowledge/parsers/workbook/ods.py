"""The sheets of an OpenDocument spreadsheet, which holds each cell's text as it is shown."""

import re
from collections.abc import Iterator

from lxml import etree

from knowledge.parsers import office
from knowledge.parsers.blocks import NEEDS_PASSWORD, Block, Unreadable
from knowledge.parsers.formatting import compose, marks
from knowledge.parsers.formatting.number_formats import written
from knowledge.parsers.tables.merges import Merge
from knowledge.parsers.workbook.sheet import LAST_COLUMN, NO_RESULT, Font, Sheet, check_width, comment

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "table", "text")
)
# A number with nothing but separators, whose spelling depends on the locale and which may be rounded.
_BARE_NUMBER = re.compile(r"[-(]?(?:[1-9][\d.,\s']*|0(?:[.,]\d*)?)(?:E[-+]\d+)?\)?")
_PIECES = [f"{_STYLE}style", *(f"{_TABLE}{name}" for name in ("table", "table-column", "table-row", "shapes"))]
_PIECES += ["{*}checkbox", "{*}radio"]


def sheets(data: bytes) -> Iterator[Sheet]:
    archive = office.open_archive(data)
    if b"encryption-data" in archive.read("META-INF/manifest.xml"):
        raise Unreadable(NEEDS_PASSWORD)
    reader = _Reader()
    for name in filter(archive.namelist().__contains__, ("styles.xml", "content.xml")):
        # Row by row, since the tree of a long sheet would take gigabytes.
        for _, element in etree.iterparse(archive.open(name), tag=_PIECES, resolve_entities=False):
            if sheet := reader.take(element):
                yield sheet
            element.clear()


class _Reader:
    def __init__(self) -> None:
        self._fonts: dict[str | None, Font] = {}
        self._hidden_styles: set[str | None] = set()
        self._sheet, self._column_styles = Sheet(""), list[str | None]()
        self._empty_rows = self._cells = 0

    def take(self, element: etree._Element) -> Sheet | None:
        """Gives a sheet once it is complete."""
        match etree.QName(element).localname:
            case "style":
                self._add_style(element)
            case "table-column":
                first = len(self._column_styles)
                count = min(_count(element, "columns-repeated"), LAST_COLUMN - first)
                self._column_styles += [element.get(f"{_TABLE}default-cell-style-name")] * count
                if _is_hidden(element):
                    self._sheet.hidden_columns.update(range(first, first + count))
            case "table-row":
                self._add_row(element)
            case "checkbox" | "radio":
                state = {etree.QName(key).localname: value for key, value in element.items()}
                box = marks.tick_box(state.get("current-state") == "checked" or state.get("current-selected") == "true")
                self._sheet.drawn.append(Block("text", f"{box} {state.get('label', '')}"))
            case "shapes":
                self._add_shapes(element)
            case "table":
                sheet, self._sheet, self._column_styles, self._empty_rows = self._sheet, Sheet(""), [], 0
                sheet.name = element.get(f"{_TABLE}name", "")
                sheet.is_hidden = element.get(f"{_TABLE}style-name") in self._hidden_styles
                return sheet
        return None

    def _add_style(self, style: etree._Element) -> None:
        name = style.get(f"{_STYLE}name")
        if style.find(f"{_STYLE}table-properties[@{_TABLE}display='false']") is not None:
            self._hidden_styles.add(name)
        settings = {etree.QName(key).localname: value for properties in style for key, value in properties.items()}
        position = settings.get("text-position", "0")
        may_be_filled = style.get(f"{_STYLE}parent-style-name") != "Default" or "apply-style-name" in settings
        is_filled = may_be_filled or settings.get("background-color", "transparent") != "transparent"
        font = Font(
            settings.get("font-name", ""),
            is_struck=settings.get("text-line-through-style", "none") != "none",
            is_white=settings.get("color") == "#ffffff" and not is_filled,
            position="" if position.startswith("0") else "lowered" if position.startswith(("sub", "-")) else "raised",
        )
        if font.changes_text:
            self._fonts[name] = font

    def _add_row(self, row: etree._Element) -> None:
        sheet, texts, column = self._sheet, list[str](), 0
        index, repeats = len(sheet.rows) + self._empty_rows, _count(row, "rows-repeated")
        for cell in row:
            count = _count(cell, "columns-repeated")
            if cell.tag == f"{_TABLE}table-cell" and (text := self._cell(cell, index, column)):
                check_width(column + count)
                texts += [""] * (column - len(texts)) + [text] * count
                down, across = _count(cell, "rows-spanned") - 1, _count(cell, "columns-spanned") - 1
                if down or across:
                    sheet.merges.append(Merge(index, column, index + down, column + across))
            column += count
        # A sheet ends with a million empty rows, so they count only once something follows them.
        if not texts:
            self._empty_rows += repeats
            return
        self._cells += self._empty_rows + repeats * len(texts)
        compose.check_cell_count(self._cells)
        sheet.rows += [[] for _ in range(self._empty_rows)] + [list(texts) for _ in range(repeats)]
        self._empty_rows = 0
        if _is_hidden(row):
            sheet.hidden_rows.update(range(index, index + repeats))

    def _cell(self, cell: etree._Element, row: int, column: int) -> str:
        lines = []
        for child in cell:
            if child.tag == f"{_TEXT}p":
                lines.append(self._text(child))
            elif child.tag == f"{_OFFICE}annotation":
                said = " ".join(map(self._text, child.iter(f"{_TEXT}p")))
                self._sheet.notes.append((row, column, comment(child.findtext("{*}creator", ""), said)))
            else:
                self._add_shapes(child)
        text, kind = "\n".join(lines).strip(), cell.get(f"{_OFFICE}value-type")
        if kind == "date" and text:
            stored = cell.get(f"{_OFFICE}date-value", text).replace("T", " ").removesuffix(" 00:00:00")
            # A month, such as Jun-26, is stored as its first day.
            is_month = stored.endswith("-01") and 1 not in map(int, re.findall(r"\d{1,9}", text))
            text = stored.removesuffix("-01") if is_month else stored
        elif kind == "float" and (not lines or _BARE_NUMBER.fullmatch(text)):
            text = written(float(cell.get(f"{_OFFICE}value", "0")))
        elif kind == "float" and not text:
            self._sheet.has_hidden_values |= float(cell.get(f"{_OFFICE}value", "0")) != 0
        elif not kind and not lines and (formula := cell.get(f"{_TABLE}formula")):
            text, self._sheet.lacks_results = NO_RESULT.format(formula.partition("=")[2]), True
        default = self._column_styles[column] if column < len(self._column_styles) else None
        return self._marked(text, cell.get(f"{_TABLE}style-name", default))

    def _add_shapes(self, shapes: etree._Element) -> None:
        self._sheet.drawn += [Block("text", text) for text in map(self._text, shapes.iter(f"{_TEXT}p")) if text]

    def _text(self, element: etree._Element) -> str:
        if element.tag in (f"{_TEXT}s", f"{_TEXT}tab", f"{_TEXT}line-break"):
            return " "
        text = (element.text or "") + "".join(self._text(child) + (child.tail or "") for child in element)
        return self._marked(text, element.get(f"{_TEXT}style-name"))

    def _marked(self, text: str, style: str | None) -> str:
        if font := self._fonts.get(style):
            self._sheet.has_hidden_values |= font.is_white and bool(text)
            return font.showing(text)
        return text


def _count(element: etree._Element, what: str) -> int:
    return max(int(element.get(f"{_TABLE}number-{what}", "1")), 1)


def _is_hidden(element: etree._Element) -> bool:
    return element.get(f"{_TABLE}visibility") in ("collapse", "filter")
