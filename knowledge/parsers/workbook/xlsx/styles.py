"""Which number format and font the cells of an XLSX workbook have. calamine does not tell."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from zipfile import ZipFile

from lxml import etree

from knowledge.parsers.formatting.number_formats import Format, number_format, written
from knowledge.parsers.workbook.sheet import Font
from knowledge.parsers.workbook.xlsx.package import PREFIX, chunks, column_index, part

# Excel spells out a currency in the file. Programs that give only the number of its format mean dollars.
_BUILT_IN = {"9": "0%", "10": "0.00%", "5": "$#,##0", "6": "$#,##0", "7": "$#,##0.00", "8": "$#,##0.00"}
_BUILT_IN |= {"42": "$#,##0", "44": "$#,##0.00"}


def formats_by_style(archive: ZipFile) -> dict[bytes, Format]:
    """Keyed by a cell's `s` attribute."""
    styles = part(archive, "xl/styles.xml")
    custom = {item.get("numFmtId"): item.get("formatCode", "") for item in styles.iterfind("{*}numFmts/{*}numFmt")}
    formats = {key: number_format(code) for key, code in (_BUILT_IN | custom).items()}
    fonts = {str(index): font for index, font in enumerate(styles.iterfind("{*}fonts/{*}font"))}
    # A table's style or a conditional format may colour a cell that has no fill of its own.
    may_be_filled = styles.find("{*}dxfs//{*}fill") is not None or any("/tables/" in one for one in archive.namelist())
    found = {}
    for index, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf")):
        shown, font = formats.get(style.get("numFmtId")), _font(fonts.get(style.get("fontId")))
        if style.get("fillId", "0") != "0" or may_be_filled:
            font = replace(font, is_white=False)
        if font.changes_text:
            shown = partial(_in_font, font, shown or written)
        if shown:
            found[b"%d" % index] = shown
    return found


def _font(font: etree._Element | None) -> Font:
    settings = {etree.QName(one).localname: one.attrib for one in ([] if font is None else font.iterfind("*"))}
    colour = settings.get("color", {})
    is_white = colour.get("rgb", "").upper().endswith("FFFFFF") or colour.get("theme") == "0"
    return Font(
        name=settings.get("name", {}).get("val", ""),
        is_struck="strike" in settings and settings["strike"].get("val") not in ("0", "false"),
        is_white=is_white and not float(colour.get("tint", 0)),
    )


def _in_font(font: Font, shown: Format, value: object) -> str:
    text = shown(value)
    return font.showing(text.replace("~~", "") if font.is_struck else text)


def formatted_cells(archive: ZipFile, path: str, formats: dict[bytes, Format]) -> Iterator[tuple[int, int, Format]]:
    style = rb"""(?=[^<>]{0,200}?\ss=["'](%b)["'])""" % b"|".join(formats)
    cell = re.compile(rb"""<%bc%b[^<>]{0,200}?\sr=["']([A-Za-z]{1,7})(\d{1,10})["']""" % (PREFIX, style))
    for chunk in chunks(archive, path) if formats else ():
        for key, letters, row in cell.findall(chunk):
            yield int(row) - 1, column_index(letters), formats[key]
