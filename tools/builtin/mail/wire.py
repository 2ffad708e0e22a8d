"""The parts of IMAP's syntax that imaplib leaves to its caller."""

import imaplib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any


@dataclass(frozen=True)
class Fetched:
    uid: int
    arrived: datetime
    size: int
    flags: tuple[bytes, ...]
    content: bytes


class Literals:
    """imaplib sends one literal, unless it is given a method to call each time that the server asks for more."""

    def __init__(self, terms: Sequence[tuple[str, str]]) -> None:
        values = [value.encode() for _, value in terms]
        heads = [f"{key} {{{len(value)}}}" for (key, _), value in zip(terms, values, strict=True)]
        self.first = heads[0]
        self.rest = (
            value + tail.encode() for value, tail in zip(values, [*(f" {one}" for one in heads[1:]), ""], strict=True)
        )

    def following(self, _: bytes) -> bytes:
        return next(self.rest)


def fetched_in(lines: Iterator[Any]) -> Iterator[Fetched]:
    for line in lines:
        # The items may come in any order, so some can follow the content.
        items, content = (line[0] + next(lines), line[1]) if isinstance(line, tuple) else (line, b"")
        uid, size = (re.search(name + rb" (\d+)", items) for name in (rb"\bUID", rb"RFC822\.SIZE"))
        if uid and size and (date := re.search(rb'INTERNALDATE " ?([^"]+)"', items)):
            arrived = datetime.strptime(date[1].decode(), "%d-%b-%Y %H:%M:%S %z")
            yield Fetched(int(uid[1]), arrived, int(size[1]), imaplib.ParseFlags(items), content)
