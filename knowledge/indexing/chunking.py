"""Cuts a document at its headings, and long sections where the meaning shifts.

A section is first cut into windows that the embedder can read whole. Their vectors serve twice:
to choose where chunks end, and as the chunks' entries in the vector index.
"""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from django.conf import settings

from knowledge.indexing.terms import HAN
from knowledge.parsers import Block, Parsed
from privacy.masking import Finder, Masker

SHORTEST_CHUNK, LONGEST_CHUNK = 500, 1000
WINDOW_TOKENS = 112
LONGEST_WINDOW = 500
LONGEST_HEADING = 300  # A longer one counts as text. A cut could part a name, which would then not be masked.
# A table's header and one of its rows stay together in a chunk, if neither is longer than this.
LONGEST_ROW = 3000
HEADING_SEPARATOR = " › "

# Tried in turn until a piece fits. Each matches between characters, so no text is dropped.
_BOUNDARIES = [
    re.compile(pattern)
    for pattern in (r"(?<=\n)", r"(?<=[.!?]\s)|(?<=[。！？])", r"(?<=[,;:|]\s)|(?<=[，；：、])", r"(?<=\s)", r"(?<=.)")
]
# Link targets and table rules cost many tokens and say nothing.
_NOISE = re.compile(r"(?<=\])\([^()\s]+\)|(?:\| ?:?-{3,}:? ?)+\|\n")
# A row such as "Night shift" heads those below it.
_LABEL_ROW = re.compile(r"\| [^|\n]+ \|(?:  \|)+\n")
_TOKEN = re.compile(rf"[{HAN}]{{1,2}}(?=[{HAN}])|[^\W\d_{HAN}]{{1,6}}|\d{{1,3}}|[^\w\s]|[{HAN}]")


@dataclass(frozen=True, slots=True)
class Piece:
    """A window's text. Joined together, a section's pieces give its text back."""

    text: str
    page: int | None
    table_header: str = ""  # Set where the piece starts below the header of a table.
    continues_row: bool = False


@dataclass(frozen=True, slots=True)
class Section:
    heading: str
    pieces: list[Piece]

    def texts_to_embed(self) -> list[str]:
        return [with_heading(self.heading, piece.text) for piece in self.pieces]


@dataclass(frozen=True, slots=True)
class NewChunk:
    """A chunk, with the span and vector of each of its windows."""

    heading: str
    page: int | None
    text: str
    spans: list[tuple[int, int]]
    vectors: np.ndarray


def with_heading(heading: str, text: str) -> str:
    """What a model reads of a passage. The end of a heading path says the most."""
    is_masked = settings.INFERENCE_URL and not settings.INFERENCE_TRUSTED  # Masking would miss half of a name.
    return f"{heading if is_masked else heading[-100:]}\n{_NOISE.sub('', text)}".strip()


def sections_of(document: Parsed, names: Sequence[Finder] = ()) -> list[Section]:
    """Splits a document into sections.

    No cut falls inside an identifier or one of `names`, because masking would miss the halves.
    """
    masks = Masker("", names)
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


def _split_to_fit(text: str, depth: int = 0) -> Iterator[tuple[str, int]]:
    if len(text) <= LONGEST_WINDOW and (tokens := _tokens(text)) <= WINDOW_TOKENS:
        yield text, tokens
        return
    for part in _BOUNDARIES[depth].split(text):
        if part:
            yield from _split_to_fit(part, depth + 1)


def _pieces(blocks: list[Block]) -> Iterator[Piece]:
    current, used = Piece("", blocks[0].page), 0
    for block in blocks:
        for part, tokens, must_lead in _parts(block):
            is_full = must_lead or used + tokens > WINDOW_TOKENS or len(current.text) + len(part.text) > LONGEST_WINDOW
            if current.text.strip() and (is_full or block.page != current.page):
                yield current
                current, used = Piece("", None), 0
            start = current if current.text.strip() else part
            current = Piece(current.text + part.text, start.page, start.table_header, start.continues_row)
            used += tokens
    if current.text.strip():
        yield current


def _parts(block: Block) -> Iterator[tuple[Piece, int, bool]]:
    """The block in parts that fit a window, with their tokens and whether each must begin a window."""
    text = block.text + "\n\n"
    parts = list(_split_to_fit(text))
    if block.kind != "table" or len(parts) == 1:
        yield from ((Piece(part, block.page), tokens, False) for part, tokens in parts)
        return
    header = "".join(text.splitlines(keepends=True)[:2])
    position, row_start, label = 0, 0, ""
    for part, tokens in parts:
        is_row_start, is_in_body = position == row_start, position >= len(header)
        is_label = is_row_start and is_in_body and _LABEL_ROW.fullmatch(part)
        label = "" if is_label else label
        # Above a row's later cells, the header would name the wrong columns.
        repeated = header + label if is_row_start and is_in_body and len(header) <= LONGEST_ROW else ""
        # The header keeps its first row, and a row that takes several windows begins one.
        is_held = 0 < position <= len(header) <= LONGEST_ROW or 0 < position - row_start < LONGEST_ROW
        yield Piece(part, block.page, repeated, is_held), tokens, is_row_start and not part.endswith("\n")
        position += len(part)
        label = part if is_label else label
        if part.endswith("\n"):
            row_start = position


def are_cut_alike(sections: list[Section], chunks: Iterable[tuple[str, int | None, str, list[list[int]]]]) -> bool:
    """Whether stored chunks, as heading, page, text and spans, hold just these windows and part no row."""
    pieces = ((section.heading, piece) for section in sections for piece in section.pieces)
    for heading, page, text, spans in chunks:
        for place, (start, end) in enumerate(spans):
            its_heading, piece = next(pieces, ("", Piece("", None)))
            is_same = (its_heading, piece.page, piece.text.strip()) == (heading, page, text[start:end].strip())
            if not is_same or (not place and (piece.continues_row or piece.table_header != text[:start])):
                return False
    return next(pieces, None) is None


def chunks_of(section: Section, vectors: np.ndarray) -> Iterator[NewChunk]:
    for first, stop in _best_groups(section.pieces, vectors):
        pieces = section.pieces[first:stop]
        text = pieces[0].table_header
        spans: list[tuple[int, int]] = []
        for piece in pieces:
            start = len(text)
            text += piece.text if spans else piece.text.lstrip("\n")
            spans.append((start, len(text)))
        yield NewChunk(section.heading, pieces[0].page, text.rstrip(), spans, vectors[first:stop])


def _best_groups(pieces: list[Piece], vectors: np.ndarray) -> list[tuple[int, int]]:
    """Groups windows into chunks at the lowest cost. A cut between similar windows costs, and so does a short chunk."""
    similarity = np.einsum("ij,ij->i", vectors[:-1], vectors[1:]).tolist()
    cheapest = [(0.0, 0)]  # For each number of pieces: the cost, and where the last chunk starts.
    for stop in range(1, len(pieces) + 1):
        if stop < len(pieces) and pieces[stop].continues_row:
            cheapest.append((math.inf, 0))
            continue
        options: list[tuple[float, int]] = []
        length = 0
        for first in range(stop - 1, -1, -1):
            length += len(pieces[first].text)
            if first and pieces[first].continues_row:
                continue
            too_long = length + min(len(pieces[first].table_header), SHORTEST_CHUNK) > LONGEST_CHUNK
            if options and (too_long or pieces[first].page != pieces[stop - 1].page):
                break
            split_cost = 0.0
            if first:
                in_mid_paragraph = not pieces[first - 1].text.endswith("\n")
                split_cost = max(similarity[first - 1], 0) + (0.25 if in_mid_paragraph else 0)
            options.append((cheapest[first][0] + split_cost + max(1 - length / SHORTEST_CHUNK, 0), first))
        cheapest.append(min(options))
    groups, stop = [], len(pieces)
    while stop:
        groups.append((cheapest[stop][1], stop))
        stop = cheapest[stop][1]
    return groups[::-1]
