"""Keeps secrets and personal identifiers out of the audit trail and the logs."""

import logging
import re
from typing import Any

from audit.identifiers import SECRET, replace_identifiers

_SECRET_NAME = re.compile(r"(?:^|[_-])(?:password|passwd|secret|token|api_?key|authorization|credentials?)$", re.I)


class Verbatim(str):
    """A value that is the very point of its record, such as the address that someone signed in from."""


def storable(text: str) -> str:
    """PostgreSQL stores neither NUL nor half of a surrogate pair."""
    return text.replace("\0", "").encode(errors="replace").decode()


def redact_text(text: str) -> str:
    return replace_identifiers(storable(text), _hint)


def redact(value: Any) -> Any:
    match value:
        case Verbatim():
            return storable(value)
        case str():
            return redact_text(value)
        case dict():
            return {
                redact_text(str(name)): f"[{SECRET}]" if _SECRET_NAME.search(str(name)) else redact(item)
                for name, item in value.items()
            }
        case list() | tuple():
            return [redact(item) for item in value]
    return value


def _hint(kind: str, value: str) -> str:
    """Leaves an auditor enough to tell an outside address from an inside one, or two numbers apart."""
    if kind == "EMAIL":
        return f"[EMAIL at {value.partition('@')[2]}]"
    return f"[{kind} ending {value[-4:]}]" if kind in ("PHONE", "CARD") else f"[{kind}]"


class RedactingFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        return redact_text(super().format(record))
