"""Splits RTF into its nested groups of control words and text, and writes them out again."""

import re
import struct
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from knowledge.parsers.blocks import Unreadable

MAX_ITEMS = 5_000_000
_MAX_DEPTH = 200
_TOKEN = re.compile(
    rb"\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?|(?P<brace>[{}])"
    rb"|(?P<text>(?:[^\\{}]++|\\'[0-9a-fA-F]{2}|\\[\\{}])++)|\\(?P<sign>.)",
    re.DOTALL,
)
_ESCAPE = re.compile(rb"\\'(..)|\\(.)")
_UNSAFE = re.compile(rb"[\\{}\0-\x1f]")


class Word(NamedTuple):
    name: str
    number: int | None = None


class Group(list["Item"]):
    @property
    def name(self) -> str:
        return next((item.name for item in self[:2] if isinstance(item, Word) and item.name != "*"), "")

    def find(self, name: str) -> Iterator["Group"]:
        """The outermost groups of this name within it."""
        for item in self:
            if isinstance(item, Group):
                yield from [item] if item.name == name else item.find(name)

    def numbers(self) -> dict[str, int]:
        """Its own control words. One without a number is on."""
        return {item.name: 1 if item.number is None else item.number for item in self if isinstance(item, Word)}

    def text(self, encoding: str = "latin-1") -> str:
        parts = []
        for item in self:
            if isinstance(item, Group):
                parts.append(item.text(encoding))
            elif not isinstance(item, Word):
                parts.append(item if isinstance(item, str) else item.decode(encoding, "ignore"))
        return "".join(parts)


# Bytes are text in the code page of its font.
Item: TypeAlias = Word | Group | bytes | str


def parse(data: bytes) -> Group:
    if not data.lstrip().startswith(b"{\\rtf"):
        raise ValueError("not RTF")
    stack, fallbacks = [Group()], [1]
    at = skipped = count = 0
    last_paragraph = data.rfind(b"\\par")
    while token := _TOKEN.search(data, at):
        at, count = token.end(), count + 1
        if count > MAX_ITEMS:
            raise Unreadable("The file is too large: it has more parts than can be read.")
        if token["brace"] == b"{":
            if len(stack) > _MAX_DEPTH:
                raise RecursionError
            stack[-1].append(group := Group())
            stack, fallbacks, skipped = [*stack, group], [*fallbacks, fallbacks[-1]], 0
        elif token["brace"]:
            if len(stack) > 2:
                del stack[-1], fallbacks[-1]
            elif at > last_paragraph:  # Some programs close the document before its last paragraph.
                break
            skipped = 0
        elif token["text"]:
            text = _ESCAPE.sub(_unescaped, token["text"].translate(None, b"\r\n\0"))
            text, skipped = text[skipped:], max(skipped - len(text), 0)
            if text:
                stack[-1].append(text)
        else:
            word, skipped = _word(token["word"] or token["sign"], token["number"]), 0
            if word.name == "u":
                # The same character follows in a code page, for programs that know no Unicode.
                stack[-1].append(chr((word.number or 0) % 0x10000))
                skipped = fallbacks[-1]
            elif word.name == "uc":
                fallbacks[-1] = max(word.number or 0, 0)
            elif word.name == "bin":
                start, at = at, at + max(word.number or 0, 0)
                stack[-1].append(data[start:at].hex().encode())
            else:
                stack[-1].append(word)
    return stack[1]


def written(item: Item) -> bytes:
    if isinstance(item, Word):
        if not item.name.isalpha():
            return b"\\" + item.name.encode("latin-1")
        return f"\\{item.name}{'' if item.number is None else item.number} ".encode("latin-1")
    if isinstance(item, Group):
        return b"{" + b"".join(map(written, item)) + b"}"
    if isinstance(item, str):
        return b"".join(
            b"\\u%d ?" % unit for (unit,) in struct.iter_unpack("<h", item.encode("utf-16-le", "surrogatepass"))
        )
    return _UNSAFE.sub(lambda match: b"\\'%02x" % match[0][0], item)


@lru_cache(maxsize=4096)
def _word(name: bytes, number: bytes | None) -> Word:
    return Word("par" if name in (b"\r", b"\n") else name.decode("latin-1"), None if number is None else int(number))


def _unescaped(escape: re.Match[bytes]) -> bytes:
    return bytes([int(escape[1], 16)]) if escape[1] else escape[2]
