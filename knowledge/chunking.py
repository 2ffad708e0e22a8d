"""Cuts a document at its headings, and long sections where the meaning shifts.

A section is first cut into windows that the embedder can read whole. Their vectors serve twice:
to choose where chunks end, and as the chunks' entries in the vector index.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from django.conf import settings

from audit.masking import Finder, Masks
from knowledge.parsers import Block, Parsed
from knowledge.terms import HAN

SHORTEST_CHUNK, LONGEST_CHUNK = 500, 1000
WINDOW_TOKENS = 112
LONGEST_WINDOW = 500
LONGEST_HEADING = 300  # A longer one counts as text. A cut could part a name, which would then not be masked.
LONGEST_TABLE_HEADER = 400
HEADING_SEPARATOR = " › "

# Tried in turn until a piece fits. Each matches between characters, so no text is dropped.
_BOUNDARIES = [
    re.compile(pattern)
    for pattern in (r"(?<=\n)", r"(?<=[.!?]\s)|(?<=[。！？])", r"(?<=[,;:|]\s)|(?<=[，；：、])", r"(?<=\s)", r"(?<=.)")
]
# Link targets and table rules cost many tokens and say nothing.
_NOISE = re.compile(r"(?<=\])\([^()\s]+\)|(?:\| ?:?-{3,}:? ?)+\|\n")
_TOKEN = re.compile(rf"[{HAN}]{{1,2}}(?=[{HAN}])|[^\W\d_{HAN}]{{1,6}}|\d{{1,3}}|[^\w\s]|[{HAN}]")


@dataclass(frozen=True, slots=True)
class Piece:
    """A window's text. Joined together, a section's pieces give its text back."""

    text: str
    page: int | None
    table_header: str = ""  # Set where the piece starts below the header of a table.


@dataclass(frozen=True, slots=True)
class Section:
    heading: str
    pieces: list[Piece]

    def texts_to_embed(self) -> list[str]:
        return [with_heading(self.heading, piece.text) for piece in self.pieces]


@dataclass(frozen=True, slots=True)
class Cut:
    """A chunk, with the span and vector of each of its windows."""

    heading: str
    page: int | None
    text: str
    spans: list[tuple[int, int]]
    vectors: np.ndarray


def with_heading(heading: str, text: str) -> str:
    """What a model reads of a passage. The end of a heading path says the most."""
    is_masked = settings.INFERENCE_URL and not settings.INFERENCE_TRUSTED  # Half of a name would not be.
    return f"{heading if is_masked else heading[-100:]}\n{_NOISE.sub('', text)}".strip()


def sections_of(document: Parsed, names: Sequence[Finder] = ()) -> list[Section]:
    """No identifier, and none of these names, is parted between two pieces, since its halves could not be masked."""
    masks = Masks("", names)
    sections: list[Section] = []
    path: list[Block] = []
    body: list[Block] = []

    def close(next_level: int) -> None:
        # A heading with nothing below it is its own text, or it could not be found.
        is_bare = not body and path and next_level <= path[-1].level
        is_too_long = path and len(path[-1].text) > LONGEST_HEADING
        blocks = [Block("text", path[-1].text, page=path[-1].page), *body] if is_bare or is_too_long else body
        if blocks:
            names = dict.fromkeys([document.title, *(one.text for one in path)])
            heading = HEADING_SEPARATOR.join(name for name in names if 0 < len(name) <= LONGEST_HEADING)
            pieces = list(_pieces(blocks))
            rejoined = zip(pieces, masks.rejoined([piece.text for piece in pieces]), strict=True)
            sections.append(Section(heading, [replace(piece, text=text) for piece, text in rejoined if text]))

    for block in document.blocks:
        if block.kind == "heading":
            close(block.level)
            path, body = [*(one for one in path if one.level < block.level), block], []
        else:
            body.append(block)
    close(0)
    return sections


def _tokens(text: str) -> int:
    """An estimate of what the embedder counts."""
    return len(_TOKEN.findall(_NOISE.sub("", text)))


def _fitting(text: str, depth: int = 0) -> Iterator[tuple[str, int]]:
    if len(text) <= LONGEST_WINDOW and (tokens := _tokens(text)) <= WINDOW_TOKENS:
        yield text, tokens
        return
    for part in _BOUNDARIES[depth].split(text):
        if part:
            yield from _fitting(part, depth + 1)


def _pieces(blocks: list[Block]) -> Iterator[Piece]:
    current, used = Piece("", blocks[0].page), 0
    for block in blocks:
        header = "".join(block.text.splitlines(keepends=True)[:2]) if block.kind == "table" else ""
        position = 0
        for text, tokens in _fitting(block.text + "\n\n"):
            is_full = used + tokens > WINDOW_TOKENS or len(current.text) + len(text) > LONGEST_WINDOW
            if current.text.strip() and (is_full or block.page != current.page):
                yield current
                current, used = Piece("", None), 0
            if not current.text.strip():
                repeats_header = len(header) <= min(position, LONGEST_TABLE_HEADER)
                current = Piece(current.text, block.page, header if repeats_header else "")
            current, used = Piece(current.text + text, current.page, current.table_header), used + tokens
            position += len(text)
    if current.text.strip():
        yield current


def chunks_of(section: Section, vectors: np.ndarray) -> Iterator[Cut]:
    for first, stop in _best_groups(section.pieces, vectors):
        pieces = section.pieces[first:stop]
        text = pieces[0].table_header
        spans: list[tuple[int, int]] = []
        for piece in pieces:
            start = len(text)
            text += piece.text if spans else piece.text.lstrip("\n")
            spans.append((start, len(text)))
        yield Cut(section.heading, pieces[0].page, text.rstrip(), spans, vectors[first:stop])


def _best_groups(pieces: list[Piece], vectors: np.ndarray) -> list[tuple[int, int]]:
    """The cheapest way to cut. Parting similar windows costs, and so does a short chunk."""
    likeness = np.einsum("ij,ij->i", vectors[:-1], vectors[1:]).tolist()
    cheapest = [(0.0, 0)]  # For each number of pieces: the cost, and where the last chunk starts.
    for stop in range(1, len(pieces) + 1):
        options: list[tuple[float, int]] = []
        length = 0
        for first in range(stop - 1, -1, -1):
            length += len(pieces[first].text)
            too_long = length + len(pieces[first].table_header) > LONGEST_CHUNK
            if options and (too_long or pieces[first].page != pieces[stop - 1].page):
                break
            parting = 0.0
            if first:
                in_mid_paragraph = not pieces[first - 1].text.endswith("\n")
                parting = max(likeness[first - 1], 0) + 0.25 * in_mid_paragraph
            options.append((cheapest[first][0] + parting + max(1 - length / SHORTEST_CHUNK, 0), first))
        cheapest.append(min(options))
    groups, stop = [], len(pieces)
    while stop:
        groups.append((cheapest[stop][1], stop))
        stop = cheapest[stop][1]
    return groups[::-1]
