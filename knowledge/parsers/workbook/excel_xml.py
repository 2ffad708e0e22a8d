"""The sheets of an Excel 2003 XML file, which business systems export under the suffix .xls."""

from collections.abc import Iterator
from datetime import datetime

from lxml import etree

from knowledge.parsers.formatting import compose, marks
from knowledge.parsers.formatting.number_formats import Format, number_format, written
from knowledge.parsers.tables.merges import Merge
from knowledge.parsers.texts.structured import source_of, xml_root
from knowledge.parsers.workbook.sheet import LAST_COLUMN, NO_RESULT, Sheet, check_width, comment

_SS = "{urn:schemas-microsoft-com:office:spreadsheet}"
# The other names of formats add nothing to a value, or stand for a currency that the file does not name.
_NAMED_FORMATS = {"Percent": "0.00%", "Euro Currency": "€#,##0.00", "Currency": "", "Standard": "", "Fixed": ""}
_MARKS = {"Sup": marks.raised, "Sub": marks.lowered, "S": marks.struck}


def sheets(data: bytes) -> Iterator[Sheet]:
    root = xml_root(source_of(data))
    codes = {one.getparent().get(f"{_SS}ID"): one.get(f"{_SS}Format", "") for one in root.iter(f"{_SS}NumberFormat")}
    formats = {key: number_format(_NAMED_FORMATS.get(code, code)) for key, code in codes.items()}
    cells = 0
    for source in root.iter(f"{_SS}Worksheet"):
        sheet = Sheet(source.get(f"{_SS}Name", ""), is_hidden="Hidden" in source.findtext(".//{*}Visible", ""))
        for index, column in _placed(source.iter(f"{_SS}Column"), "Span"):
            if column.get(f"{_SS}Hidden") == "1":
                sheet.hidden_columns.update(range(index, min(index + _number(column, "Span"), LAST_COLUMN) + 1))
        for index, row in _placed(source.iter(f"{_SS}Row"), "Span"):
            compose.check_cell_count(cells := cells + max(index - len(sheet.rows), 0))
            sheet.rows += [[] for _ in range(index + 1 - len(sheet.rows))]
            if row.get(f"{_SS}Hidden") == "1":
                sheet.hidden_rows.add(len(sheet.rows) - 1)
            _add_cells(sheet, row, formats)
            compose.check_cell_count(cells := cells + len(sheet.rows[-1]))
        yield sheet


def _placed(elements: Iterator[etree._Element], span: str) -> Iterator[tuple[int, etree._Element]]:
    """Each follows the one before, unless it names its place."""
    index = 0
    for element in elements:
        index = max(_number(element, "Index") - 1, index)
        yield index, element
        index += 1 + _number(element, span)


def _add_cells(sheet: Sheet, source: etree._Element, formats: dict[str | None, Format | None]) -> None:
    row, texts = len(sheet.rows) - 1, sheet.rows[-1]
    for column, cell in _placed(source.iterfind(f"{_SS}Cell"), "MergeAcross"):
        check_width(column + 1)
        content = cell.find(f"{_SS}Data")
        text = "" if content is None else (formats.get(cell.get(f"{_SS}StyleID")) or written)(_value(content))
        if not text and (formula := cell.get(f"{_SS}Formula")) and content is None:
            text, sheet.lacks_results = NO_RESULT.format(formula.removeprefix("=")), True
        texts += [""] * (column - len(texts)) + [text]
        down, across = _number(cell, "MergeDown"), _number(cell, "MergeAcross")
        if down or across:
            sheet.merges.append(Merge(row, column, row + down, column + across))
        for note in cell.iterfind(f"{_SS}Comment"):
            sheet.notes.append((row, column, comment(note.get(f"{_SS}Author", ""), _text(note))))


def _value(content: etree._Element) -> object:
    text = _text(content)
    try:
        match content.get(f"{_SS}Type"):
            case "Number":
                return float(text)
            case "Boolean":
                return text == "1"
            case "DateTime":
                moment = datetime.fromisoformat(text)
                return moment.time() if moment.year < 1900 else moment
    except ValueError:  # An export may declare a column's type for its heading too.
        pass
    return text


def _text(element: etree._Element) -> str:
    inner = (element.text or "") + "".join(_text(child) + (child.tail or "") for child in element)
    mark = _MARKS.get(etree.QName(element).localname)
    return mark(inner) if mark else inner


def _number(element: etree._Element, attribute: str) -> int:
    return max(int(element.get(f"{_SS}{attribute}", "0")), 0)
