"""What EML and MSG share: a message's headers, body and attachments as blocks."""

from collections.abc import Iterable
from io import BytesIO

from common.translation.messages import Message
from knowledge.parsers import containers
from knowledge.parsers.blocks import Block, Parsed, Unreadable
from knowledge.parsers.dispatch import parse
from knowledge.parsers.formatting.strings import one_line

ENCRYPTED = Message("The message is encrypted and has no readable body.")
NOTHING = Parsed("", [])
# A picture in the text that is smaller than this, such as 300 by 100, is a logo or an icon.
_LEAST_PIXELS = 30_000


def composed(subject: str, headers: dict[str, str], body: Parsed, attachments: Iterable[Parsed]) -> Parsed:
    if body.blocks and body.blocks[0].text.startswith("-----BEGIN PGP MESSAGE-----"):
        raise Unreadable(ENCRYPTED)
    envelope = "\n".join(f"{name}: {one_line(value)}" for name, value in headers.items() if value.strip())
    blocks = [Block("heading", subject, 1), Block("text", envelope), *containers.under(1, body.blocks)]
    with containers.opening():
        return containers.joined(subject, [Parsed("", blocks, body.warning), *attachments])


def inline_picture(data: bytes) -> Parsed:
    """A pasted screenshot or table is read. One with no text in it is decoration."""
    from PIL import Image

    try:
        width, height = Image.open(BytesIO(data)).size
        content = parse(data, "picture.png") if width * height >= _LEAST_PIXELS else NOTHING
    except (Unreadable, OSError, Image.DecompressionBombError):
        return NOTHING
    return Parsed("", containers.under(2, content.blocks), content.warning)
