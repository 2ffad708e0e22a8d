"""Equations as LaTeX. anydoc converts only whole files, so each equation is wrapped in the smallest one."""

from io import BytesIO
from zipfile import ZipFile

import anydoc
from lxml import etree

from knowledge.parsers.office.package import Element

_WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
_OFFICE_MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
_OPEN_DOCUMENT = "urn:oasis:names:tc:opendocument:xmlns"
_MATHML = "{http://www.w3.org/1998/Math/MathML}"


def from_office_math(equation: Element) -> str:
    copy = _in_namespace(equation, _OFFICE_MATH, _OFFICE_MATH)
    etree.strip_elements(copy, "{*}del", "{*}moveFrom")
    etree.strip_tags(copy, "{*}ins", "{*}moveTo")
    xml = f'<document xmlns="{_WORD}"><body><p>{etree.tostring(copy, encoding=str)}</p></body></document>'
    return _latex("word/document.xml", xml, "docx")


def from_mathml(equation: Element) -> str:
    math = etree.tostring(_in_namespace(equation, _MATHML, ""), encoding=str)
    frame = f'<frame xmlns="{_OPEN_DOCUMENT}:drawing:1.0"><object>{math}</object></frame>'
    body = f'<body><text><p xmlns="{_OPEN_DOCUMENT}:text:1.0">{frame}</p></text></body>'
    xml = f'<document-content xmlns="{_OPEN_DOCUMENT}:office:1.0">{body}</document-content>'
    return _latex("content.xml", xml, "odt")


def inline(latex: str) -> str:
    return f"${latex.strip()}$" if latex.strip() else ""


def _in_namespace(element: Element, namespace: str, of_attributes: str) -> Element:
    copy = etree.Element(namespace + element.tag, {of_attributes + key: text for key, text in element.items()})
    copy.text = element.text
    copy.extend(_in_namespace(child, namespace, of_attributes) for child in element)
    return copy


def _latex(name: str, xml: str, kind: anydoc.Format) -> str:
    file = BytesIO()
    with ZipFile(file, "w") as archive:
        archive.writestr(name, xml)
    parts = []
    for block in anydoc.to_document(file.getvalue(), kind).blocks:
        parts += [block.text or "", *(part.text or "" for part in block.content or ())]
    return inline(" ".join(parts))
