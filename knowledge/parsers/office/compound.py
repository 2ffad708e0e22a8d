"""Compound files, the container of Office 97-2003 and of embedded objects."""

import struct
from collections import defaultdict
from io import BytesIO

import olefile

from knowledge.parsers.limits import MAX_UNPACKED_BYTES

SIGNATURE = olefile.MAGIC

_SECTOR, _ENTRIES, _IN_HEADER = 512, 128, 109
# Shorter streams would need a second table, of small sectors.
_LEAST_STREAM = 4096
_NONE, _END, _TABLE, _LISTING = 0xFFFFFFFF, 0xFFFFFFFE, 0xFFFFFFFD, 0xFFFFFFFC


def storages(data: bytes) -> dict[str, dict[str, bytes]]:
    """The streams of each storage, by its path. That of the file itself is ""."""
    found: dict[str, dict[str, bytes]] = defaultdict(dict)
    with olefile.OleFileIO(BytesIO(data)) as file:
        paths = file.listdir()
        sizes = [file.get_size(path) for path in paths]
        if max(sizes, default=0) > len(data) or sum(sizes) > MAX_UNPACKED_BYTES:
            raise ValueError("streams larger than their file")
        for *folders, name in paths:
            found["/".join(folders)][name] = file.openstream([*folders, name]).read()
    return found


def file_of(streams: dict[str, bytes]) -> bytes:
    """A storage as a file of its own, for the reader of its format. olefile cannot make files."""
    table: list[int] = []
    sectors: list[bytes] = []

    def store(content: bytes) -> int:
        start, count = len(table), -(-len(content) // _SECTOR)
        table.extend([*range(start + 1, start + count), _END])
        sectors.append(content.ljust(count * _SECTOR, b"\0"))
        return start

    def entry(name: str, kind: int, following: int, child: int, start: int, size: int) -> bytes:
        label = name.encode("utf-16-le")
        return struct.pack("<64sHBBIII36xIQ", label, len(label) + 2, kind, 1, _NONE, following, child, start, size)

    entries = [entry("Root Entry", 5, _NONE, 1, _END, 0)]
    for index, name in enumerate(sorted(streams, key=lambda name: (len(name), name.upper())), 1):
        content = streams[name].ljust(_LEAST_STREAM, b"\0")
        entries.append(
            entry(name, 2, index + 1 if index < len(streams) else _NONE, _NONE, store(content), len(content))
        )
    directory = store(b"".join(entries))
    # The table's own sectors follow, and then those that list the ones for which the header has no room.
    count = len(table) // (_ENTRIES - 2) + 2
    own = list(range(len(table), len(table) + count))
    listed = [own[at : at + _ENTRIES - 1] for at in range(_IN_HEADER, count, _ENTRIES - 1)]
    links = [*range(own[-1] + 1, own[-1] + 1 + len(listed)), _END]
    table += [_TABLE] * count + [_LISTING] * len(listed)
    fields = (0x3E, 3, 0xFFFE, 9, 6, count, directory, _LEAST_STREAM, _END, 0, links[0], len(listed))
    header = SIGNATURE + struct.pack("<16x5H10x2I4x5I", *fields) + _packed(own[:_IN_HEADER], _IN_HEADER)
    listings = (_packed(part, _ENTRIES - 1) + _packed([link], 1) for part, link in zip(listed, links[1:], strict=True))
    return b"".join([header, *sectors, _packed(table, count * _ENTRIES), *listings])


def _packed(numbers: list[int], count: int) -> bytes:
    return struct.pack(f"<{count}I", *numbers, *[_NONE] * (count - len(numbers)))
