"""For a tool that computes on personal values, or knows which of its columns are personal only when it runs."""

from collections.abc import Iterable, Mapping
from typing import Any

from privacy.finding.numbers import entries_in
from privacy.stand_ins import StandIns
from tools.plugin.context import Recalled

__all__ = ["StandIns", "is_personal", "personal_in"]


def personal_in(rows: Iterable[Mapping[str, Any]], columns: Iterable[str]) -> set[str]:
    """What to give as `Result.personal`, so that these columns are masked whatever their type."""
    names = list(columns)
    return {entry for row in rows for name in names for entry in entries_in(row.get(name), name)}


def is_personal(column: str, earlier: Recalled) -> bool:
    return bool(earlier.personal) and not earlier.personal.isdisjoint(personal_in(earlier.rows, [column]))
