from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from pydantic import BaseModel, Field
from pydantic_core import to_json

from common.translation.messages import Message
from tools.builtin.analysis.tables import Column, Row, SortedResult, Table, derived_result
from tools.builtin.analysis.values import text_of
from tools.plugin import Context, Result, ToolError, tool
from tools.plugin.outputs import Wording
from tools.plugin.personal import is_personal

PAGE_BYTES = 11_000  # With its counts, a page stays under the size at which the gateway cuts.
# How far a page may end early so as not to cut a private value. If it must cut one, the whole page is masked.
LONGEST_STEP_BACK = 500


class Paging(SortedResult):
    columns: list[Column] = Field([], max_length=50, description="Only these. Fewer columns fit more rows.")
    start_row: int = Field(1, ge=1, le=10**9, description="The first row to give.")
    limit: int = Field(100, ge=1, le=500, description="The most rows to give.")
    text_field: Column = Field("", description="Read this long text instead: a field, or a column of start_row.")
    start_character: int = Field(1, ge=1, le=10**9, description="Where to start in that text.")


class Page(BaseModel):
    rows: list[Row] | None = None
    text: str | None = None
    showing: Wording


@tool(
    title="Read more of a result",
    worded=("showing",),
    use_when="a result was cut to a sample, or you need its top rows by some column.",
    not_for="counts and totals: use summarise_result.",
    cannot="filter rows.",
    aliases=("next page", "show more rows", "top rows", "下一页", "查看更多", "排序"),
    group="analysis",
    version=1,
    label="results.read",
    effect="read",
    shaped=True,
)
def read_result(arguments: Paging, context: Context) -> Result[Page]:
    """Gives one page of an earlier result's rows or long text."""
    # The top rows are those of the whole list. Unsorted, the rows are numbered as the first tool gave them.
    earlier = context.recall(arguments.result, all_pages=bool(arguments.sort_by))
    table, texts = Table(earlier.rows).sorted_as(arguments), dict(_texts_in(earlier.data))
    longest = max(texts, key=lambda name: len(texts[name]), default="")
    # A long mail with a short list of recipients is read for its text.
    is_mostly_text = len(to_json(texts.get(longest, ""))) > PAGE_BYTES > len(to_json(table.rows[:1000]))
    wants_rows = arguments.columns or arguments.sort_by or arguments.start_row > 1
    name = arguments.text_field or (longest if not table.rows or (is_mostly_text and not wants_rows) else "")
    if name in texts:
        return _page_of_text(texts[name], name, arguments.start_character, context)
    if name and name not in table.columns:
        fields = ", ".join([*texts, *table.columns])
        raise ToolError.argument("There is no text field {name}. The fields are: {fields}.", name=name, fields=fields)
    if arguments.start_row > len(table.rows):
        raise ToolError.argument("The result has {count:,} rows.", count=len(table.rows))
    if name:
        cell = text_of(table.rows[arguments.start_row - 1].get(name))
        page = _page_of_text(cell, name, arguments.start_character, context)
        # Otherwise a short personal number, such as an age, is masked only under its own field's name.
        return replace(page, personal={*page.personal, cell}) if is_personal(name, earlier) else page
    return _page_of_rows(table.only(arguments.columns), arguments, context)


def _texts_in(data: dict[str, Any], path: str = "") -> Iterator[tuple[str, str]]:
    for key, value in data.items():
        if isinstance(value, dict):
            yield from _texts_in(value, f"{path}{key}.")
        elif isinstance(value, str) and value:
            yield f"{path}{key}", value


def _cut_to_bytes(text: str, bytes_left: int) -> str:
    text = text[:bytes_left]
    while text and (size := len(to_json(text))) > bytes_left:
        text = text[: len(text) * bytes_left // size]
    return text


def _page_of_text(text: str, name: str, start: int, context: Context) -> Result[Page]:
    if start > len(text):
        raise ToolError.argument("The text has {count:,} characters.", count=len(text))
    masks, inside_a_value = context.masks(), False

    def edge_near(place: int) -> int:
        nonlocal inside_a_value
        if place - (cut := masks.cut_before(text, place)) <= LONGEST_STEP_BACK:
            return cut
        inside_a_value = True
        return place

    start = edge_near(start - 1) + 1
    last = edge_near(start - 1 + len(_cut_to_bytes(text[start - 1 : start - 1 + PAGE_BYTES], PAGE_BYTES)))
    shown = text[start - 1 : last]
    page = Page(
        text=shown,
        showing=Message(
            "{name}, characters {first:,} to {last:,} of {total:,}",
            name=name[: masks.cut_before(name, 200)],
            first=start,
            last=last,
            total=len(text),
        ),
    )
    more = []
    if last < len(text):
        more.append(Message("There is more. Ask again with start_character {number}.", number=last + 1))
    result = derived_result(page, context, *more, is_page=len(shown) < len(text))
    return replace(result, personal=frozenset([shown])) if inside_a_value else result


def _page_of_rows(table: Table, arguments: Paging, context: Context) -> Result[Page]:
    start, total, bytes_left = arguments.start_row, len(table.rows), PAGE_BYTES
    rows: list[Row] = []
    notes = []
    for whole in table.rows[start - 1 : start - 1 + arguments.limit]:
        row = {name: whole[name] for name in table.columns if name in whole}
        if (bytes_left := bytes_left - len(to_json(row)) - 1) < 0:
            if not rows:
                rows.append(_shortened(row, context))
                notes.append(Message("This row's long values were cut. Name one as text_field to read all of it."))
            break
        rows.append(row)
    if (last := start - 1 + len(rows)) < total:
        notes.append(Message("There are more. Ask again with start_row {number}.", number=last + 1))
    page = Page(
        rows=rows,
        showing=Message("rows {first:,} to {last:,} of {total:,}", first=start, last=last, total=total),
    )
    return derived_result(page, context, *notes, is_page=bool(notes) or start > 1)


def _shortened(row: Row, context: Context) -> Row:
    share = (PAGE_BYTES - len(to_json(dict.fromkeys(row, "…")))) // len(row)
    if share < 20:
        raise ToolError.argument("One row is larger than a page.", "Choose fewer columns.")
    masks = context.masks()

    def start_of(text: str) -> str:
        return text[: masks.cut_before(text, len(_cut_to_bytes(text, share)))] + "…"

    return {name: value if len(to_json(value)) <= share else start_of(text_of(value)) for name, value in row.items()}
