"""Which number format the cells of an XLSX workbook have, and which are struck out. calamine does not tell."""

import re
from collections.abc import Iterator
from functools import partial
from zipfile import ZipFile

from knowledge.parsers import marks
from knowledge.parsers.number_formats import Format, number_format, written
from knowledge.parsers.workbook.xlsx.package import PREFIX, chunks, column_index, part

# Excel spells out a currency in the file. Programs that give only the number of its format mean dollars.
_BUILT_IN = {"9": "0%", "10": "0.00%", "5": "$#,##0", "6": "$#,##0", "7": "$#,##0.00", "8": "$#,##0.00"}
_BUILT_IN |= {"42": "$#,##0", "44": "$#,##0.00"}


def formats_by_style(archive: ZipFile) -> dict[bytes, Format]:
    """Keyed by a cell's `s` attribute."""
    styles = part(archive, "xl/styles.xml")
    custom = {item.get("numFmtId"): item.get("formatCode", "") for item in styles.iterfind("{*}numFmts/{*}numFmt")}
    formats = {key: number_format(code) for key, code in (_BUILT_IN | custom).items()}
    strikes = (font.find("{*}strike") for font in styles.iterfind("{*}fonts/{*}font"))
    struck = {str(at) for at, one in enumerate(strikes) if one is not None and one.get("val") not in ("0", "false")}
    found = {}
    for index, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf")):
        shown = formats.get(style.get("numFmtId"))
        if style.get("fontId") in struck:
            shown = partial(_struck, shown or written)
        if shown:
            found[b"%d" % index] = shown
    return found


def _struck(shown: Format, value: object) -> str:
    return marks.struck(shown(value).replace("~~", ""))


def formatted_cells(archive: ZipFile, path: str, formats: dict[bytes, Format]) -> Iterator[tuple[int, int, Format]]:
    style = rb"""(?=[^<>]{0,200}?\ss=["'](%b)["'])""" % b"|".join(formats)
    cell = re.compile(rb"""<%bc%b[^<>]{0,200}?\sr=["']([A-Za-z]{1,7})(\d{1,10})["']""" % (PREFIX, style))
    for chunk in chunks(archive, path) if formats else ():
        for key, letters, row in cell.findall(chunk):
            yield int(row) - 1, column_index(letters), formats[key]
