"""The XML parts of a Word, PowerPoint or OpenDocument file, and the relationships between them."""

import posixpath
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple, TypeAlias
from urllib.parse import unquote

from lxml import etree

from knowledge.parsers import office

Element: TypeAlias = etree._Element

# Layout and revision ids are most of a file, and would only take time and memory.
_UNUSED_TAGS = ["szCs", "lang", "spacing", "ind", "jc", "b", "bCs", "i", "iCs", "tabs", "proofErr"]
_UNUSED_TAGS += ["tcW", "tcBorders", "tcMar", "bookmarkStart", "bookmarkEnd", "solidFill", "ln"]
_UNUSED_TAGS += ["rtl", "u", "noProof", "kern", "pBdr", "keepNext", "keepLines", "widowControl", "vAlign", "tblGrid"]
_UNUSED_ATTRIBUTES = ["rsidR", "rsidRPr", "rsidRDefault", "rsidP", "rsidTr", "paraId", "textId", "space"]


class Relation(NamedTuple):
    kind: str
    target: str


@dataclass(frozen=True, eq=False)
class Part:
    """Its tags and attributes have no namespaces, so transitional and strict files read alike."""

    root: Element
    package: "Package"
    relations: dict[str, Relation] = field(default_factory=dict)

    def target(self, relation_id: str | None) -> str:
        """The name of another part, or a web address."""
        relation = self.relations.get(relation_id or "")
        return relation.target if relation else ""

    def linked(self, relation_id: str | None) -> "Part | None":
        return self.package.part(self.target(relation_id))

    def related(self, kind: str) -> list["Part"]:
        names = sorted({relation.target for relation in self.relations.values() if relation.kind == kind})
        return [part for name in names if (part := self.package.part(name))]


class Package:
    def __init__(self, file: Callable[[str], bytes]) -> None:
        """`file` gives a member's content, or nothing if there is no such member."""
        self.file = file
        self._parts: dict[str, Part | None] = {}
        self._xml_size = 0

    @classmethod
    def open(cls, data: bytes) -> "Package":
        archive = office.open_archive(data)
        office.check_xml_size(archive)
        members = {unquote(name).lower(): name for name in archive.namelist()}
        return cls(lambda name: archive.read(members[key]) if (key := unquote(name).lower()) in members else b"")

    def main(self, tag: str) -> Part:
        part = Part(etree.Element("package"), self, self._relations("")).related("officeDocument")[0]
        if part.root.tag != tag:
            raise ValueError(f"not a {tag}")
        return part

    def part(self, name: str) -> Part | None:
        if name not in self._parts:
            root = self._xml(name)
            self._parts[name] = None if root is None else Part(root, self, self._relations(name))
        return self._parts[name]

    def add(self, name: str, root: Element) -> None:
        self._parts[name] = Part(root, self)

    def _relations(self, source: str) -> dict[str, Relation]:
        folder, file = posixpath.split(source)
        root = self._xml(posixpath.join(folder, "_rels", f"{file}.rels"))
        relations = {}
        for relation in () if root is None else root:
            target = relation.get("Target", "")
            if relation.get("TargetMode") != "External":
                target = posixpath.normpath(posixpath.join(folder, target)).lstrip("/")
            relations[relation.get("Id", "")] = Relation(relation.get("Type", "").rpartition("/")[2], target)
        return relations

    def _xml(self, name: str) -> Element | None:
        if not (content := self.file(name)):
            return None
        # A part's name need not end in .xml, so the check of the archive may have missed it.
        self._xml_size += len(content)
        office.check_text_size(self._xml_size)
        return parse_xml(content)


def parse_xml(content: bytes) -> Element:
    """Without namespaces."""
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(content, parser)
    except etree.XMLSyntaxError as error:
        if "depth" in str(error):
            raise RecursionError from error
        raise
    etree.strip_elements(root, etree.Entity, *(f"{{*}}{tag}" for tag in _UNUSED_TAGS), with_tail=False)
    etree.strip_attributes(root, *(f"{{*}}{key}" for key in _UNUSED_ATTRIBUTES))
    local = cache(lambda tag: tag.rpartition("}")[2])
    for element in root.iter():
        element.tag = local(element.tag)
        for key, text in element.items():
            if key[0] == "{":
                del element.attrib[key]
                element.set(local(key), text)
    return root


def child(parent: Element, tag: str) -> Element | None:
    """Several times as fast as `find`, for what is asked of every paragraph, run and cell."""
    for element in parent:
        if element.tag == tag:
            return element
    return None


def value(element: Element | None, path: str, attribute: str = "val") -> str | None:
    """Most settings are kept in the `val` attribute of a child."""
    found = None if element is None else element.find(path)
    return None if found is None else found.get(attribute)


def is_on(setting: Element | None) -> bool:
    """A setting that is present without a value is on."""
    return setting is not None and setting.get("val") not in ("0", "false", "off")


def is_true(text: str | None) -> bool:
    return text in ("1", "true")


def number(text: str | None, default: int = 0) -> int:
    """Programs write `12.0` or nothing where a whole number belongs, and Word forgives them."""
    try:
        return int(float(text)) if text else default
    except (ValueError, OverflowError):
        return default
