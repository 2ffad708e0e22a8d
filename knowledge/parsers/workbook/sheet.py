"""What every spreadsheet format gives, and the blocks that are made of it."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from typing import Literal

from knowledge.parsers.blocks import Block, Unreadable
from knowledge.parsers.formatting import marks, symbols
from knowledge.parsers.tables import grid
from knowledge.parsers.tables.merges import Merge, Rows, resolved

LAST_COLUMN = 16_384
NO_RESULT = "[formula with no saved result: ={}]"


@dataclass
class Sheet:
    """Its rows may differ in length. Rows and columns are counted from the first that `rows` holds."""

    name: str
    rows: Rows = field(default_factory=list)
    merges: list[Merge] = field(default_factory=list)
    is_hidden: bool = False
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    has_hidden_values: bool = False  # By their number format or colour
    lacks_results: bool = False
    lacks_drawings: bool = False
    notes: list[tuple[int, int, str]] = field(default_factory=list)  # Comments and tick boxes, by row and column
    drawn: list[Block] = field(default_factory=list)  # Text boxes and charts

    def hides_text(self) -> bool:
        return self.has_hidden_values or any(
            any(row) if index in self.hidden_rows else any(row[at] for at in self.hidden_columns if 0 <= at < len(row))
            for index, row in enumerate(self.rows if self.hidden_rows or self.hidden_columns else ())
        )

    def blocks(self) -> list[Block]:
        loose = self._place_notes()
        rows, merges = self._shown() if self.hidden_rows or self.hidden_columns else (self.rows, self.merges)
        return grid.blocks(resolved(rows, merges) if merges else rows) + loose + self.drawn

    def _place_notes(self) -> list[Block]:
        """Puts each in its cell, so that it is found with its row. Gives those that lie outside the rows."""
        loose = []
        for row, column, text in self.notes:
            if row in self.hidden_rows or column in self.hidden_columns:
                continue
            if 0 <= row < len(self.rows) and 0 <= column < len(self.rows[row]):
                self.rows[row][column] = f"{self.rows[row][column]} {text}".strip()
            elif 0 <= row < len(self.rows) and column == len(self.rows[row]):
                self.rows[row].append(text)
            else:
                loose.append(Block("text", text))
        return loose

    def _shown(self) -> tuple[Rows, list[Merge]]:
        """A merged cell shows its text for as long as any part of it is in view."""
        rows = [index for index in range(len(self.rows)) if index not in self.hidden_rows]
        columns = [at for at in range(max(map(len, self.rows), default=0)) if at not in self.hidden_columns]
        cells = [[self._cell(row, column) for column in columns] for row in rows]
        merges = []
        for top, left, bottom, right in self.merges:
            first = bisect_left(rows, top), bisect_left(columns, left)
            shown = Merge(*first, bisect_right(rows, bottom) - 1, bisect_right(columns, right) - 1)
            if shown.top <= shown.bottom and shown.left <= shown.right:
                cells[shown.top][shown.left] = self._cell(top, left)
                merges.append(shown)
        return cells, merges

    def _cell(self, row: int, column: int) -> str:
        return self.rows[row][column] if 0 <= row < len(self.rows) and 0 <= column < len(self.rows[row]) else ""


@dataclass(frozen=True)
class Font:
    name: str = ""
    is_struck: bool = False
    is_white: bool = False  # On no fill, and so unseen
    position: Literal["", "raised", "lowered"] = ""

    @property
    def changes_text(self) -> bool:
        return self.is_struck or self.is_white or bool(self.position) or symbols.is_symbol_font(self.name)

    def showing(self, text: str) -> str:
        text = "" if self.is_white else symbols.to_unicode(text, self.name)
        if self.position:
            text = marks.raised(text) if self.position == "raised" else marks.lowered(text)
        return marks.struck(text) if self.is_struck else text


def check_width(columns: int) -> None:
    if columns > LAST_COLUMN:
        raise Unreadable("The file is too large: a sheet has more than {count:,} columns.", count=LAST_COLUMN)


def comment(author: str, text: str) -> str:
    """Excel starts a note with its author's name."""
    text = " ".join(text.removeprefix(f"{author}:").split())
    return f"(Comment by {author}: {text})" if author else f"(Comment: {text})"
