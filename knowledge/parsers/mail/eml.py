"""Mail in the internet's format, and web pages that were saved in it (MHTML)."""

import codecs
from collections.abc import Iterator
from email import message_from_bytes, policy
from email.message import EmailMessage, MIMEPart
from mimetypes import guess_extension
from typing import Any, cast

from knowledge.parsers import containers, html
from knowledge.parsers.blocks import Parsed, Unreadable
from knowledge.parsers.formatting.strings import decode
from knowledge.parsers.mail.message import ENCRYPTED, NOTHING, composed, inline_picture
from knowledge.parsers.texts.plain import paragraphs

_HEADERS = ("From", "To", "Cc", "Bcc", "Date")
_LONGEST_CONTENT_HEADER, _LONGEST_HEADER = 8000, 100_000


class _Policy(policy.EmailPolicy):
    def header_fetch_parse(self, name: str, value: str) -> Any:
        """The time to parse a header grows with the square of its length, and some are parsed again at each use."""
        if len(value) > (_LONGEST_CONTENT_HEADER if name.lower().startswith("content-") else _LONGEST_HEADER):
            raise Unreadable("The message has a header that is too long.")
        return super().header_fetch_parse(name, value)


def message_of(data: bytes) -> EmailMessage:
    return message_from_bytes(data, policy=cast("policy.EmailPolicy[EmailMessage]", _Policy()))


def read(data: bytes) -> Parsed:
    message = message_of(data.removeprefix(codecs.BOM_UTF8).lstrip())
    if not message.keys():
        raise ValueError("no headers")
    return _message(message)


def _message(message: MIMEPart) -> Parsed:
    if message.get_content_type() == "multipart/encrypted" or message.get_content_subtype().endswith("pkcs7-mime"):
        raise Unreadable(ENCRYPTED)
    parts = list(parts_of(message))
    body = containers.joined("", (body_of(part) for part in parts if is_body(part)))
    headers = {name: str(message.get(name, "")) for name in _HEADERS}
    attachments = (_attachment(part) for part in parts if not is_body(part))
    return composed(str(message.get("Subject", "")), headers, body, attachments)


def parts_of(part: MIMEPart) -> Iterator[MIMEPart]:
    if part.get_content_maintype() != "multipart":
        yield part
        return
    children = list(part.iter_parts())
    if part.get_content_subtype() == "alternative":
        # The last text is the richest: it has the tables that the plain one flattens. An invitation is no such text.
        texts = [child for child in children if is_body(child) or child.is_multipart()]
        richest = [child for child in texts if child.is_multipart() or payload_of(child).strip()][-1:]
        children = richest + [child for child in children if child not in texts]
    for child in children:
        yield from parts_of(child)


def is_body(part: MIMEPart) -> bool:
    is_text = part.get_content_type() in ("text/plain", "text/html")
    return is_text and not part.is_attachment() and not part.get_filename()


def body_of(part: MIMEPart) -> Parsed:
    try:
        content = payload_of(part).decode(part.get_content_charset("ascii"))
    except (LookupError, UnicodeError):  # Mailers misname their character sets: GBK as gb2312, anything as ASCII.
        content = decode(payload_of(part))
    return html.from_markup(content) if part.get_content_subtype() == "html" else Parsed("", paragraphs(content))


def _attachment(part: MIMEPart) -> Parsed:
    if part.get_content_type() == "message/rfc822":
        return containers.attachment(part.get_filename() or "message", lambda: _message(part.get_content()))
    is_in_the_text = ("Content-ID" in part or "Content-Location" in part) and not part.is_attachment()
    if is_in_the_text and part.get_content_maintype() == "image":
        return inline_picture(payload_of(part))
    # Signatures, and the styles and file lists of a saved page, are shown to nobody.
    if part.get_content_subtype().endswith("-signature") or (is_in_the_text and not part.get_filename()):
        return NOTHING
    return containers.attached_file(name_of(part), payload_of(part))


def name_of(part: MIMEPart) -> str:
    kind = part.get_content_type()
    suffix = ".ics" if kind == "text/calendar" else guess_extension(kind) or ""
    return part.get_filename() or f"unnamed{suffix}"


def payload_of(part: MIMEPart) -> bytes:
    payload = part.get_payload(decode=True)
    return payload if isinstance(payload, bytes) else b""
