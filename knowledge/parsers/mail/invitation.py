"""A meeting invitation, which mail programs show above the text."""

from datetime import datetime, timedelta
from typing import Any

from icalendar import Calendar

from knowledge.parsers.blocks import Block, Parsed
from knowledge.parsers.formatting.strings import decode
from knowledge.parsers.texts.plain import paragraphs

_FIELDS = {"DTSTART": "Starts", "DTEND": "Ends", "RRULE": "Repeats", "LOCATION": "Place", "STATUS": "Status"}


def read(data: bytes) -> Parsed:
    blocks = []
    for event in Calendar.from_ical(decode(data)).walk("VEVENT"):
        lines = [f"{label}: {_written(name, event[name])}" for name, label in _FIELDS.items() if name in event]
        blocks += [Block("heading", str(event.get("SUMMARY", "")), 1), Block("text", "\n".join(lines))]
        blocks += paragraphs(str(event.get("DESCRIPTION", "")))
    return Parsed("", blocks)


def _written(name: str, value: Any) -> str:
    if name == "RRULE":
        return str(value.to_ical().decode())
    if name not in ("DTSTART", "DTEND"):
        return str(value)
    if isinstance(value.dt, datetime):
        return f"{value.dt:%Y-%m-%d %H:%M} {value.params.get('TZID') or value.dt.tzname() or ''}".strip()
    # An all-day event's end is stored as the day after its last.
    return str(value.dt - timedelta(days=1) if name == "DTEND" else value.dt)
