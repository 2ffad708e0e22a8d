"""Mail in the internet's format."""

import codecs
from collections.abc import Iterator
from email import message_from_bytes, policy
from email.message import MIMEPart
from mimetypes import guess_extension

from knowledge.parsers import html, mail, text
from knowledge.parsers.blocks import Block, Parsed, Unreadable
from knowledge.parsers.strings import decode

_HEADERS = ("From", "To", "Cc", "Date")


def read(data: bytes) -> Parsed:
    message = message_from_bytes(data.removeprefix(codecs.BOM_UTF8).lstrip(), policy=policy.default)
    if not message.keys():
        raise ValueError("no headers")
    if message.get_content_type() == "multipart/encrypted" or message.get_content_subtype().endswith("pkcs7-mime"):
        raise Unreadable(mail.ENCRYPTED)
    return _message(message)


def _message(message: MIMEPart) -> Parsed:
    parts = list(parts_of(message))
    body = [block for part in parts if is_body(part) for block in body_of(part)]
    headers = {name: str(message.get(name, "")) for name in _HEADERS}
    attachments = (_attachment(part) for part in parts if not is_body(part))
    return mail.message(str(message.get("Subject", "")), headers, body, attachments)


def parts_of(part: MIMEPart) -> Iterator[MIMEPart]:
    if part.get_content_maintype() != "multipart":
        yield part
        return
    children = list(part.iter_parts())
    if part.get_content_subtype() == "alternative":
        # The last is the richest: it has the tables that the plain text flattens.
        readable = [child for child in children if is_body(child) or child.is_multipart()]
        children = readable[-1:]
    for child in children:
        yield from parts_of(child)


def is_body(part: MIMEPart) -> bool:
    is_text = part.get_content_type() in ("text/plain", "text/html")
    return is_text and not part.is_attachment() and not part.get_filename()


def body_of(part: MIMEPart) -> list[Block]:
    try:
        content = payload_of(part).decode(part.get_content_charset("ascii"))
    except (LookupError, UnicodeError):  # Mailers misname their character sets: GBK as gb2312, anything as ASCII.
        content = decode(payload_of(part))
    return html.from_markup(content).blocks if part.get_content_subtype() == "html" else text.paragraphs(content)


def _attachment(part: MIMEPart) -> Parsed:
    if part.get_content_type() == "message/rfc822":
        return mail.attachment(part.get_filename() or "message", _message(part.get_content()))
    is_decoration = part.get_content_maintype() == "image" and "Content-ID" in part and not part.is_attachment()
    if is_decoration or part.get_content_subtype().endswith("-signature"):
        return Parsed("", [])
    name = part.get_filename() or f"unnamed{guess_extension(part.get_content_type()) or ''}"
    return mail.attached_file(name, payload_of(part))


def payload_of(part: MIMEPart) -> bytes:
    payload = part.get_payload(decode=True)
    return payload if isinstance(payload, bytes) else b""
