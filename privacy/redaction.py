"""Keeps secrets and personal identifiers out of the audit trail and the logs."""

from collections.abc import Sequence
from typing import Any

from privacy.identifiers import identifiers_in, map_fields, names_a_secret, replaced
from privacy.masking import Finder, Masks
from privacy.names import Names, key_of
from privacy.patterns import PERSON, SECRET


class Verbatim(str):
    """A value that is the very point of its record, such as the address that someone signed in from."""


class WithoutNames(Masks):
    """Takes out known names and personal values. Patterns are left to `redact`, and usernames say who was involved."""

    def __init__(self, finders: Sequence[Finder]) -> None:
        super().__init__("", finders)

    def placeholder(self, kind: str, value: str) -> str:
        is_username = any(key_of(value) in one.handles for one in self.finders if isinstance(one, Names))
        return f"[{PERSON}]" if kind == PERSON and not is_username else value


def storable(text: str) -> str:
    """PostgreSQL stores neither NUL nor half of a surrogate pair."""
    cleaned = text.replace("\0", "").encode(errors="replace").decode()
    return text if cleaned == text else cleaned  # A message that needs no cleaning stays one.


def redact_text(text: str, field: str = "") -> str:
    text = storable(text)
    return replaced(text, identifiers_in(text, field), _hint)


def redact(value: Any, field: str = "") -> Any:
    match value:
        case Verbatim():
            return storable(value)
        case dict():
            return {
                redact_text(str(name)): f"[{SECRET}]" if names_a_secret(str(name)) else redact(item, str(name))
                for name, item in value.items()
            }
        case list() | tuple():
            return [redact(item, field) for item in value]
    return map_fields(value, redact_text, field)


def _hint(kind: str, value: str) -> str:
    """Leaves an auditor enough to tell an outside address from an inside one, or two numbers apart."""
    if kind == "EMAIL":
        return f"[EMAIL at {value.partition('@')[2]}]"
    return f"[{kind} ending {value[-4:]}]" if kind in ("PHONE", "CARD") else f"[{kind}]"
