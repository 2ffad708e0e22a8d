"""Reads a JSON value as the number, date or text that it stands for."""

import re
from datetime import date, datetime
from decimal import Decimal
from typing import Any
from zoneinfo import ZoneInfo

from pydantic_core import to_json

_NUMBER = re.compile(r"-?[0-9]{1,30}(?:\.[0-9]{1,30})?")
_MOMENT = re.compile(r"[12]\d{3}-\d\d-\d\d(?P<time>[T ]\d\d:\d\d[\d:.]*(?:Z|[+-][\d:]+)?)?")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def is_blank(value: Any) -> bool:
    """Missing, empty, or masked by a field policy."""
    return value is None or (isinstance(value, str) and (not value.strip() or value.startswith("****")))


def number_of(value: Any) -> Decimal | None:
    """Exact as written, so that 0.1 and 0.2 make 0.3."""
    is_number = type(value) in (int, float) or (isinstance(value, str) and _NUMBER.fullmatch(value))
    return Decimal(str(value)) if is_number else None


def moment_of(value: Any, zone: ZoneInfo) -> date | None:
    """A date, or a time as the person's own clock shows it."""
    if not (isinstance(value, str) and (match := _MOMENT.fullmatch(value))):
        return None
    try:
        moment = datetime.fromisoformat(value)
    except ValueError:
        return None
    if not match["time"]:
        return moment.date()
    return moment.astimezone(zone).replace(tzinfo=None) if moment.tzinfo else moment


def text_of(value: Any) -> str:
    """Without the control characters that no XML file can hold."""
    text = "" if value is None else value if isinstance(value, str) else to_json(value).decode()
    return _NOT_IN_XML.sub(" ", text)


def width_of(text: str) -> int:
    """In Latin letters. A Chinese character takes the room of two."""
    return len(text) + sum(character >= "\u2e80" for character in text)


def order_of(value: Any) -> tuple[bool, Decimal | str]:
    """Numbers by size, and then the rest as text."""
    number = number_of(value)
    return (True, text_of(value)) if number is None else (False, number)
