from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo

from pydantic import BaseModel, Field

from common.translation.messages import Message
from tools.builtin.analysis.tables import Column, Row, SortedResult, Table, derived_result
from tools.builtin.analysis.values import is_blank, moment_of, number_of, order_of, text_of
from tools.plugin import Aliases, Context, Result, ToolError, tool
from tools.plugin.personal import is_personal, personal_in

Period = Annotated[
    Literal["day", "week", "month", "quarter", "year"],
    Aliases(
        day=["daily", "日", "天", "按天"],
        week=["weekly", "周", "按周"],
        month=["monthly", "月", "按月"],
        quarter=["quarterly", "季度", "按季度"],
        year=["yearly", "年", "按年"],
    ),
]
_PERIODS: dict[str, Callable[[date], str]] = {
    "day": lambda day: f"{day:%Y-%m-%d}",
    "week": lambda day: f"{day - timedelta(day.weekday()):%Y-%m-%d}",
    "month": lambda day: f"{day:%Y-%m}",
    "quarter": lambda day: f"{day.year}-Q{(day.month + 2) // 3}",
    "year": lambda day: str(day.year),
}
_MEASURES: dict[str, Callable[[list[Any]], Any]] = {
    Message("sum"): lambda values: _plain(_total(values)),
    Message("average"): lambda values: _plain(_total(values) / len(values)),
    Message("min"): lambda values: min(values, key=order_of),
    Message("max"): lambda values: max(values, key=order_of),
}


class Grouping(SortedResult):
    group_by: list[Column] = Field([], max_length=4, description="Columns to group by. With none, one total.")
    date_column: Column = Field("", description="Also group by the period that this column's date is in.")
    period: Period = Field("month", description="A week is named by its Monday.")
    sum: list[Column] = Field([], max_length=10, description="Columns to add up, each given as sum_COLUMN.")
    average: list[Column] = Field([], max_length=10, description="Columns to average.")
    min: list[Column] = Field([], max_length=10, description="Columns to give the least of.")
    max: list[Column] = Field([], max_length=10, description="Columns to give the greatest of.")
    sort_by: Column = Field("", description="A column of the summary, such as count or sum_amount.")


class Summary(BaseModel):
    rows: list[Row]
    source_rows: int


@tool(
    title="Summarise a result",
    use_when="you need counts, totals or averages of a result. Never add rows up yourself.",
    not_for="filters, ratios or joins: use run_python.",
    cannot="total a document or an attached file.",
    aliases=("total", "group by", "count by", "汇总", "合计", "分组统计"),
    group="analysis",
    version=1,
    label="results.read",
    effect="read",
    shaped=True,
)
def summarise_result(arguments: Grouping, context: Context) -> Result[Summary]:
    """Groups the rows of all pages of an earlier result, and gives each group's count and exact figures."""
    table = Table.recalled(arguments.result, context)
    measures = [(kind, column) for kind in _MEASURES for column in dict.fromkeys(getattr(arguments, kind))]
    table.require(*arguments.group_by, arguments.date_column, *(column for _, column in measures))
    names = [arguments.period, *arguments.group_by] if arguments.date_column else arguments.group_by
    names = _distinct([*names, "count", *(f"{kind}_{column}" for kind, column in measures)])

    groups = _grouped(table, arguments, context.zone)
    lines = {key: [*key, len(rows)] for key, rows in groups.items()}
    notes = {}
    for kind, column in measures:
        used, is_usable = 0, _usable(table, kind, column, context.zone)
        for key, rows in groups.items():
            values = [row[column] for row in rows if is_usable(row.get(column))]
            lines[key].append(_MEASURES[kind](values) if values else None)
            used += len(values)
        if not used:
            raise ToolError.argument(
                "The column {column} holds nothing to take the {kind} of.", column=column, kind=Message(kind)
            )
        if left_out := len(table.rows) - used:
            notes[column] = Message(
                "{count:,} rows have no usable {column}. They are counted, but not in its figures.",
                count=left_out,
                column=column,
            )

    in_order = sorted(lines, key=lambda key: [(part is None, order_of(part)) for part in key])
    summary = Table([dict(zip(names, lines[key], strict=True)) for key in in_order]).sorted_as(arguments)
    result = derived_result(Summary(rows=summary.rows, source_rows=len(table.rows)), context, *notes.values())
    # A sum, least or period of a personal column is personal too. The count comes from no column.
    sources = [arguments.date_column] if arguments.date_column else []
    sources += [*arguments.group_by, "", *(column for _, column in measures)]
    personal = [name for name, source in zip(names, sources, strict=True) if is_personal(source, context.recalled[-1])]
    return replace(result, personal=personal_in(summary.rows, personal))


def _grouped(table: Table, arguments: Grouping, zone: ZoneInfo) -> dict[tuple[Any, ...], list[Row]]:
    groups = defaultdict(list)
    for row in table.rows:
        key = [text_of(one) if isinstance(one, list | dict) else one for one in map(row.get, arguments.group_by)]
        if column := arguments.date_column:
            moment = moment_of(row.get(column), zone)
            if not moment and not is_blank(row.get(column)):
                raise ToolError.argument(
                    "The column {column} holds values that are not dates such as 2030-01-31.", column=column
                )
            key.insert(0, _PERIODS[arguments.period](moment) if moment else None)
        groups[tuple(key)].append(row)
    return groups


def _usable(table: Table, kind: str, column: str, zone: ZoneInfo) -> Callable[[Any], bool]:
    """Which values count. Among numbers or dates, a text such as N/A is neither the least nor the greatest."""
    values = [row.get(column) for row in table.rows]
    if kind in ("sum", "average") or any(number_of(value) is not None for value in values):
        return lambda value: number_of(value) is not None
    if any(moment_of(value, zone) for value in values):
        return lambda value: moment_of(value, zone) is not None
    return lambda value: not is_blank(value)


def _total(values: list[Any]) -> Decimal:
    return sum(filter(None, map(number_of, values)), Decimal())


def _plain(number: Decimal) -> int | float:
    return int(number) if number == number.to_integral_value() else float(number)


def _distinct(names: list[str]) -> list[str]:
    """Adds underscores to a repeated name, since the result may have its own column called count."""
    return [name + "_" * names[:place].count(name) for place, name in enumerate(names)]
