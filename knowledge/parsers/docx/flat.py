"""Word documents that are a single XML file, as business systems export them under the suffix .doc."""

from base64 import b64decode

from lxml import etree

from knowledge.parsers import office
from knowledge.parsers.formatting import numerals
from knowledge.parsers.office.package import Element, Package, Part, Relation, number, parse_xml

# What Word 2003 called by other names.
_TAGS = {"wordDocument": "document", "listPr": "numPr", "ilfo": "numId", "listDef": "abstractNum", "list": "num"}
_TAGS |= {"ilst": "abstractNumId", "vmerge": "vMerge", "hmerge": "hMerge", "nfc": "numFmt", "hlink": "hyperlink"}
_ATTRIBUTES = {"listDefId": "abstractNumId", "ilfo": "numId", "h-ansi": "hAnsi"}
_ANNOTATIONS = {"Word.Deletion": "del", "Word.Comment": "comment"}


def main_part(data: bytes) -> Part:
    office.check_text_size(len(data))
    root = parse_xml(data.lstrip())
    if root.tag == "wordDocument":
        return _from_word_2003(root)
    # Later versions list the parts of a DOCX file.
    files = {}
    for part in root.iterfind("part"):
        content = part.find("xmlData/*")
        file = b64decode(part.findtext("binaryData") or "") if content is None else etree.tostring(content)
        files[part.get("name", "").lstrip("/")] = file
    return Package(lambda name: files.get(name, b"")).main("document")


def _from_word_2003(root: Element) -> Part:
    """Moves styles, lists, notes and margins into parts of their own."""
    main = Part(root, Package(lambda name: b""))

    def move_out(element: Element, kind: str) -> str:
        name = str(len(main.relations))
        main.package.add(name, element)
        main.relations[name] = Relation(kind, name)
        return name

    for element in root.iter():
        element.tag = _TAGS.get(element.tag) or _ANNOTATIONS.get(element.get("type")) or element.tag
        element.attrib.update({new: element.get(old) for old, new in _ATTRIBUTES.items() if element.get(old)})
        if element.tag == "numFmt":
            element.set("val", numerals.STYLE_CODES.get(number(element.get("val")), "decimal"))
        elif element.tag == "hyperlink":
            element.set("id", url := element.get("dest", ""))
            main.relations[url] = Relation("hyperlink", url)
    notes = etree.Element("notes")
    for index, note in enumerate(list(root.iter("footnote", "endnote", "comment"))):
        note.set("id", str(index))
        note.addprevious(etree.Element(f"{note.tag}Reference", id=str(index)))
        notes.append(note)
    move_out(notes, "footnotes")
    for margin in list(root.iter("hdr", "ftr")):
        kind, pages = "header" if margin.tag == "hdr" else "footer", margin.get("type", "odd").replace("odd", "default")
        margin.getparent().replace(margin, etree.Element(f"{kind}Reference", id=move_out(margin, kind), type=pages))
    for tag, kind in (("styles", "styles"), ("lists", "numbering"), ("docPr", "settings")):
        for element in root.findall(tag):
            root.remove(element)
            move_out(element, kind)
    return main
