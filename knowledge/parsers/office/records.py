"""The nested records in which PowerPoint 97-2003 keeps its slides, and Word 97-2003 its drawings. See [MS-ODRAW]."""

import struct
from collections.abc import Iterator
from typing import NamedTuple

GROUP, SHAPE = 0xF003, 0xF004
_PROPERTY_TABLES = (0xF00B, 0xF122)
_VISIBILITY, _HIDDEN = 0x3BF, 0x20002


class Record(NamedTuple):
    kind: int
    instance: int
    is_container: bool
    body: memoryview

    def children(self, *kinds: int) -> Iterator["Record"]:
        found = records(self.body) if self.is_container else ()
        return (child for child in found if not kinds or child.kind in kinds)

    def descendants(self, *kinds: int) -> Iterator["Record"]:
        for child in self.children():
            if child.kind in kinds:
                yield child
            yield from child.descendants(*kinds)

    def first(self, kind: int) -> bytes:
        """The body of the first record of this kind within it."""
        return next((bytes(record.body) for record in self.descendants(kind)), b"")


def records(data: memoryview) -> Iterator[Record]:
    at = 0
    while at + 8 <= len(data):
        version, kind, size = struct.unpack_from("<HHI", data, at)
        yield Record(kind, version >> 4, version & 0xF == 0xF, data[at + 8 : at + 8 + size])
        at += 8 + size


def properties(shape: Record) -> dict[int, bytes]:
    found: dict[int, bytes] = {}
    for table in shape.children(*_PROPERTY_TABLES):
        at = 6 * min(table.instance, len(table.body) // 6)
        for key, content in struct.iter_unpack("<H4s", table.body[:at]):
            if key & 0x8000:  # Longer values follow the table.
                size = integer(content)
                content, at = bytes(table.body[at : at + size]), at + size
            found.setdefault(key & 0x3FFF, content)
    return found


def is_hidden(shape: Record) -> bool:
    return integer(properties(shape).get(_VISIBILITY, b"")) & _HIDDEN == _HIDDEN


def integer(data: bytes | memoryview, at: int = 0, size: int = 4) -> int:
    return int.from_bytes(data[at : at + size], "little")


def text(data: bytes | memoryview) -> str:
    return bytes(data).decode("utf-16-le", "ignore").partition("\0")[0]
