"""The XML parts of a Word file and the relationships between them."""

import posixpath
from dataclasses import dataclass
from typing import TypeAlias
from zipfile import ZipFile

from lxml import etree

Element: TypeAlias = etree._Element

# The rest, mostly revision ids and fonts, would only take memory.
_ATTRIBUTES = {"val", "id", "ilvl", "numId", "abstractNumId", "styleId", "author", "descr", "Id", "Type", "Target"}


@dataclass(frozen=True)
class Part:
    """Its tags and attributes have no namespaces, so transitional and strict files read alike."""

    root: Element
    targets: dict[str, str]


class Package:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._names = set(archive.namelist())
        self._main_name = self._related_names("", "officeDocument")[0]
        self.main = self._part(self._main_name)
        if self.main.root.tag != "document":
            raise ValueError("not a Word document")

    def related(self, kind: str) -> list[Part]:
        return [self._part(name) for name in self._related_names(self._main_name, kind)]

    def _related_names(self, source: str, kind: str) -> list[str]:
        folder = posixpath.dirname(source)
        names = (
            posixpath.normpath(posixpath.join(folder, relation.get("Target", ""))).lstrip("/")
            for relation in self._relations(source)
            if relation.get("Type", "").endswith(f"/{kind}")
        )
        return sorted(self._names.intersection(names))

    def _relations(self, source: str) -> list[Element]:
        folder, file = posixpath.split(source)
        name = posixpath.join(folder, "_rels", f"{file}.rels")
        return list(self._xml(name)) if name in self._names else []

    def _part(self, name: str) -> Part:
        targets = {relation.get("Id", ""): relation.get("Target", "") for relation in self._relations(name)}
        return Part(self._xml(name), targets)

    def _xml(self, name: str) -> Element:
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        try:
            root = etree.fromstring(self._archive.read(name), parser)
        except etree.XMLSyntaxError as error:
            if "depth" in str(error):
                raise RecursionError from error
            raise
        for element in root.iter(etree.Element):
            element.tag = element.tag.rpartition("}")[2]
            if attributes := element.items():
                element.attrib.clear()
                for key, text in attributes:
                    if (local := key.rpartition("}")[2]) in _ATTRIBUTES:
                        element.set(local, text)
        return root


def value(element: Element | None, path: str) -> str | None:
    """Word keeps most settings in the `val` attribute of a child."""
    child = None if element is None else element.find(path)
    return None if child is None else child.get("val")
