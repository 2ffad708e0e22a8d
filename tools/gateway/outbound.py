"""Read content cannot send data out: which reads need a card, and which values on a card came from outside."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

from common.text import texts_in
from permissions.grants import ConnectionGrant
from tools.models import Call
from tools.plugin import Tool
from tools.plugin.declarations import ALL_ARGUMENTS
from tools.plugin.inputs import KIND

_URL = re.compile(r"https?://[^\s<>\"'`\[\]，。；、）]+")
_MAIL = re.compile(r"(?<![\w.%+-])[A-Za-z0-9_.%+-]{1,64}@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+", re.A)
_DAY = re.compile(r"\b\d\d? (?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6} 20\d\d\b")
# An amount, a phone or an account, but not a part of a date or an id.
_FIGURE = re.compile(r"(?<![\w.:/-])(?:[A-Z]{2})?\d(?:[ ,]?\d){2,40}(?![\w:/年-])", re.A)


@dataclass(frozen=True)
class Provenance:
    """Who said what in a conversation so far."""

    said: list[Any]  # The person's own messages, and what they put into forms.
    calls: list[Call]
    outside: Sequence[Any] = ()  # What a webhook sent.
    replaced: Sequence[Call] = ()  # The writes of the turns that this one is a retry of.
    was_restored: bool = False  # It began before a restore, so a write made after the backup may be forgotten.

    @property
    def has_outside_content(self) -> bool:
        return bool(self.outside) or any(call.is_outside for call in self.calls)


def needs_card(tool: Tool, arguments: dict[str, Any], provenance: Provenance) -> bool:
    declared = tool.schema["properties"]
    if declared.get(tool.sends_out, {}).get(KIND) == "url":
        return arguments.get(tool.sends_out) not in given_urls(provenance)
    leaving = [value for name, value in arguments.items() if tool.sends_out in (name, ALL_ARGUMENTS)]
    own = ConnectionGrant(tool.connection)  # Sending a system its own data back gives nothing away.
    if not any(call.is_private and own not in call.grants for call in provenance.calls):
        return False
    known = [provenance.said, [_content(call) for call in provenance.calls if own in call.grants]]
    text = " ".join(texts_in(known)).casefold()
    return not all(value.casefold() in text for value in texts_in(leaving, with_keys=True))


def given_urls(provenance: Provenance) -> set[str]:
    """The web addresses that came from the person or a system, and in which the model cannot have hidden data."""
    given, written = _urls(provenance.said), ""
    for call in provenance.calls:
        # What a write put into a system can be read back, and a system may tidy it on the way.
        shaped = [call.arguments, _content(call) if call.is_shaped else None]
        written += unquote(" ".join(texts_in(shaped))).casefold() + " "
        for url in () if call.is_shaped else _urls(_content(call)):
            if unquote(url.partition("://")[2]).casefold().rstrip("/.,;:!?)") not in written:
                given.add(url)
    return given


def only_from_outside(
    written: Any, shown: Any, provenance: Provenance, own_values: Sequence[str], own_address: str
) -> list[str]:
    """The addresses and figures among a card's values for which a mail, page or file is the only source.

    `written` is what the proposer gave. A tool's `own_values` vouch only for the rest of what is `shown`.
    """
    outside = set(_notable(provenance.outside)).union(*(_read_by(one) for one in provenance.calls if one.is_outside))
    if not outside:
        return []
    trusted = (_content(one) for one in provenance.calls if not (one.is_outside or one.is_shaped))
    inside = _notable([provenance.said, own_address, *trusted]).keys() | (
        _notable(own_values).keys() - _notable([written])
    )
    values = _notable([written, shown])
    return [spelling for key, spelling in values.items() if key in outside and key not in inside][:20]


def _read_by(call: Call) -> set[str]:
    """The addresses and figures in a result, without those that a draft only repeats from its arguments."""
    return _notable(_content(call)).keys() - _notable([call.arguments] if call.effect == "draft" else [])


def mail_addresses_in(value: Any) -> list[str]:
    return [address for text in texts_in(value) for address in _MAIL.findall(text)]


def _notable(values: Iterable[Any]) -> dict[str, str]:
    texts = [_DAY.sub(" ", text) for text in texts_in(list(values))]
    found = (one.rstrip(".,;:!?)") for text in texts for kind in (_URL, _MAIL, _FIGURE) for one in kind.findall(text))
    return {re.sub("[ ,]", "", one).casefold(): one for one in found}


def _content(call: Call) -> list[Any]:
    return [call.envelope.get("data"), call.envelope.get("evidence")]


def _urls(value: Any) -> set[str]:
    found = (url for text in texts_in(value) for url in _URL.findall(text))
    return {spelling for url in found for spelling in (url, url.rstrip(".,;:!?"), url.rstrip(".,;:!?)"))}
