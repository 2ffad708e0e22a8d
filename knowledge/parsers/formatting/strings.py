"""Decoding, cleaning and joining text."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress

from knowledge.parsers.blocks import Unreadable
from knowledge.parsers.formatting.radicals import IDEOGRAPHS

# A short file fits many code pages equally well, so only those of our users' languages compete.
_UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]
_ENCODINGS = [*_UNICODE, "gb18030", "big5hkscs", "cp932", "cp1252"]
# Terminal codes, the middle of a run of ASCII and a control character that ends it read the same in all of them.
_SAME_IN_ALL = re.compile(
    rb"\x1b\[[0-9;?]*[A-Za-z]|(?<=[\t-\r -~]{8})[\t-\r -~]+(?=[\t-\r -~]{8})|(?<=[\t-\r -~]{16})[\0-\x08\x0e-\x1f]"
)
_INVISIBLE = re.compile("\x1b\\[[0-9;?]*[A-Za-z]|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\ufeff\ufffe\uffff]")
_DATA_URI = re.compile(r"data:[\w.+-]+/[\w.+-]+(?:;[\w=.+-]+){0,4};base64,[A-Za-z0-9+/=%]*")
# Ligatures, and the radicals that PDF fonts give for ordinary Chinese characters, would never match a search.
_LOOKALIKES = re.compile("[\xa0\u2e80-\u2fd5\ufb00-\ufb06]")
_LINE_BREAK = re.compile("\r\n?|[\x0b\x0c\u2028\u2029]")
CJK = "\u2e80-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
_CHINESE_BREAK = re.compile(rf"(?<=[{CJK}])[ \t]*\n\s*(?=[{CJK}“”‘’…])|(?<=[“”‘’…])\n(?=[{CJK}])")
_PAGE_NUMBER = re.compile(
    r"[-–— ]*(?:[Pp]age |PAGE |第 ?)?(?:\d{1,4}|[ivx]{1,5})(?: ?页)?(?:[ ,，/]*(?:of|/|共) ?\d{1,4}(?: ?页)?)?[-–— ]*"
)
_HYPHEN_BREAK = re.compile(r"(?<=\w[-\xad])\n")


def decode(data: bytes) -> str:
    from chardet import detect

    # chardet weighs only 256 KB, so it gets the part of the whole file that can tell encodings apart.
    evidence = _SAME_IN_ALL.sub(b"", data)
    encoding = detect(
        evidence, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, no_match_encoding=None, compat_names=False
    )["encoding"]
    if encoding:
        with suppress(UnicodeDecodeError):  # chardet accepts a last character that is cut short.
            return _LINE_BREAK.sub("\n", data.decode(encoding))
    raise Unreadable("The file is not text in a known encoding; save it as UTF-8.")


def searchable(text: str) -> str:
    """Text that PostgreSQL accepts and a search can match."""
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    return _DATA_URI.sub("", _INVISIBLE.sub("", _LINE_BREAK.sub("\n", without_lookalikes(text))))


def without_lookalikes(text: str) -> str:
    return _LOOKALIKES.sub(lambda match: IDEOGRAPHS.get(match[0]) or unicodedata.normalize("NFKC", match[0]), text)


def is_page_number(text: str) -> bool:
    return _PAGE_NUMBER.fullmatch(one_line(text)) is not None


def one_line(text: str) -> str:
    return " ".join(text.split())


def spaces_for_breaks(text: str) -> str:
    """A line break becomes a space, except inside Chinese text."""
    return _CHINESE_BREAK.sub("", text).replace("\n", " ") if "\n" in text else text


def unwrap(lines: Iterable[str]) -> str:
    """Join the lines of a printed paragraph, where a word may be broken at a hyphen."""
    return spaces_for_breaks(_HYPHEN_BREAK.sub("", "\n".join(filter(None, map(str.strip, lines)))))
