"""One reading of a document: the files and pictures in it, and the warning about what was left out."""

import struct
from collections.abc import Callable, Hashable
from contextlib import suppress
from pathlib import PureWindowsPath

import anydoc

from common.translation.messages import Message, labelled
from knowledge.parsers import containers, dispatch
from knowledge.parsers.blocks import HIDDEN_TEXT, Block, Parsed, Unreadable
from knowledge.parsers.formatting import compose
from knowledge.parsers.office import compound, flow

DELETED_TEXT = Message("Text that tracked changes delete was left out.")
HIDDEN_SLIDES = Message("Hidden slides were left out.")
PICTURES = Message("Any text in its pictures was not read.")
RECORDING = Message("A sound or video was not read.")
OLD_EQUATION = Message("An equation made with Equation Editor or MathType was not read.")
OBJECT = Message("An embedded chart, drawing or other object was not read.")

_EMBEDDED = Message("An embedded file")
# In square centimetres. Smaller pictures are logos, icons and signatures.
_LARGE_PICTURE = 40
# The streams in which an embedded object keeps a whole file.
_WRAPPED = ("package", "package_stream", "contents")
_ANY_FILE = "\x01Ole10Native"


class Reading:
    def __init__(self) -> None:
        self._warnings: dict[str, None] = {}
        self._seen: set[Hashable] = set()
        self._pictures: list[Callable[[], bytes]] = []

    def warn(self, sentence: str) -> None:
        self._warnings[sentence] = None

    def leave_out_hidden(self, text: str | None) -> None:
        if text and text.strip():
            self.warn(HIDDEN_TEXT)

    def is_first_time(self, key: Hashable) -> bool:
        """A small file could otherwise show one large chart or object a million times."""
        is_new = key not in self._seen
        self._seen.add(key)
        return is_new

    def picture(self, area: float, content: Callable[[], bytes] = bytes) -> None:
        if area >= _LARGE_PICTURE:
            self._pictures.append(content)

    def embedded(self, data: bytes) -> list[Block]:
        """An object's content, be it a whole file or a compound file around one."""
        if not data.startswith(compound.SIGNATURE):
            return self._unnamed(data)
        try:
            streams = compound.storages(data)[""]
        except (OSError, ValueError, IndexError, struct.error):
            streams = {}
        return self.embedded_storage(streams)

    def embedded_storage(self, streams: dict[str, bytes]) -> list[Block]:
        if b"MSGraph" in streams.get("\x01CompObj", b""):  # It looks like a workbook, but is none.
            return self._unnamed(b"")
        if "Equation Native" in streams:
            self.warn(OLD_EQUATION)
            return []
        if _ANY_FILE in streams:
            return self.packaged(streams[_ANY_FILE][4:])
        wrapped = next((content for name, content in streams.items() if name.lower() in _WRAPPED), None)
        return self._unnamed(wrapped or (compound.file_of(streams) if streams else b""))

    def packaged(self, package: bytes) -> list[Block]:
        """A file of any kind, shown as an icon. Its name, two paths and its size come before it."""
        try:
            label, path, rest = package[2:].split(b"\0", 2)
            start = 8 + struct.unpack_from("<I", rest, 4)[0]
            (size,) = struct.unpack_from("<I", rest, start)
        except (ValueError, struct.error):
            return self._unnamed(b"")
        name = PureWindowsPath((path or label).decode("cp1252", "ignore")).name
        # Newer versions add the paths in Unicode.
        with suppress(struct.error):
            tail = rest[start + 4 + size :]
            length = 2 * struct.unpack_from("<I", tail)[0]
            name = PureWindowsPath(tail[4 : 4 + length].decode("utf-16-le", "ignore")).name or name
        if not size or not name:
            return self._unnamed(b"")
        return [Block("text", f"Embedded file: {name}"), *self.file(name, rest[start + 4 : start + 4 + size], name)]

    def file(self, filename: str, data: bytes, label: str = _EMBEDDED) -> list[Block]:
        return flow.without_headings(self.inserted(filename, data, label))

    def inserted(self, filename: str, data: bytes, label: str = _EMBEDDED) -> list[Block]:
        """The blocks of a file within the document. One that cannot be read does not cost the document."""
        try:
            with containers.opening(files=1, size=len(data)):
                parsed = dispatch.parse(data, filename)
        except containers.TooMuchInside:
            raise
        except Unreadable as error:
            self.warn(labelled(label, Message("Not read. {error}", error=error)))
            return []
        if parsed.warning:
            self.warn(labelled(label, parsed.warning))
        return containers.under(0, parsed.blocks)

    def _unnamed(self, data: bytes) -> list[Block]:
        if kind := anydoc.format_from_bytes(data):
            return self.file(f"embedded.{kind}", data)
        self.warn(OBJECT)
        return []

    def finished(self, title: str, blocks: list[Block]) -> Parsed:
        if self._pictures and not any(block.text.strip() for block in blocks):
            # Nothing but pasted scans.
            pictures = filter(None, (content() for content in self._pictures))
            blocks = [block for data in pictures for block in self.inserted("scan.png", data, Message("A picture"))]
            if blocks:
                self._pictures.clear()
        if self._pictures:
            self.warn(PICTURES)
        return Parsed(title, blocks, compose.sentences(self._warnings))
