"""The parts of an XLSX file."""

import posixpath
import re
from collections.abc import Iterator
from functools import lru_cache, reduce
from zipfile import ZipFile

from lxml import etree

from knowledge.parsers.limits import MAX_XML_BYTES, MB

PREFIX = rb"(?:\w{1,20}:)?"  # Some programs write every tag with one.
_ADDRESS = re.compile(r"([A-Za-z]{1,7})(\d{1,10})")


def part(archive: ZipFile, path: str) -> etree._Element:
    """A part that is missing, huge or broken costs what it adds, not the values."""
    is_usable = path in archive.namelist() and 0 < archive.getinfo(path).file_size <= MAX_XML_BYTES
    parser = etree.XMLParser(recover=True, resolve_entities=False)
    root = etree.fromstring(archive.read(path), parser) if is_usable else None
    return etree.Element("missing") if root is None else root


def related(archive: ZipFile, path: str, *kinds: str) -> dict[str, str]:
    """The paths of the parts of these kinds that a part refers to, by their ids."""
    folder, name = posixpath.split(path)
    return {
        item.get("Id", ""): posixpath.normpath(posixpath.join(folder, item.get("Target", ""))).lstrip("/")
        for item in part(archive, f"{folder}/_rels/{name}.rels").iterfind("{*}Relationship")
        if item.get("Type", "").rpartition("/")[2] in kinds
    }


def chunks(archive: ZipFile, path: str) -> Iterator[bytes]:
    """For searching, since parsing the XML of every cell in Python would take longer than all the rest.

    They overlap, so that a cell's tag is whole in at least one.
    """
    with archive.open(path) as member:
        tail = b""
        while chunk := member.read(MB):
            yield tail + chunk
            tail = chunk[-256:]


@lru_cache(maxsize=1024)
def column_index(letters: bytes) -> int:
    return reduce(lambda number, letter: number * 26 + letter - ord("A") + 1, letters.upper(), 0) - 1


def place_of(address: str) -> tuple[int, int]:
    found = _ADDRESS.match(address)
    return (int(found[2]) - 1, column_index(found[1].encode())) if found else (-1, -1)
