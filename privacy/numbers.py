"""Personal numbers and truth values. Unlike a name, 42 is personal in one field and a plain count in the next."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Any

from pydantic_core import to_json

from privacy.identifiers import LONGEST_FIELD_NAME, Span
from privacy.patterns import PERSON

Figure = int | float  # A bool is an int.
FEWEST_DIGITS = 3  # A shorter number turns up by chance in most texts.
LONGEST_AMOUNT = 9
_APART = "\x1f"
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


def noted(value: str | Figure, field: str) -> str:
    """As it stands in a list of personal values: a text as it is, and a figure with the name of its field."""
    return value if isinstance(value, str) else f"{field}{_APART}{spelled(value)}"


def is_in_a_field(entry: str) -> bool:
    return _APART in entry and bool(_FIGURE.fullmatch(entry.rpartition(_APART)[2]))


def bare(entry: str) -> str:
    """The value of such an entry, without the field."""
    return entry.rpartition(_APART)[2] if is_in_a_field(entry) else entry


def _key_of(written: str) -> str:
    """The same for 8500, 8500.0 and 8,500.00."""
    plain = written.replace(",", "").lower()
    if plain[-1:].isdigit() and "e" in plain:
        plain = format(Decimal(plain), "f")
    return plain.rstrip("0").removesuffix(".") if "." in plain else plain


def is_long(written: str) -> bool:
    return sum(map(str.isdigit, _key_of(written))) >= FEWEST_DIGITS


class Figures:
    """A long one is found anywhere. A short one is found in its field, and wherever it may have been `restored`."""

    def __init__(self, entries: Iterable[str]) -> None:
        self.in_fields: set[tuple[str, str]] = set()
        self.in_texts: set[str] = set()
        for entry in entries:
            if is_in_a_field(entry):
                field, _, written = entry.rpartition(_APART)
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
        """As in a row that was made into text."""
        named = _FIELD_BEFORE.search(match.string, max(match.start() - LONGEST_FIELD_NAME, 0), match.start())
        return named is not None and (named[1], key) in self.in_fields


def entries_in(value: Any, field: str = "") -> Iterator[str]:
    """Those that make all of a JSON value personal. The key of a mapping counts, unless it names a field."""
    match value:
        case str() | int() | float():
            yield noted(value, field)
        case list() | tuple():
            for item in value:
                yield from entries_in(item, field)
        case dict():
            for key, item in value.items():
                if not re.fullmatch(r"[A-Za-z_]\w*", key, re.A):
                    yield key
                yield from entries_in(item, key)
