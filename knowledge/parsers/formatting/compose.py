"""The Markdown that every format writes: tables, list items and links."""

from collections.abc import Iterable, Sequence

from common.translation.messages import join
from knowledge.parsers.blocks import Block, Unreadable
from knowledge.parsers.formatting.strings import one_line
from knowledge.parsers.limits import MAX_CELLS
from knowledge.parsers.tables.merges import Merge, resolved


def check_cell_count(cells: int) -> None:
    if cells > MAX_CELLS:
        raise Unreadable("The file is too large: its tables span more than {count:,} cells.", count=MAX_CELLS)


def table(rows: Sequence[Sequence[str]], page: int | None = None) -> list[Block]:
    """A pipe table without empty rows and columns; plain text if only one row is left, nothing if none is."""
    rows = [row for row in rows if any(map(str.strip, row))]
    if not rows:
        return []
    if len(rows) == 1:
        return [Block("text", row_text(rows[0]), page=page)]
    columns = sorted({index for row in rows for index, cell in enumerate(row) if cell.strip()})
    check_cell_count(len(rows) * len(columns))
    lines = [_table_line(row[index] if index < len(row) else "" for index in columns) for row in rows]
    lines.insert(1, _table_line("---" for _ in columns))
    return [Block("table", "\n".join(lines), page=page)]


def merged_table(
    rows: Sequence[Sequence[str]], merges: Iterable[Merge], *, header_rows: int = 0, page: int | None = None
) -> list[Block]:
    """A table with merged cells or a header of several rows. Titles in its first rows come before it, as text."""
    check_cell_count(len(rows) * max(map(len, rows), default=0))
    merges = list(merges)
    width = max(map(len, rows), default=0)
    spanning = {merge.top for merge in merges if merge.left == 0 and merge.right >= width - 1 > 0}
    start = next((index for index in range(len(rows)) if index not in spanning), len(rows))
    titles = [Block("text", text, page=page) for row in rows[:start] if (text := row_text(row))]
    below = [merge._replace(top=merge.top - start, bottom=merge.bottom - start) for merge in merges]
    return titles + table(resolved(rows[start:], below, header_rows - start), page)


def _table_line(cells: Iterable[str]) -> str:
    return "| " + " | ".join(one_line(cell).replace("|", "\\|") for cell in cells) + " |"


def row_text(cells: Iterable[str]) -> str:
    return " ".join(filter(None, map(one_line, cells)))


def cell_text(blocks: Iterable[Block]) -> str:
    """Blocks on one line, for a table cell. A table among them becomes `a, b; c, d`."""
    return row_text(_flat_table(block.text) if block.kind == "table" else block.text for block in blocks)


def _flat_table(markdown: str) -> str:
    header, _rule, *lines = markdown.split("\n")
    rows = (", ".join(filter(None, line[2:-2].split(" | "))) for line in (header, *lines))
    return "; ".join(rows).replace("\\|", "|")


def list_item(marker: str, text: str, depth: int = 0) -> str:
    indent = "    " * depth
    return f"{indent}{marker} " + text.replace("\n", "\n" + indent + " " * (len(marker) + 1))


def link(text: str, url: str) -> str:
    """Only an address that works outside the file is kept."""
    label = text.strip()
    if not label or "\n" in label or not url.startswith(("http://", "https://", "mailto:")):
        return text
    if url.rstrip("/") in (label.rstrip("/"), f"mailto:{label}"):
        return text
    url = url.replace(" ", "%20").replace("(", "%28").replace(")", "%29")
    return text.replace(label, f"[{label}]({url})", 1)


def sentences(parts: Iterable[str]) -> str:
    """One warning of several, each said once."""
    return join(" ", dict.fromkeys(parts))


def top_heading(blocks: Sequence[Block]) -> str:
    """The first heading, if it is of the top level and near the start."""
    first = next((block for block in blocks[:5] if block.kind == "heading"), None)
    return first.text if first and first.level == 1 else ""
