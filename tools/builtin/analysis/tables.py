"""An earlier result as a table, with the warnings that anything made from it must carry."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import BaseModel, Field

from common.translation.messages import Message
from tools.builtin.analysis.values import is_blank, number_of, order_of, text_of
from tools.plugin import Arguments, Context, File, Recalled, Result, ResultReference, ToolError
from tools.plugin.cutting import Cutter
from tools.plugin.helpers.tables import columns_of, file_name
from tools.plugin.inputs import KIND

Row = dict[str, Any]
Column = Annotated[str, Field(max_length=200, json_schema_extra={KIND: "column"})]
COLUMNS_LISTED = 60
PARTIAL_MARK = "Partial data · 数据不完整"
# These tools return passages. A list beside them, such as an outline, is not data to compute on.
_GIVE_PASSAGES = ("read_document", "parse_webpage", "search_knowledge")


class SortedResult(Arguments):
    result: ResultReference = Field(description="The reference of an earlier result.")
    sort_by: Column = Field("", description="A column to order the rows by.")
    descending: bool = Field(False, description="Largest first.")


def recall_data(reference: str, context: Context) -> Recalled:
    """An earlier result to compute on."""
    earlier = context.recall(reference)
    if earlier.tool in _GIVE_PASSAGES:
        way = Message("Read all of its parts, and write the figures that you need into the code of run_python.")
        raise ToolError.argument(
            "{reference} is text to read, and holds no rows to compute on.", way, reference=reference
        )
    return earlier


@dataclass(frozen=True)
class Table:
    rows: list[Row]
    is_partial: bool = False
    chosen: tuple[str, ...] = ()

    @classmethod
    def recalled(cls, reference: str, context: Context) -> Self:
        earlier = recall_data(reference, context)
        if not (rows := earlier.rows):
            raise ToolError.argument("{reference} has no rows.", "Use a result that holds a list.", reference=reference)
        return cls(rows, earlier.is_partial)

    @cached_property
    def columns(self) -> tuple[str, ...]:
        """Those of all rows, since a field may be hidden in some."""
        return self.chosen or tuple(columns_of(self.rows))

    def require(self, *names: str) -> None:
        if missing := [name for name in names if name and name not in self.columns]:
            listed = ", ".join(self.columns[:COLUMNS_LISTED])
            if len(self.columns) > COLUMNS_LISTED:
                listed = Message("{names}, and more", names=listed)
            message = Message("There is no column {name}. The columns are: {names}.", name=missing[0], names=listed)
            raise ToolError.argument(message)

    def only(self, names: Iterable[str]) -> Self:
        """With no names, all columns stay."""
        chosen = tuple(dict.fromkeys(filter(None, names)))
        self.require(*chosen)
        return replace(self, chosen=chosen or self.columns)

    def sorted_as(self, arguments: SortedResult) -> Self:
        """Numbers come first and blanks last, either way."""
        if not (name := arguments.sort_by):
            return self
        self.require(name)
        filled = [row for row in self.rows if not is_blank(row.get(name))]
        filled.sort(key=lambda row: order_of(row[name]), reverse=arguments.descending)
        filled.sort(key=lambda row: number_of(row[name]) is None)
        return replace(self, rows=filled + [row for row in self.rows if is_blank(row.get(name))])


def derived_result(
    data: BaseModel, context: Context, *notes: str, is_page: bool = False, files: tuple[File, ...] = ()
) -> Result[Any]:
    """What is made from a partial result is partial too."""
    partial = dict.fromkeys(earlier.tool for earlier in context.recalled if earlier.is_partial)
    warnings = (
        Message(
            "The result of {tool} was only a page, or stopped at a limit, so counts and totals from it are "
            "incomplete. Say so, or get all of the data first.",
            tool=tool,
        )
        for tool in partial
    )
    fetched = (
        Message(
            "The result of {tool} was one page, so the others were fetched. This covers all {count:,} rows.",
            tool=one.tool,
            count=len(one.rows),
        )
        for one in context.recalled
        if one.is_fetched_anew and not one.is_partial
    )
    return Result(data, next_actions=(*warnings, *fetched, *notes), truncated=is_page or bool(partial), files=files)


class MadeFile(BaseModel):
    file: str
    row_count: int


def file_result(title: str, suffix: str, content: bytes, tables: Iterable[Table], context: Context) -> Result[MadeFile]:
    stem = " ".join(re.sub(r'[\\/:*?"<>|]', " ", text_of(title)).split()).removesuffix(f".{suffix}").strip(". ")
    is_partial = any(earlier.is_partial for earlier in context.recalled)
    file = File(file_name(Cutter(context).start_of(stem, 80) or "report", suffix, is_partial=is_partial), content)
    data = MadeFile(file=file.name, row_count=sum(len(table.rows) for table in tables))
    return derived_result(
        data, context, Message("The person is shown the file, and can download it. Write no link."), files=(file,)
    )
