"""What the readers of documents and slides share. An archive that is locked or unpacks too large is refused here."""

from io import BytesIO
from zipfile import ZipFile

from knowledge.parsers.blocks import NEEDS_PASSWORD, Unreadable
from knowledge.parsers.limits import MAX_UNPACKED_BYTES, MAX_XML_BYTES, MB

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


def is_encrypted(data: bytes) -> bool:
    return data.startswith(_COMPOUND_FILE) and "EncryptedPackage".encode("utf-16-le") in data


def open_archive(data: bytes) -> ZipFile:
    if is_encrypted(data):
        raise Unreadable(NEEDS_PASSWORD)
    archive = ZipFile(BytesIO(data))
    if any(member.flag_bits & 1 for member in archive.infolist()):
        raise Unreadable(NEEDS_PASSWORD)
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise Unreadable("The file is too large: it unpacks to more than {size} MB.", size=MAX_UNPACKED_BYTES // MB)
    return archive


def check_xml_size(archive: ZipFile) -> None:
    """For formats read as trees, which take many times their XML's size in memory."""
    check_text_size(sum(item.file_size for item in archive.infolist() if item.filename.endswith((".xml", ".rels"))))


def check_text_size(size: int) -> None:
    if size > MAX_XML_BYTES:
        raise Unreadable("The file is too large: its text unpacks to more than {size} MB.", size=MAX_XML_BYTES // MB)
