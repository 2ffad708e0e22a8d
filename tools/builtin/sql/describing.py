"""The semantic layer in words, as one person may see it."""

from typing import Any

from pydantic_core import to_json

from common.translation.messages import Message
from tools.builtin.sql.guard.sources import TABLE, no_such
from tools.builtin.sql.guard.views import View
from tools.plugin.cutting import Cutter

ROOM_BYTES = 10_000  # The gateway would cut a longer description to a sample.
Entry = dict[str, Any]


def describe(views: dict[str, View], table: str, search: str, cutter: Cutter) -> tuple[list[Entry], str]:
    """The tables, and what to do about any that were left out or shortened."""
    if table and table.lower() not in views:
        raise no_such(TABLE, table, (view.name for view in views.values()))
    entries = [_entry(view, views) for view in ([views[table.lower()]] if table else views.values())]
    if words := search.casefold().split():
        scored = [(sum(word in str([*entry.values()]).casefold() for word in words), entry) for entry in entries]
        entries = [entry for score, entry in sorted(scored, key=lambda pair: -pair[0]) if score]
    if len(entries) == 1 or len(to_json(entries)) <= ROOM_BYTES:
        return entries, ""
    brief, size = [], 0
    for entry in entries:
        short = {"table": entry["table"], "about": cutter.start_of(entry["about"], 100)}
        if (size := size + len(to_json(short)) + 1) > ROOM_BYTES:
            break
        brief.append(short)
    return brief, Message(
        "These are {shown} of {total} tables, without columns. Name a table, or search.",
        shown=len(brief),
        total=len(entries),
    )


def _entry(view: View, views: dict[str, View]) -> Entry:
    metrics = [
        f"{name}() = {metric.sql}: {metric.description}" if metric.description else f"{name}() = {metric.sql}"
        for name, metric in view.metrics.items()
    ]
    about = view.table.description
    if view.is_restricted:
        about += " (Only this person's rows.)"
    return {"table": view.name, "about": about, "columns": [_column(view, name, views) for name in view.columns]} | (
        {"metrics": metrics} if metrics else {}
    )


def _column(view: View, name: str, views: dict[str, View]) -> str:
    column = view.columns[name]
    parent, _, key = column.joins.lower().rpartition(".")
    facts = [
        column.description.rstrip("."),
        ", ".join(f"'{value}' = {meaning}" for value, meaning in column.meanings.items()),
        f"joins {column.joins}" if parent in views and key in views[parent].names else "",
        "masked or null on some rows" if name in view.limited else "",
    ]
    return "; ".join(filter(None, [f"{name} ({column.kind})", *facts]))
