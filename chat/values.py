"""JSON values as people read them."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from tools.plugin.tables import columns_of

Pairs = list[tuple[str, str]]
_MOMENT = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:00(?:Z|[+-]\d\d:\d\d)")


@dataclass(frozen=True)
class Table:
    columns: list[str]
    rows: list[list[str]]


def table(rows: list[Any]) -> Table:
    records = [row if isinstance(row, dict) else {"": row} for row in rows]
    names = columns_of(records)
    return Table([label(name) for name in names], [[plain(one.get(name)) for name in names] for one in records])


def pairs(values: Any) -> Pairs:
    return [(label(name), plain(value)) for name, value in values.items()] if isinstance(values, dict) else []


def label(name: str) -> str:
    words = re.sub(r"\b(?:id|url|sql)\b", lambda word: word[0].upper(), name.replace("_", " "))
    return words[:1].upper() + words[1:]


def plain(value: Any) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "Yes" if value else "No"
        case float():
            return f"{value:,.2f}" if value == round(value, 2) else f"{value:,}"
        case list():
            return ("\n" if any(isinstance(item, dict) for item in value) else ", ").join(map(plain, value))
        case dict():
            return "; ".join(f"{name}: {text}" for name, text in pairs(value))
        case str() if _MOMENT.fullmatch(value):
            with suppress(ValueError):
                return f"{datetime.fromisoformat(value):%a %Y-%m-%d %H:%M %Z}"
    return str(value)
