"""Outlook messages: MAPI properties stored as the streams of a compound file."""

import struct
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partial
from io import BytesIO

from compressed_rtf import decompress
from olefile import OleFileIO

from common.translation.messages import Message
from knowledge.parsers import containers, html
from knowledge.parsers.blocks import Parsed, Unreadable
from knowledge.parsers.dispatch import parse
from knowledge.parsers.formatting.strings import decode
from knowledge.parsers.limits import MB
from knowledge.parsers.mail.message import ENCRYPTED, composed, inline_picture
from knowledge.parsers.texts.plain import paragraphs

_CLASS, _SUBJECT, _BODY, _HTML, _RTF = "001A", "0037", "1000", "1013", "1009"
_SENDER_NAME, _SENDER_ADDRESS, _SENDER_SMTP, _TO, _CC = "0C1A", "0C1F", "5D01", "0E04", "0E03"
_FILE_DATA, _FILE_NAME, _SHORT_FILE_NAME, _CONTENT_ID = "3701", "3707", "3704", "3712"
_UNICODE, _EIGHT_BIT, _BINARY, _OBJECT = "001F", "001E", "0102", "000D"
_PROPERTIES = "__properties_version1.0"
_MAX_PACKED_RTF_BYTES = 2 * MB
_SENT_AT = 0x00390040
_FILE_TIME_EPOCH = datetime(1601, 1, 1, tzinfo=UTC)


@dataclass(frozen=True)
class _Storage:
    file: OleFileIO
    folder: str = ""

    def stream(self, name: str) -> bytes:
        path = self.folder + name
        return bytes(self.file.openstream(path).read()) if self.file.exists(path) else b""

    def binary(self, tag: str, kind: str = _BINARY) -> bytes:
        return self.stream(f"__substg1.0_{tag}{kind}")

    def string(self, tag: str) -> str:
        if wide := self.binary(tag, _UNICODE):
            return wide.decode("utf-16-le", "replace").rstrip("\0")
        field = self.binary(tag, _EIGHT_BIT).rstrip(b"\0")
        if not field or tag == _BODY:
            return decode(field)
        # A name or subject alone is too short to show its encoding, which it shares with the body.
        body = self.binary(_BODY, _EIGHT_BIT).rstrip(b"\0")
        return decode(b" ".join(field.splitlines()) + b"\n" + body).partition("\n")[0]


def read(data: bytes) -> Parsed:
    with OleFileIO(BytesIO(data)) as file:
        if not file.exists(_PROPERTIES):
            raise ValueError("not an Outlook message")
        return _message(_Storage(file))


def _message(storage: _Storage) -> Parsed:
    if storage.string(_CLASS).lower() == "ipm.note.smime":
        raise Unreadable(ENCRYPTED)
    address = storage.string(_SENDER_SMTP) or storage.string(_SENDER_ADDRESS)
    name = storage.string(_SENDER_NAME)
    sender = f"{name} <{address}>" if "@" in address and name not in ("", address) else name or address
    headers = {"From": sender, "To": storage.string(_TO), "Cc": storage.string(_CC), "Date": _sent_at(storage)}
    return composed(storage.string(_SUBJECT), headers, _body(storage), _attachments(storage))


def _body(storage: _Storage) -> Parsed:
    if markup := storage.binary(_HTML):
        return html.read(markup)
    plain, packed = paragraphs(storage.string(_BODY)), storage.binary(_RTF)
    if plain or not packed:
        return Parsed("", plain)
    if len(packed) > _MAX_PACKED_RTF_BYTES:
        return Parsed("", [], Message("The message's text is too large, and was not read."))
    try:
        return parse(decompress(packed), "body.rtf")
    except Unreadable as error:
        return Parsed("", [], Message("The message's text was not read. {error}", error=error))


def _sent_at(storage: _Storage) -> str:
    """Fixed-size properties are 16-byte records after a header, whose length is a multiple of 8."""
    records = storage.stream(_PROPERTIES)
    for tag, _flags, ticks in struct.iter_unpack("<IIQ", records[len(records) % 16 :]):
        if tag == _SENT_AT:
            return f"{_FILE_TIME_EPOCH + timedelta(microseconds=ticks // 10):%Y-%m-%d %H:%M} UTC"
    return ""


def _attachments(storage: _Storage) -> Iterator[Parsed]:
    index = 0
    while storage.file.exists(folder := f"{storage.folder}__attach_version1.0_#{index:08X}"):
        index += 1
        item = _Storage(storage.file, f"{folder}/")
        name = item.string(_FILE_NAME) or item.string(_SHORT_FILE_NAME) or "message"
        embedded = f"{folder}/__substg1.0_{_FILE_DATA}{_OBJECT}"
        if storage.file.exists(embedded):
            yield containers.attachment(name, partial(_embedded_message, _Storage(storage.file, f"{embedded}/")))
        elif item.string(_CONTENT_ID) and name.lower().endswith((".png", ".jpg", ".jpeg", ".gif")):
            yield inline_picture(item.binary(_FILE_DATA))
        else:
            yield containers.attached_file(name, item.binary(_FILE_DATA))


def _embedded_message(storage: _Storage) -> Parsed:
    if not storage.file.exists(storage.folder + _PROPERTIES):
        raise Unreadable("It is an object that only its own program can open.")
    return _message(storage)
