"""Keeps secrets and personal identifiers out of the audit trail and the logs."""

from collections.abc import Sequence
from typing import Any

from common.text import storable
from common.translation.messages import rewritten
from privacy.finding.identifiers import identifiers_in, map_fields, names_a_secret, replace_spans
from privacy.finding.names import Names, key_of
from privacy.finding.patterns import PERSON, SECRET
from privacy.masking import Finder, Masker
from privacy.placeholders import REMOVED


class Verbatim(str):
    """A value that `redact` keeps because the record is about it, such as the address that someone signed in from."""


class NameRedactor(Masker):
    """Takes out known names and personal values. It leaves patterns to `redact`, and keeps usernames."""

    def __init__(self, finders: Sequence[Finder]) -> None:
        super().__init__("", finders)

    def placeholder(self, kind: str, value: str) -> str:
        is_username = any(key_of(value) in one.handles for one in self.finders if isinstance(one, Names))
        return f"[{PERSON}]" if kind == PERSON and not is_username else value


def without_secrets(value: Any) -> Any:
    """For what a system answered, before a person is shown it. Personal identifiers stay."""

    def in_text(text: str, field: str) -> str:
        secrets = (span for span in identifiers_in(text, field) if span.kind == SECRET)
        return replace_spans(text, secrets, lambda *_: REMOVED)

    return map_fields(value, lambda text, field: rewritten(text, lambda one: in_text(one, field)))


def redact_text(text: str, field: str = "") -> str:
    text = storable(text)
    return replace_spans(text, identifiers_in(text, field), _hint)


def redact(value: Any, field: str = "") -> Any:
    match value:
        case Verbatim():
            return storable(value)
        case dict():
            return {
                redact_text(str(name)): REMOVED if names_a_secret(str(name)) else redact(item, str(name))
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
