"""The events that a search finds, as a file of any length."""

import json
from collections.abc import Iterator
from datetime import UTC
from typing import Any

from django.db.models import F, QuerySet

from audit.models import Event
from insights.trail.search import Search
from permissions.models import User
from tools.plugin.helpers.tables import as_csv

FORMATS = {"csv": "text/csv", "jsonl": "application/jsonl"}
COLUMNS = ("number", "at", "actor", "action", "target", "details", "payload_digest", "seal")
EVENTS_AT_ONCE = 1000


def export(search: Search, kind: str, *, acting_user: User | None) -> Iterator[bytes]:
    """Records the export, and then streams the events before that record. Each batch is a separate query."""
    own = search.put_on_record("audit.export", format=kind, acting_user=acting_user)
    batches = _batches(search.events().filter(number__lt=own.number))
    return _csv(batches) if kind == "csv" else map(_json_lines, batches)


def _batches(events: QuerySet[Event]) -> Iterator[list[dict[str, Any]]]:
    rows, last = events.order_by("number").annotate(details=F("payload__json")).values(*COLUMNS), 0
    while batch := list(rows.filter(number__gt=last)[:EVENTS_AT_ONCE]):
        yield [{**row, "at": row["at"].astimezone(UTC).isoformat()} for row in batch]
        last = batch[-1]["number"]


def _csv(batches: Iterator[list[dict[str, Any]]]) -> Iterator[bytes]:
    yield (header := as_csv([], COLUMNS))
    for rows in batches:
        yield as_csv(rows, COLUMNS).removeprefix(header)


def _json_lines(rows: list[dict[str, Any]]) -> bytes:
    return "".join(f"{json.dumps(row, ensure_ascii=False)}\n" for row in rows).encode()
