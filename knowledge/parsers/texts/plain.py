"""Plain text: blank lines separate paragraphs."""

import re
from textwrap import dedent

from knowledge.parsers.blocks import Block, Parsed
from knowledge.parsers.formatting.strings import decode


def read(data: bytes) -> Parsed:
    return Parsed("", paragraphs(decode(data)))


def paragraphs(text: str) -> list[Block]:
    text = "\n".join(line.rstrip() for line in text.splitlines())
    return [Block("text", dedent(paragraph)) for paragraph in re.split(r"\n{2,}", text) if paragraph]
