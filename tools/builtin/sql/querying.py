"""Runs a checked query, and keeps no more of its result than the limits allow."""

from contextlib import closing
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any
from zoneinfo import ZoneInfo

from common.translation.messages import Message
from tools.builtin.sql.engines.base import row_too_large
from tools.builtin.sql.guard.rewriting import Checked, checked, unique_names
from tools.builtin.sql.guard.views import Policy
from tools.builtin.sql.limits import MAX_RESULT_BYTES, MAX_ROW_BYTES, MAX_ROWS
from tools.plugin import Link
from tools.plugin.personal import personal_in


@dataclass
class Found:
    rows: list[dict[str, Any]] = field(default_factory=list)
    personal: set[str] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)
    truncated: bool = False


def run(sql: str, policy: Policy, link: Link, zone: ZoneInfo) -> Found:
    query = checked(sql, policy)
    found, rows, size = Found(notes=_notes_on(query)), list[list[Any]](), 0
    with closing(policy.engine(link, zone)) as engine, closing(engine.select(query.sql)) as stream:
        for row in stream:
            values = list(map(_plain, row))
            if (width := len(str(values).encode())) > MAX_ROW_BYTES:
                raise row_too_large()
            size += width + sum(map(len, engine.names))
            if len(rows) == MAX_ROWS or size > MAX_RESULT_BYTES:
                found.truncated = True
                found.notes.append(
                    Message(
                        "The query has more rows than these {count:,}. Filter or aggregate in SQL.", count=len(rows)
                    )
                )
                break
            rows.append(values)
    if not rows:
        return found

    names = unique_names(query.spellings.get(name, name) for name in engine.names)
    found.rows = [dict(zip(names, values, strict=True)) for values in rows]
    columns = [shown for shown, name in zip(names, engine.names, strict=True) if query.lineage.is_personal(name)]
    found.personal = personal_in(found.rows, columns)
    return found


def _plain(value: Any) -> Any:
    match value:
        case None | str() | int() | float():
            return value
        case Decimal():
            return int(value) if value.as_tuple().exponent == 0 and abs(value) < 10**40 else float(value)
        case bytes():
            return f"({len(value):,} bytes)"
    return str(value)


def _notes_on(query: Checked) -> list[str]:
    notes: list[str] = []
    if restricted := [view.name for view in query.views.values() if view.is_restricted]:
        notes.append(
            Message("This covers only the rows of {tables} that your rights allow.", tables=", ".join(restricted))
        )
    if limited := [f"{view.name}.{name}" for view in query.views.values() for name in sorted(view.limited)]:
        notes.append(
            Message("On some rows these are masked or null for this person: {columns}.", columns=", ".join(limited))
        )
    return notes
