"""One tool call as the page shows it: a line in plain words, with tables and a chart behind it."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from chat.rendering.related_tools import RelatedTools, Use
from chat.rendering.values import Pairs, pairs, plain, shown
from common.translation.sentences import label, translated
from tools.catalogue.registry import tool_named, tool_of
from tools.models import Call
from tools.plugin import Tool
from tools.plugin.helpers.tables import columns_of

CHARTED_ROWS, CHARTED_COLUMNS = range(2, 25), 7
_ACCESS_COLUMNS = ("region", "department", "owner")
_NUMBERS = ({int}, {float}, {int, float})


@dataclass(frozen=True)
class Chart:
    title: str
    bars: list[tuple[str, str, str]]  # The label, the value, and the width in percent.


@dataclass(frozen=True)
class Table:
    title: str
    columns: list[tuple[str, bool]]  # Each heading, and whether its column holds numbers.
    rows: list[list[tuple[str, bool]]]
    charts: list[Chart]
    uses: list[Use]  # Tools that take the id in each row.


@dataclass(frozen=True)
class Extent:
    """How much of a result is shown."""

    mark: str
    note: str


@dataclass(frozen=True)
class Action:
    key: str
    title: str
    arguments: Pairs
    call: Call | None  # None while it is being run.
    tables: list[Table]
    facts: Pairs
    summary: str
    uses: list[Use]  # Tools that take the whole result.
    record_id: str
    record_uses: list[Use]
    extent: Extent | None  # None if all of the result is shown.


def action_view(key: str, name: str, arguments: Any, call: Call | None, related: RelatedTools) -> Action:
    tool, result = tool_of(call) if call else tool_named(name), call.envelope if call else {}
    data, counts = result.get("data") or {}, result.get("counts", {})
    lists = {name: rows for name, rows in data.items() if isinstance(rows, list) and rows and isinstance(rows[0], dict)}
    facts = pairs(
        {name: value for name, value in data.items() if name not in lists and value not in (None, "", [])}, tool
    )
    sizes = [(label(name), f"{counts.get(name, {}).get('total', len(rows)):,}") for name, rows in lists.items()]
    summary = " · ".join(f"{name}: {value}" for name, value in (*sizes, *facts))
    tables = [_table(name, rows, tool, related, is_whole=not result["truncated"]) for name, rows in lists.items()]
    given = pairs(call.arguments if call else arguments, tool)
    title, uses = translated(tool.title) if tool else name, related.for_results() if tables else []
    record_id = data.get("id", "")
    record_uses = related.for_records([record_id])
    return Action(key, title, given, call, tables, facts, summary, uses, record_id, record_uses, _extent(result))


def _extent(result: dict[str, Any]) -> Extent | None:
    if not result.get("truncated"):
        return None
    if result.get("partial") == "page":
        note = _("This is one page of a longer list. Downloads, totals and charts fetch all of its pages.")
        return Extent(_("One page"), note)
    if "partial" in result or "counts" not in result:
        return Extent(_("Partial"), _("This covers only a part of the data, and so does whatever is made from it."))
    return Extent(_("Shortened"), _("This is a sample. The downloads hold all of it."))


def _table(name: str, rows: list[Any], tool: Tool | None, related: RelatedTools, *, is_whole: bool) -> Table:
    records = [row if isinstance(row, dict) else {"": row} for row in rows]
    names = columns_of(records)
    if "id" in names:  # On a narrow screen, the first columns should tell the records apart.
        names.sort(key=lambda column: (column != "id", column in _ACCESS_COLUMNS))
    columns = {column: [one.get(column) for one in records] for column in names}
    numeric = {column for column, values in columns.items() if {*map(type, values)} - {type(None)} in _NUMBERS}
    return Table(
        label(name),
        [(label(column), column in numeric) for column in columns],
        [[(shown(column, one.get(column), tool), column in numeric) for column in columns] for one in records],
        _charts(columns, numeric, tool)
        if is_whole and len(rows) in CHARTED_ROWS and len(columns) <= CHARTED_COLUMNS
        else [],
        related.for_records(columns.get("id", [])),
    )


def _charts(columns: dict[str, list[Any]], numeric: set[str], tool: Tool | None) -> list[Chart]:
    """Bar charts, if the table has one column of distinct names and all its other columns are numbers."""
    named = [[shown(column, one, tool) for one in columns[column]] for column in columns if column not in numeric]
    if len(named) != 1 or len(set(named[0])) < len(named[0]):
        return []
    labels, charts = named[0], []
    for column, values in columns.items():
        if column in numeric and None not in values and min(values) >= 0 and (top := max(values)):
            bars = [
                (name, plain(value), f"{100 * value / top:.1f}") for name, value in zip(labels, values, strict=True)
            ]
            charts.append(Chart(label(column), bars))
    return charts
