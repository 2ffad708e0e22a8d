"""Turns pages of placed text into headings, paragraphs, lists and tables."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from knowledge.parsers.blocks import Block
from knowledge.parsers.formatting.strings import CJK, unwrap
from knowledge.parsers.layout import tables
from knowledge.parsers.layout.aligned_tables import BULLETS, lines_and_tables
from knowledge.parsers.layout.columns import columns
from knowledge.parsers.layout.geometry import Span
from knowledge.parsers.layout.margins import set_watermarks_aside, take_running_text
from knowledge.parsers.layout.pages import Page
from knowledge.parsers.layout.paragraphs import ITEM_START, SENTENCE_END, Paragraph, paragraphs

_HEADING_SCALE = 1.15
_MAX_HEADING_LENGTH = 150
_MAX_BOLD_HEADING_LENGTH = 70
_BULLET = re.compile(rf"^(?:[{BULLETS}]\s+|[•●■◆])")
_EMPTY_BOX = re.compile(".[□☐○]")
_STRIKE_GOES_ON = re.compile(r"(?<=[^~\s])~~ ~~(?=[^~\s])")
_CONTINUATION = re.compile(f"[a-z{CJK}]")
_BROKEN_WORD = re.compile(r"(?<![A-Za-z])([A-Za-z]*[a-z])-\n([a-z]+)")


def blocks(pages: list[Page]) -> list[Block]:
    sizes: Counter[float] = Counter()
    compounds: set[str] = set()
    for page in pages:
        for span in page.spans:
            if not span.usual_size:
                sizes[round(span.size, 1)] += len(span.text) + sum(
                    len(cell) for row in span.cells or () for cell in row
                )
            compounds.update(re.findall(r"(?=\b([a-z]+-[a-z]+))", span.text.lower()) if "-" in span.text else ())
    body_size = max(sizes, key=lambda size: sizes[size], default=10) or 10
    set_watermarks_aside(pages, body_size)
    writer = _Writer(body_size, compounds)
    for page, running in zip(pages, take_running_text(pages, body_size), strict=True):
        writer.add_once(["\n".join(running.headers)], page.number)
        for paragraph in _paragraphs(page):
            writer.add(paragraph, page.number)
        writer.blocks += [Block("text", comment, page=page.number) for comment in page.comments]
        writer.add_once([*page.asides, "\n".join(running.footers)], page.number)
    return writer.finished()


def _paragraphs(page: Page) -> Iterator[Paragraph]:
    held: Paragraph = []
    for column in columns(page.spans):
        for index, paragraph in enumerate(paragraphs(list(lines_and_tables(column)))):
            if held and not (index == 0 and _runs_on(held[-1], paragraph[0])):
                yield held
                held = []
            held += paragraph
    if held:
        yield held


def _runs_on(last: Span, first: Span) -> bool:
    """Whether a sentence goes on from the foot of one column to the head of the next."""
    unfinished = not last.cells and not SENTENCE_END.search(last.text)
    return unfinished and abs(last.size - first.size) < 0.5 and _CONTINUATION.match(first.text) is not None


class _Writer:
    def __init__(self, body_size: float, compounds: set[str]) -> None:
        self.blocks: list[Block] = []
        self._body_size = body_size
        self._compounds = compounds
        self._heading_sizes: dict[int, int] = {}
        self._said: set[str] = set()
        # The page of the last paragraph, and its table if it was one.
        self._page = 0
        self._table: tables.Table | None = None
        self._in_list = False

    def add(self, paragraph: Paragraph, page: int) -> None:
        first = paragraph[0]
        text = self._text(paragraph)
        in_list, self._in_list = self._in_list and self._page == page, False
        if first.cells:
            self._add_table(tables.Table(first.cells, list(first.merges)), page)
        elif self._is_heading(paragraph, text):
            self._heading_sizes[len(self.blocks)] = round(self._body_size * self._scale(first))
            self.blocks.append(Block("heading", text, page=page))
        else:
            self._in_list = ITEM_START.match(text) is not None
            # Beside an empty box, a filled one is the answer.
            text = text if _EMPTY_BOX.search(text) else _BULLET.sub("- ", text)
            if in_list and self._in_list:
                text = f"{self.blocks.pop().text}\n{text}"
            self.blocks.append(Block("text", text, page=page))
        self._page, self._table = page, self._table if first.cells else None

    def add_once(self, texts: list[str], page: int) -> None:
        self.blocks += [Block("text", text, page=page) for text in texts if text and text not in self._said]
        self._said.update(texts)

    def finished(self) -> list[Block]:
        """Heading levels rank the type sizes, so they are known only at the end."""
        ranked = sorted(set(self._heading_sizes.values()), reverse=True)
        for index, size in self._heading_sizes.items():
            # Bold type of the body's size is never the top level.
            level = ranked.index(size) + (1 if ranked[0] > round(self._body_size) else 2)
            self.blocks[index] = replace(self.blocks[index], level=min(level, 6))
        return list(map(_with_whole_strikes, self.blocks))

    def _text(self, paragraph: Paragraph) -> str:
        lines = "\n".join(line.text for line in paragraph)
        widths = [line.width for line in paragraph]
        if all(line.monospaced for line in paragraph) and min(widths[:-1] or widths) < 0.75 * max(widths):
            return lines  # Too ragged for typewritten prose: code, or a listing.
        if "-\n" in lines:
            lines = _BROKEN_WORD.sub(self._dehyphenated, lines)
        return unwrap(lines.split("\n"))

    def _dehyphenated(self, word: re.Match[str]) -> str:
        """A hyphen that ends a line belongs to the word only if the document has it within a line too."""
        hyphenated = f"{word[1]}-{word[2]}"
        before = word.string[word.start() - 1 : word.start()]
        return hyphenated if before == "-" or hyphenated.lower() in self._compounds else word[1] + word[2]

    def _scale(self, line: Span) -> float:
        return line.size / (line.usual_size or self._body_size)

    def _is_heading(self, paragraph: Paragraph, text: str) -> bool:
        if len(paragraph) > 3 or sum(map(str.isalpha, text)) < 2 or text[-1] in ".,;。，；" or _BULLET.match(text):
            return False
        if self._scale(paragraph[0]) >= _HEADING_SCALE:
            return len(text) <= _MAX_HEADING_LENGTH
        bold = all(line.bold for line in paragraph) and self._scale(paragraph[0]) >= 0.95
        return bold and len(text) <= _MAX_BOLD_HEADING_LENGTH

    def _add_table(self, table: tables.Table, page: int) -> None:
        if self._table and self._page == page - 1:
            table = tables.continued(table, self._table)
        self._table = table
        self.blocks += tables.blocks(table, page)


def _with_whole_strikes(block: Block) -> Block:
    """Words are struck out one by one."""
    return replace(block, text=_STRIKE_GOES_ON.sub(" ", block.text)) if "~~" in block.text else block
