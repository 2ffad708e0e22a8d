"""Personal numbers and truth values. Unlike a name, 42 is personal in one field and a plain count in the next."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Any

from ahocorasick_rs import AhoCorasick
from pydantic_core import to_json

from privacy.finding.identifiers import LONGEST_FIELD_NAME, Span
from privacy.finding.patterns import PERSON

Figure = int | float  # A bool is an int.
FEWEST_DIGITS = 3  # A shorter number turns up by chance in most texts.
LONGEST_AMOUNT = 9
_SEPARATOR = "\x1f"
_FIGURE = re.compile(r"true|false|-?[0-9]+(?:\.[0-9]+)?(?:e[+-]?[0-9]{1,3})?")
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,30})(?:\.[0-9]{1,30})?")
# Not a part of a date, a time, a code or a citation mark.
_IN_PROSE = re.compile(
    r"(?=[-0-9tf])(?<![0-9A-Za-z_])(?<![0-9][.:/-])(?<![A-Za-z]-)(?!(?<=\[)[0-9]{1,2}\])"
    r"(?:-?(?:[1-9][0-9]{0,2}(?:,[0-9]{3}){1,10}|0|[1-9][0-9]{0,30})(?:\.[0-9]{1,30})?|true|false)"
    r"(?![0-9A-Za-z_]|[.:/-][0-9])",
    re.I | re.A,
)
_FIELD_BEFORE = re.compile(r"""(\w+)["']? ?[:=] ?\[?\Z""")


def spelled(figure: Figure) -> str:
    return to_json(figure).decode()


def entry_for(value: str | Figure, field: str) -> str:
    """How a list of personal values holds it: a text as it is, and a number with the name of its field."""
    return value if isinstance(value, str) else f"{field}{_SEPARATOR}{spelled(value)}"


def is_in_a_field(entry: str) -> bool:
    return _SEPARATOR in entry and bool(_FIGURE.fullmatch(entry.rpartition(_SEPARATOR)[2]))


def _without_field(entry: str) -> str:
    return entry.rpartition(_SEPARATOR)[2] if is_in_a_field(entry) else entry


def _key_of(written: str) -> str:
    """The same for 8500, 8500.0 and 8,500.00."""
    plain = written.replace(",", "").lower()
    if plain[-1:].isdigit() and "e" in plain:
        plain = format(Decimal(plain), "f")
    return plain.rstrip("0").removesuffix(".") if "." in plain else plain


def is_long(written: str) -> bool:
    return sum(map(str.isdigit, _key_of(written))) >= FEWEST_DIGITS


class Figures:
    """Personal numbers. A long one is found anywhere, and a short one only in its field or in `restored` text."""

    def __init__(self, entries: Iterable[str]) -> None:
        self.in_fields: set[tuple[str, str]] = set()
        self.in_texts: set[str] = set()
        for entry in entries:
            if is_in_a_field(entry):
                field, _, written = entry.rpartition(_SEPARATOR)
                self.in_fields.add((field, _key_of(written)))
            elif _NUMBER.fullmatch(entry):
                self.in_texts.add(_key_of(entry))
        self.all = self.in_texts.union(key for _, key in self.in_fields)
        self.long = set(filter(is_long, self.all))
        # Nearly every conversation knows a phone or card number, and `Names` finds those without another pass.
        self.in_prose = self.long - {key for key in self.in_texts if len(key) > LONGEST_AMOUNT and key.isdigit()}

    def declares(self, figure: Figure, field: str) -> bool:
        """Whether it was marked personal, and does not merely equal one that was."""
        key = _key_of(spelled(figure))
        return (field, key) in self.in_fields or (key in self.in_texts and key in self.long)

    def holds(self, figure: Figure, field: str, *, restored: bool = False) -> bool:
        key = _key_of(spelled(figure))
        # Every `true` of a result would be too many, and a model writes a truth value in words.
        anywhere = self.all if restored and not isinstance(figure, bool) else self.long
        return key in anywhere or (field, key) in self.in_fields

    def spans(self, text: str, *, restored: bool = False) -> Iterator[Span]:
        sought = self.all if restored else self.in_prose
        for match in _IN_PROSE.finditer(text) if sought or self.in_fields else ():
            if (key := _key_of(match[0])) in sought or (key in self.all and self._follows_its_field(key, match)):
                yield Span(*match.span(), PERSON)

    def _follows_its_field(self, key: str, match: re.Match[str]) -> bool:
        """Whether the name of its field stands before it, as in a printed row."""
        named = _FIELD_BEFORE.search(match.string, max(match.start() - LONGEST_FIELD_NAME, 0), match.start())
        return named is not None and (named[1], key) in self.in_fields


def entries_in(value: Any, field: str = "") -> Iterator[str]:
    """The personal values that hide all of a JSON value. A key is one too, unless it looks like a field's name."""
    match value:
        case str() | int() | float():
            yield entry_for(value, field)
        case list() | tuple():
            for item in value:
                yield from entries_in(item, field)
        case dict():
            for key, item in value.items():
                if not re.fullmatch(r"[A-Za-z_]\w*", key, re.A):
                    yield key
                yield from entries_in(item, key)


def entries_found_in(value: Any, entries: Iterable[str]) -> set[str]:
    """Those of the personal values that a JSON value may hold."""
    by_json = defaultdict(list)
    for entry in filter(None, entries):
        by_json[to_json(_without_field(entry)).decode()[1:-1]].append(entry)
    seen = AhoCorasick(by_json).find_matches_as_strings(to_json(value).decode(), overlapping=True)
    return {entry for text in set(seen) for entry in by_json[text]}
