"""Tables whose cells are drawn with lines."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable
from itertools import accumulate, pairwise
from operator import attrgetter
from typing import NamedTuple

from knowledge.parsers.layout.geometry import Box, Span, merged, phrases, rows, text_of
from knowledge.parsers.pdf.drawing import MAX_RULE_THICKNESS
from knowledge.parsers.tables.merges import Merge

# Joining rules into grids is quadratic; a page with more than this is a map or a drawing.
_MAX_RULES = 1000
# Cells of a ruled row that all have this many lines hold several records.
_STACKED_LINES = 3


class _Rule(NamedTuple):
    at: float
    start: float
    end: float

    def reaches(self, position: float) -> bool:
        return self.start - MAX_RULE_THICKNESS <= position <= self.end + MAX_RULE_THICKNESS


def extract_tables(words: list[Span], boxes: list[Box]) -> tuple[list[Span], list[Span]]:
    """The tables, and the words outside them."""
    across = _joined(_Rule((t + b) / 2, left, r) for left, t, r, b in boxes if r - left > b - t)
    down = _joined(_Rule((left + r) / 2, t, b) for left, t, r, b in boxes if r - left <= b - t)
    if len(across) + len(down) > _MAX_RULES:
        return [], words
    tables = []
    for grid_across, grid_down in _grids(across, down):
        xs, ys = _edges(grid_down, grid_across), _edges(grid_across, grid_down)
        if len(xs) < 3 or len(ys) < 3:
            continue
        inside: list[Span] = []
        outside: list[Span] = []
        for word in words:
            (inside if xs[0] < word.x < xs[-1] and ys[0] < word.y < ys[-1] else outside).append(word)
        cells, merges = _cells(inside, xs, ys, grid_across, grid_down)
        if sum(sum(map(bool, row)) > 1 for row in cells) > 1:
            tables.append(Span("", xs[0], ys[0], xs[-1], ys[-1], inside[0].size, cells=cells, merges=merges))
            words = outside
    return tables, words


def _joined(pieces: Iterable[_Rule]) -> list[_Rule]:
    """Borders are often drawn cell by cell."""
    lines: list[list[_Rule]] = []
    for piece in sorted(pieces):
        if not lines or piece.at - lines[-1][0].at > MAX_RULE_THICKNESS:
            lines.append([])
        lines[-1].append(piece)
    rules = []
    for line in lines:
        at, (_, start, end) = line[0].at, min(line, key=attrgetter("start"))
        for piece in sorted(line, key=attrgetter("start")):
            if piece.start > end + MAX_RULE_THICKNESS:
                rules.append(_Rule(at, start, end))
                start = piece.start
            end = max(end, piece.end)
        rules.append(_Rule(at, start, end))
    return rules


def _grids(across: list[_Rule], down: list[_Rule]) -> list[tuple[set[_Rule], set[_Rule]]]:
    """Sets of rules that touch each other, the shortest first so that a page's frame does not swallow a table."""
    grids: list[tuple[set[_Rule], set[_Rule]]] = []
    for rule in down:
        grid = ({other for other in across if other.reaches(rule.at) and rule.reaches(other.at)}, {rule})
        for touching in [other for other in grids if other[0] & grid[0]]:
            grids.remove(touching)
            grid = (grid[0] | touching[0], grid[1] | touching[1])
        if grid[0]:
            grids.append(grid)
    return sorted(grids, key=lambda grid: max(rule.end - rule.start for rule in grid[1]))


def _edges(parallel: set[_Rule], crossing: set[_Rule]) -> list[float]:
    """Where cells meet. A table without an outer border ends where the crossing rules end."""
    edges = sorted({rule.at for rule in parallel})
    start, end = min(rule.start for rule in crossing), max(rule.end for rule in crossing)
    margin = 2 * MAX_RULE_THICKNESS
    before = [start] if start < edges[0] - margin else []
    after = [end] if end > edges[-1] + margin else []
    return before + edges + after


def _cells(
    words: list[Span], xs: list[float], ys: list[float], across: set[_Rule], down: set[_Rule]
) -> tuple[list[list[str]], tuple[Merge, ...]]:
    """The rows that have text, and the merged cells, whose text stands in their first row and column."""
    ys = _with_wall_ends(ys, down)
    corners = _corners(xs, ys, across, down)
    ends = {corner: (row, column) for row, line in enumerate(corners) for column, corner in enumerate(line)}
    placed: list[list[list[Span]]] = [[[] for _ in xs[1:]] for _ in ys[1:]]
    for word in words:
        row, column = corners[bisect(ys, word.y) - 1][bisect(xs, word.x) - 1]
        placed[row][column].append(word)
    in_columns = sum(_lines_in_columns(cell) for cells in placed for cell in cells)
    if in_columns and 5 * in_columns > len(rows(words)):
        return [], ()  # The lines frame the parts of a form, or part only the header's cells.
    records = [_records(cells) if any(cells) else [] for cells in placed]
    starts = [0, *accumulate(map(len, records))]
    merges = [
        Merge(starts[row], column, starts[last_row + 1] - 1, last_column)
        for (row, column), (last_row, last_column) in ends.items()
        if (row, column) != (last_row, last_column) and len(records[row]) == 1
    ]
    return [record for found in records for record in found], tuple(merges)


def _lines_in_columns(cell: list[Span]) -> int:
    """How many lines a cell has with wide gaps in them, if there are enough for a table of their own."""
    if len(cell) < 2 * _STACKED_LINES:
        return 0
    gapped = [
        any(after.left - before.right > 3 * after.size and len(before.text) > 2 for before, after in pairwise(line))
        for line in rows(cell)
    ]
    return sum(gapped) if sum(gapped) >= _STACKED_LINES else 0


def _with_wall_ends(ys: list[float], down: set[_Rule]) -> list[float]:
    """A group's name may stand above its columns with no line under it. It ends where their walls begin."""
    ys = list(ys)
    for end in sorted({end for rule in down for end in (rule.start, rule.end)}):
        index = bisect(ys, end)
        if 0 < index < len(ys) and min(end - ys[index - 1], ys[index] - end) > 2 * MAX_RULE_THICKNESS:
            ys.insert(index, end)
    return ys


def _corners(xs: list[float], ys: list[float], across: set[_Rule], down: set[_Rule]) -> list[list[tuple[int, int]]]:
    """For each place in the grid, the first row and column of its cell. A cell is a rectangle that no line crosses."""
    floors, walls = defaultdict(list), defaultdict(list)
    for rule in across:
        floors[rule.at].append(rule)
    for rule in down:
        walls[rule.at].append(rule)
    corners = []
    above: dict[tuple[int, int], int] = {}
    for row, (top, bottom) in enumerate(pairwise(ys)):
        middle = (top + bottom) / 2
        closed = {at for at, x in enumerate(xs) for rule in walls[x] if rule.start < middle < rule.end}
        first_rows = {}
        for start, end in pairwise(sorted({0, *closed, len(xs) - 1})):
            has_floor = any(rule.start < xs[end] - 3 and xs[start] + 3 < rule.end for rule in floors[top])
            first_rows[start, end] = row if has_floor else above.get((start, end), row)
        corners.append([(first, start) for (start, end), first in first_rows.items() for _ in range(start, end)])
        above = first_rows
    return corners


def _records(cells: list[list[Span]]) -> list[list[str]]:
    """Some tables rule off only every few rows, or none but the header."""
    if max(map(len, cells)) < _STACKED_LINES:
        return [[text_of(phrases(cell)) for cell in cells]]
    lines = [rows(cell) for cell in cells]
    counts = [len(cell) for cell in lines if cell]
    fullest = max(lines, key=len)
    if len(fullest) < _STACKED_LINES or len(counts) < 2 or not _are_figures(lines, len(fullest)):
        return [[text_of(phrases(cell)) for cell in cells]]
    bounds = [(above[0].y + below[0].y) / 2 for above, below in pairwise(fullest)]
    records = [[""] * len(cells) for _ in fullest]
    for column, cell in enumerate(lines):
        for line in cell:
            record = records[bisect(bounds, line[0].y)]
            record[column] = f"{record[column]} {merged(line).text}".strip()
    return records


def _are_figures(cells: list[list[list[Span]]], height: int) -> bool:
    """Wrapped prose never gives a cell with a figure, and nothing else, on each of its lines."""
    return any(
        len(cell) == height
        and not any(character.isalpha() for line in cell for word in line for character in word.text)
        for cell in cells
    )
