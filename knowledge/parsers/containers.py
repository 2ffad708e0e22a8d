"""Files within a file: a mail's attachments, an archive's members, a document's embedded files."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace

from common.translation.messages import Message, labelled
from knowledge.parsers.blocks import Block, Parsed, Unreadable
from knowledge.parsers.dispatch import parse
from knowledge.parsers.formatting import compose
from knowledge.parsers.limits import MAX_CONTAINED_BYTES, MAX_CONTAINED_FILES, MAX_CONTAINER_DEPTH, MB

_WARNINGS_SHOWN = 20


class TooMuchInside(Unreadable):
    """Refuses the outermost file, and not only the one that passed the limit."""


@dataclass
class _Opened:
    depth: int = 0
    files: int = 0
    size: int = 0


_opened: ContextVar[_Opened] = ContextVar("opened")


@contextmanager
def opening(files: int = 0, size: int = 0) -> Iterator[None]:
    """Counts a container's content towards limits that it shares with those around and beside it."""
    total = _opened.get(_Opened())
    if total.depth >= MAX_CONTAINER_DEPTH:
        raise RecursionError
    total.files, total.size = total.files + files, total.size + size
    if total.files > MAX_CONTAINED_FILES:
        raise TooMuchInside("The file is too large: it holds more than {count:,} files.", count=MAX_CONTAINED_FILES)
    if total.size > MAX_CONTAINED_BYTES:
        raise TooMuchInside("The file is too large: it unpacks to more than {size} MB.", size=MAX_CONTAINED_BYTES // MB)
    token = _opened.set(total)
    total.depth += 1
    try:
        yield
    finally:
        total.depth -= 1
        _opened.reset(token)


def attached_file(name: str, data: bytes) -> Parsed:
    return attachment(name, lambda: parse(data, name))


def attachment(name: str, read: Callable[[], Parsed]) -> Parsed:
    return member(name, read, heading=Block("heading", f"Attachment: {name}", 2))


def member(name: str, read: Callable[[], Parsed], heading: Block) -> Parsed:
    """One that cannot be read is named, and does not cost the file around it."""
    try:
        content = read()
    except TooMuchInside:
        raise
    except Unreadable as error:
        not_read = Message("Not read. {error}", error=error)
        content = Parsed("", [Block("text", not_read)], not_read)
    warning = content.warning and labelled(name, content.warning)
    return Parsed(name, [heading, *under(heading.level, content.blocks)], warning)


def under(level: int, blocks: list[Block]) -> list[Block]:
    """A member's page numbers would be cited as its container's."""
    return [replace(block, level=block.level and min(block.level + level, 6), page=None) for block in blocks]


def joined(title: str, parts: Iterable[Parsed]) -> Parsed:
    parts = list(parts)
    warnings = [part.warning for part in parts if part.warning]
    if more := warnings[_WARNINGS_SHOWN:]:
        warnings[_WARNINGS_SHOWN:] = [Message("Further files that were not read in full: {count}.", count=len(more))]
    return Parsed(title, [block for part in parts for block in part.blocks], compose.sentences(warnings))
