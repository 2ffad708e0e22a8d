"""ZIP archives: each file under its path."""

import zlib
from functools import partial
from io import BytesIO
from zipfile import BadZipFile, ZipFile, ZipInfo

from knowledge.parsers import containers
from knowledge.parsers.blocks import NEEDS_PASSWORD, Block, Parsed, Unreadable
from knowledge.parsers.dispatch import is_hidden, parse
from knowledge.parsers.formatting.strings import decode

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800


def read(data: bytes) -> Parsed:
    archive = ZipFile(BytesIO(data))
    files = [member for member in archive.infolist() if not member.is_dir()]
    with containers.opening(len(files), sum(member.file_size for member in files)):
        if files and all(member.flag_bits & _ENCRYPTED for member in files):
            raise Unreadable(NEEDS_PASSWORD)
        parts = (
            containers.member(name, partial(_read_member, archive, member, name), Block("heading", name, 1))
            for member, name in zip(files, _names(files), strict=True)
            if not is_hidden(name)
        )
        return containers.joined("", parts)


def _names(files: list[ZipInfo]) -> list[str]:
    """Windows writes names in its own code page. One name alone is too short to show which."""
    unmarked = [member for member in files if not member.flag_bits & _UTF8_NAME and not member.filename.isascii()]
    written = b"\n".join(b" ".join(member.filename.encode("cp437").splitlines()) for member in unmarked)
    decoded = dict(zip(unmarked, decode(written).split("\n"), strict=False))
    return [decoded.get(member, member.filename) for member in files]


def _read_member(archive: ZipFile, member: ZipInfo, name: str) -> Parsed:
    if member.flag_bits & _ENCRYPTED:
        raise Unreadable(NEEDS_PASSWORD)
    try:
        with archive.open(member) as file:
            data = file.read(member.file_size)  # Without a size, zlib would first unpack whatever is really there.
    except (BadZipFile, zlib.error, NotImplementedError) as error:
        raise Unreadable("The file cannot be unpacked.") from error
    return parse(data, name)
