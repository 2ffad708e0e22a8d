"""Looks up how lists are numbered. anydoc numbers no paragraph within a table, and knows no Chinese numerals."""

import re

from lxml import etree

from knowledge.parsers.doc.file import WordFile
from knowledge.parsers.doc.formatting import Formatting
from knowledge.parsers.docx.numbering import Numbering
from knowledge.parsers.formatting import numerals
from knowledge.parsers.office.package import Element
from knowledge.parsers.office.records import integer
from knowledge.parsers.office.spans import Look

_DEFINITIONS, _INSTANCES = 73, 74
_SIZE = 28  # Of a list's and of a level's fixed part


def numbering(file: WordFile, formatting: Formatting) -> Numbering:
    """The lists are described as a DOCX file would describe them."""
    root = etree.Element("numbering")
    table = file.table(_DEFINITIONS, with_rest=True)
    count = min(integer(table, 0, 2), len(table) // _SIZE)
    at = 2 + count * _SIZE
    for start in range(2, at, _SIZE):
        definition = etree.SubElement(root, "abstractNum", abstractNumId=str(integer(table, start)))
        for depth in range(1 if integer(table, start + 26, 1) & 1 else 9):
            at = _add_level(definition, depth, table, at, formatting)

    table = file.table(_INSTANCES)
    count = min(integer(table), len(table) // 16)
    at = 4 + count * 16
    for list_id, start in enumerate(range(4, at, 16), 1):
        instance = etree.SubElement(root, "num", numId=str(list_id))
        etree.SubElement(instance, "abstractNumId", val=str(integer(table, start)))
        at += 4
        for _ in range(min(table[start + 12], 9)):
            first, flags, at = integer(table, at), integer(table, at + 4), at + 8
            override = etree.SubElement(instance, "lvlOverride", ilvl=str(flags & 0xF))
            if flags & 0x20:
                first, at = integer(table, at), _add_level(override, flags & 0xF, table, at, formatting)
            if flags & 0x10:
                etree.SubElement(override, "startOverride", val=str(first))
    return Numbering([root])


def _add_level(parent: Element, depth: int, table: bytes, at: int, formatting: Formatting) -> int:
    """Returns where the next level starts."""
    if at >= len(table):
        return at
    flags, look_size = integer(table, at + 5, 1), integer(table, at + 24, 1)
    text_start = at + _SIZE + integer(table, at + 25, 1) + look_size + 2
    end = text_start + 2 * integer(table, text_start - 2, 2)
    pattern = re.sub(
        "[\0-\b]", lambda level: f"%{ord(level[0]) + 1}", table[text_start:end].decode("utf-16-le", "ignore")
    )
    settings = {
        "start": integer(table, at),
        "numFmt": numerals.STYLE_CODES.get(integer(table, at + 4, 1), "decimal"),
        "isLgl": flags >> 2 & 1,
        "lvlRestart": integer(table, at + 26, 1) if flags & 8 else depth,
        "lvlText": re.sub("[\0-\x1f\ufffe\uffff]", " ", pattern),
    }
    level = etree.SubElement(parent, "lvl", ilvl=str(depth))
    for name, setting in settings.items():
        etree.SubElement(level, name, val=str(setting))
    font = formatting.changed(Look(), table[text_start - 2 - look_size : text_start - 2]).font
    etree.SubElement(etree.SubElement(level, "rPr"), "rFonts", ascii=font)
    return end
