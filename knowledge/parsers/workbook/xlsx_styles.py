"""Which number format the cells of an XLSX workbook have. calamine does not tell."""

from pathlib import PurePosixPath
from zipfile import ZipFile

from lxml import etree

from knowledge.parsers.limits import MAX_XML_BYTES
from knowledge.parsers.workbook.formats import Format, number_format

_BUILT_IN = {"9": "0%", "10": "0.00%"}


def formats_by_style(archive: ZipFile) -> dict[bytes, Format]:
    """Keyed by a cell's `s` attribute."""
    styles = _part(archive, "xl/styles.xml")
    custom = {item.get("numFmtId"): item.get("formatCode", "") for item in styles.iterfind("{*}numFmts/{*}numFmt")}
    formats = {key: number_format(code) for key, code in (_BUILT_IN | custom).items()}
    used = (formats.get(style.get("numFmtId")) for style in styles.iterfind("{*}cellXfs/{*}xf"))
    return {b"%d" % index: found for index, found in enumerate(used) if found}


def sheet_paths(archive: ZipFile) -> dict[str, str]:
    targets = {item.get("Id"): item.get("Target", "") for item in _part(archive, "xl/_rels/workbook.xml.rels")}
    return {
        sheet.get("name"): str(PurePosixPath("xl", targets.get(value, ""))).lstrip("/")
        for sheet in _part(archive, "xl/workbook.xml").iterfind("{*}sheets/{*}sheet")
        for key, value in sheet.items()
        if key.endswith("}id")
    }


def _part(archive: ZipFile, path: str) -> etree._Element:
    """A part that is missing, huge or broken costs the formats, not the values."""
    is_usable = path in archive.namelist() and 0 < archive.getinfo(path).file_size <= MAX_XML_BYTES
    parser = etree.XMLParser(recover=True, resolve_entities=False)
    root = etree.fromstring(archive.read(path), parser) if is_usable else None
    return etree.Element("missing") if root is None else root
