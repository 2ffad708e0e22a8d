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


def message(subject: str, headers: dict[str, str], body: list[Block], attachments: Iterable[Parsed]) -> Parsed:
    if body and body[0].text.startswith("-----BEGIN PGP MESSAGE-----"):
        raise Unreadable(ENCRYPTED)
    if _depth.get() >= MAX_MAIL_DEPTH:
        raise RecursionError
    token = _depth.set(_depth.get() + 1)
    try:
        attached = list(attachments)
    finally:
        _depth.reset(token)
    envelope = "\n".join(f"{name}: {one_line(value)}" for name, value in headers.items() if value.strip())
    blocks = [Block("heading", subject, 1), Block("text", envelope), *_under(1, body)]
    blocks += [block for file in attached for block in file.blocks]
    return Parsed(subject, blocks, " ".join(file.warning for file in attached if file.warning))


def attached_file(name: str, data: bytes) -> Parsed:
    """An attachment that cannot be read does not cost the message."""
    try:
        return attachment(name, parse(data, name))
    except Unreadable as error:
        return attachment(name, Parsed("", [Block("text", f"Not read. {error}")]))


def attachment(name: str, content: Parsed) -> Parsed:
    blocks = [Block("heading", f"Attachment: {name}", 2), *_under(2, content.blocks)]
    return Parsed(name, blocks, content.warning and f"{name}: {content.warning}")


def _under(level: int, blocks: list[Block]) -> list[Block]:
    """An attachment's page numbers would be cited as the message's."""
    return [replace(block, level=block.level and min(block.level + level, 6), page=None) for block in blocks]
