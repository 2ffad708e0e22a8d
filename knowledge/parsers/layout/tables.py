"""Writes the tables of one document, so that one that runs over several pages makes sense on each."""

from dataclasses import dataclass

from knowledge.parsers.blocks import Block
from knowledge.parsers.formatting import compose
from knowledge.parsers.tables.merges import MAX_HEADER_ROWS, Merge, Rows, resolved


@dataclass
class Table:
    rows: Rows
    merges: list[Merge]

    def part(self, start: int, stop: int) -> "Table":
        merges = [merge for merge in self.merges if start <= merge.top < stop]
        return Table(self.rows[start:stop], [_moved(merge, -start) for merge in merges])

    def __add__(self, below: "Table") -> "Table":
        merges = [merge._replace(bottom=min(merge.bottom, len(self.rows) - 1)) for merge in self.merges]
        return Table(self.rows + below.rows, merges + [_moved(merge, len(self.rows)) for merge in below.merges])

    def header(self) -> range:
        """The rows that name the columns. Titles may stand above them."""
        width = len(self.rows[0])
        titles = {merge.top for merge in self.merges if merge.right - merge.left == width - 1}
        start = next((index for index in range(len(self.rows)) if index not in titles), 0)
        top = self.part(start, start + MAX_HEADER_ROWS + 1)
        return range(start, start + 1 + len(top.rows) - len(resolved(top.rows, top.merges)))

    def merge_down(self, row: int, column: int) -> Merge | None:
        found = (one for one in self.merges if one.left == column and one.top <= row <= one.bottom > one.top)
        return next(found, None)


def _moved(merge: Merge, rows: int) -> Merge:
    return merge._replace(top=merge.top + rows, bottom=merge.bottom + rows)


def blocks(table: Table, page: int) -> list[Block]:
    return compose.merged_table(table.rows, table.merges, page=page)


def continued(table: Table, previous: Table) -> Table:
    """The table with the header of the one that ended the page before, and the merged cells that the page's end cut."""
    if len(table.rows[0]) != len(previous.rows[0]):
        return table
    place = previous.header()
    header = previous.part(place.start, place.stop)
    repeated = next((at for at in range(place.start + 1) if table.rows[at : at + len(place)] == header.rows), None)
    if repeated is None and _has_own_header(table):
        return table
    if repeated is None:
        # Some programs repeat only the header's first row.
        table = header + table.part(int(table.rows[0] == header.rows[0]), len(table.rows))
    first = (repeated or 0) + len(place)
    if first < len(table.rows) and len(previous.rows) > place.stop:
        _carry(table, first, previous, place.stop)
    return table


def _has_own_header(table: Table) -> bool:
    return table.header().start == 0 and len(table.header()) > 1


def _carry(table: Table, first: int, previous: Table, previous_first: int) -> None:
    last = len(previous.rows) - 1
    groups_rows = any(merge.left == 0 and previous_first <= merge.top < merge.bottom for merge in previous.merges)
    for column, cell in enumerate(table.rows[first]):
        above, below = previous.merge_down(last, column), table.merge_down(first, column)
        if not cell and (above or below or (column == 0 and groups_rows)):
            table.rows[first][column] = previous.rows[above.top if above else last][column]
