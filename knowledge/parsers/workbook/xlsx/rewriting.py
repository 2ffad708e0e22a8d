"""Writes into an XLSX file, as text, what calamine would drop: marks within a cell, and formulas with no result."""

import re
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from knowledge.parsers.formatting import marks
from knowledge.parsers.workbook.sheet import NO_RESULT
from knowledge.parsers.workbook.xlsx.package import PREFIX, chunks

_RUN = re.compile(rb"(<%brPr>(?:<[^<>]*/>|\s){0,30}</%brPr>\s*<%bt\b[^<>]*>)([^<]*)" % ((PREFIX,) * 3))
_MARK = re.compile(rb"""superscript|subscript|strike(?:\s+val=["'](?:1|true)["'])?\s*/>""")
_FORMULA = rb"<%bf\b[^<>]*(?:/>|>(?P<formula>[^<]*)</%bf>)\s*" % (PREFIX, PREFIX)
_NO_VALUE = rb"(?:<%bv\s*/>|<%bv></%bv>)?" % ((PREFIX,) * 3)
_ZERO = rb"<%bv>0</%bv>" % (PREFIX, PREFIX)
# A formula that gives text may rightly give none.
_CELL = rb"""<(?P<prefix>%b)c\b(?![^<>]*\st=["']str)(?P<attributes>[^<>]*)>\s*""" % PREFIX + _FORMULA
_CELL_END = rb"\s*</%bc>" % PREFIX
_CALCULATED = re.compile(rb"(?:</%bf>|<%bf\b[^<>]*/>)\s*<%bv>(?!0?<)" % ((PREFIX,) * 3))


def rewritten(archive: ZipFile, paths: set[str], *, is_calculated_on_opening: bool) -> tuple[bytes | None, set[str]]:
    """The new file if anything changed, and the paths of the sheets that lack results."""
    with_formulas = {path for path in paths if any(b"f>" in chunk for chunk in chunks(archive, path))}
    # Programs that cannot calculate save nothing, or a nought for every formula.
    has_noughts = is_calculated_on_opening and not any(
        _CALCULATED.search(chunk) for path in with_formulas for chunk in chunks(archive, path)
    )
    no_result = re.compile(_CELL + (b"(?:%b|%b)" % (_ZERO, _NO_VALUE) if has_noughts else _NO_VALUE) + _CELL_END)
    changed, lacking = {}, set()
    for path in paths:
        has_marks = any(map(_has_marks, chunks(archive, path)))
        if has_marks or path in with_formulas:
            xml, count = no_result.subn(_named_formula, archive.read(path))
            if count:
                lacking.add(path)
            if count or has_marks:
                changed[path] = _RUN.sub(_marked_run, xml)
    if not changed:
        return None, lacking
    with ZipFile(buffer := BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as new:
        for name in dict.fromkeys(archive.namelist()):
            if name.endswith((".xml", ".rels")):
                new.writestr(name, changed.get(name) or archive.read(name))
    return buffer.getvalue(), lacking


def _has_marks(chunk: bytes) -> bool:
    return b"rPr>" in chunk and _MARK.search(chunk) is not None


def _marked_run(run: re.Match[bytes]) -> bytes:
    text = run[2].decode()
    for mark in _MARK.findall(run[1]):
        text = {b"superscript": marks.raised, b"subscript": marks.lowered}.get(mark, marks.struck)(text)
    return run[1] + text.encode()


def _named_formula(cell: re.Match[bytes]) -> bytes:
    prefix, attributes = cell["prefix"], re.sub(rb"""\st=["']\w*["']""", b"", cell["attributes"])
    text = NO_RESULT.format((cell["formula"] or b"").decode() or "…").encode()
    return b'<%bc%b t="str"><%bv>%b</%bv></%bc>' % (prefix, attributes, prefix, text, prefix, prefix)
