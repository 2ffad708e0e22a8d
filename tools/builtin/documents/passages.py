"""A document as a list of passages. A child process imports this, so it must not need Django."""

from dataclasses import dataclass

import numpy as np

from knowledge.indexing.chunking import chunks_of, sections_of
from knowledge.parsers import Unreadable, parse

MAX_CHARACTERS = 10_000_000


@dataclass(frozen=True, slots=True)
class Passage:
    key: int
    heading: str
    page: int | None
    size: int  # Of its text, in bytes.


@dataclass(frozen=True)
class Split:
    passages: list[Passage]
    texts: list[str]
    warning: str


def split(content: bytes, filename: str) -> Split:
    """Cuts a file as the index would, but by length alone."""
    parsed = parse(content, filename)
    if sum(len(block.text) for block in parsed.blocks) > MAX_CHARACTERS:
        raise Unreadable("The file holds more than {count:,} characters.", count=MAX_CHARACTERS)
    cuts = [cut for section in sections_of(parsed) for cut in chunks_of(section, np.zeros((len(section.pieces), 1)))]
    passages = [Passage(key, cut.heading, cut.page, len(cut.text.encode())) for key, cut in enumerate(cuts)]
    return Split(passages, [cut.text for cut in cuts], parsed.warning)
