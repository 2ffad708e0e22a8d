"""What EML and MSG share: a message's headers, body and attachments as blocks."""

from collections.abc import Iterable
from contextvars import ContextVar
from dataclasses import replace

from knowledge.parsers.blocks import Block, Parsed, Unreadable
from knowledge.parsers.dispatch import parse
from knowledge.parsers.limits import MAX_MAIL_DEPTH
from knowledge.parsers.strings import one_line

ENCRYPTED = "The message is encrypted and has no readable body."

_depth = ContextVar("mail_depth", default=0)


def message(subject: str, headers: dict[str, str], body: list[Block], attachments: Iterable[list[Block]]) -> Parsed:
    if body and body[0].text.startswith("-----BEGIN PGP MESSAGE-----"):
        raise Unreadable(ENCRYPTED)
    if _depth.get() >= MAX_MAIL_DEPTH:
        raise RecursionError
    token = _depth.set(_depth.get() + 1)
    try:
        attached = [block for blocks in attachments for block in blocks]
    finally:
        _depth.reset(token)
    envelope = "\n".join(f"{name}: {one_line(value)}" for name, value in headers.items() if value.strip())
    return Parsed(subject, [Block("heading", subject, 1), Block("text", envelope), *_under(1, body), *attached])


def attached_file(name: str, data: bytes) -> list[Block]:
    """An attachment that cannot be read does not cost the message."""
    try:
        return attachment(name, parse(data, name).blocks)
    except Unreadable as error:
        return attachment(name, [Block("text", f"Not read. {error}")])


def attachment(name: str, blocks: list[Block]) -> list[Block]:
    return [Block("heading", f"Attachment: {name}", 2), *_under(2, blocks)]


def _under(level: int, blocks: list[Block]) -> list[Block]:
    """An attachment's page numbers would be cited as the message's."""
    return [replace(block, level=block.level and min(block.level + level, 6), page=None) for block in blocks]
