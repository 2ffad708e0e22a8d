from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from common.translation.messages import Message
from tools.builtin.analysis.tables import PARTIAL_MARK, Column, MadeFile, SortedResult, Table, file_result
from tools.builtin.analysis.values import number_of, text_of
from tools.plugin import Aliases, Context, Result, ToolError, tool

MAX_POINTS = {"bar": 50, "line": 1000, "pie": 12}
_NAMES = {"bar": Message("bar"), "line": Message("line"), "pie": Message("pie")}
Kind = Annotated[
    Literal["bar", "line", "pie"],
    Aliases(bar=["column", "bar chart", "柱状图", "条形图"], line=["line chart", "折线图"], pie=["pie chart", "饼图"]),
]


class Chart(SortedResult):
    kind: Kind = Field(description=", ".join(f"{kind}: up to {most} rows" for kind, most in MAX_POINTS.items()))
    title: str = Field(max_length=80, description="In the person's language, with the unit.")
    label_column: Column = Field(min_length=1, description="Names each bar, point or slice.")
    value_columns: list[Column] = Field(min_length=1, max_length=6, description="Numbers to draw. A pie takes one.")
    top: int | None = Field(None, ge=1, le=1000, description="Only the first so many rows, after sorting.")


@tool(
    title="Make a chart",
    use_when="someone asks for a chart, or to see a trend or shares.",
    cannot="add rows up: it draws a point for each row, so use summarise_result first.",
    aliases=("chart", "plot", "graph", "图表", "画图", "趋势图"),
    group="analysis",
    version=1,
    label="reports.make",
    effect="draft",
    shaped=True,
)
def make_chart(arguments: Chart, context: Context) -> Result[MadeFile]:
    """Draws an earlier result as a picture that the person sees."""
    from tools.builtin.analysis.writers import svg

    table, kind = Table.recalled(arguments.result, context), arguments.kind
    table.require(arguments.label_column, *arguments.value_columns)
    table = table.sorted_as(arguments)
    table = replace(table, rows=table.rows[: arguments.top])
    if len(table.rows) > MAX_POINTS[kind]:
        message = Message(
            "A {kind} chart takes {most} rows, and this result has {count:,}.",
            kind=_NAMES[kind],
            most=MAX_POINTS[kind],
            count=len(table.rows),
        )
        raise ToolError.argument(message, "Group it with summarise_result, or draw only the top rows.")
    series = {text_of(column): _numbers(table, column) for column in arguments.value_columns}
    first, *others = series.values()
    if kind == "pie" and (others or not any(first) or min(filter(None, first)) < 0):
        raise ToolError.argument("A pie takes one column, with a total above 0 and no negatives.", "Use a bar chart.")
    labels = [text_of(row.get(arguments.label_column)) or "—" for row in table.rows]
    title = text_of(arguments.title)
    if table.is_partial:
        title += f"\n{PARTIAL_MARK}"
    return file_result(arguments.title, "svg", svg.draw(kind, title, labels, series), [table], context)


def _numbers(table: Table, column: str) -> list[float | None]:
    """What is empty or masked leaves a gap."""
    numbers = [number_of(row.get(column)) for row in table.rows]
    if all(number is None for number in numbers):
        raise ToolError.argument("The column {column} holds no numbers.", column=column)
    if any(abs(number) > 10**18 for number in filter(None, numbers)):
        raise ToolError.argument("The column {column} holds numbers that are too large to draw.", column=column)
    return [None if number is None else float(number) for number in numbers]
