"""A cell's value as text, with what its number format adds to the meaning: a currency, a unit, a percentage, a code.

A spreadsheet's own rendering would round away digits that someone typed.
"""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date, time, timedelta
from decimal import Decimal
from functools import cached_property, partial
from typing import Any

Format = Callable[[object], str]

# Colours, locales and padding are dropped.
_TOKEN = re.compile(
    r"""\[(?P<comparison>[<>]=?|=|<>)\s*(?P<limit>-?\d+(?:\.\d+)?)\]
    | \[\$(?P<currency>[^]-]*)[^]]*\] | "(?P<quoted>[^"]*)" | \\(?P<escaped>.) | \[[^]]*\] | [_*].
    | (?P<symbol>general|G/通用格式|e[-+][0#]+|.)""",
    re.VERBOSE | re.IGNORECASE,
)
_COMPARISONS = {
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq, "<>": operator.ne
}  # fmt: skip
_PLACEHOLDER = re.compile(r"(?i)[0#?@]|general|G/通用格式|e[-+][0#]+")
_DATE_LETTERS = frozenset("ymdhs")
_SIGNS = str.maketrans("", "", "-−+() ")
_LONGEST_CODE = 255
# Nobody types an amount such as 33.3333333333333, so it is rounded as it is shown.
_CALCULATED_DIGITS, _TYPED_PLACES = 14, 6


@dataclass
class _Section:
    """The part of a format for one kind of value."""

    applies: Callable[[float], bool] | None = None
    pattern: str = ""  # Its placeholders, points and commas
    literals: list[str] = field(default_factory=lambda: [""])  # The text before, between and after the placeholders
    is_percentage: bool = False

    @cached_property
    def words(self) -> str:
        return "".join(self.literals).translate(_SIGNS)

    @cached_property
    def shift(self) -> int:
        """By how many places the point moves. Each comma at the end shows the number in thousands."""
        whole, _, fraction = self.pattern.partition(".")
        commas = sum(len(part) - len(part.rstrip(",")) for part in (whole, fraction))
        return (2 if self.is_percentage else 0) - 3 * commas

    @cached_property
    def is_code(self) -> bool:
        """Leading zeros, or text between the digits, as in a postcode or a phone number."""
        is_whole = not self.pattern.strip("0#") and not self.is_percentage
        return is_whole and (self.pattern.count("0") > 1 or any(self.literals[1:-1]))

    @cached_property
    def places(self) -> int:
        return self.pattern.partition(".")[2].count("0")

    @cached_property
    def spec(self) -> str:
        """For `format`. Only an amount of something has its thousands parted."""
        return ",f" if "," in self.pattern.rstrip(",") and self.words else "f"


def written(value: object) -> str:
    match value:
        case bool():
            return str(value).upper()
        case float() if value.is_integer() and abs(value) < 2**53:
            return str(int(value))
        case float():
            return format(_decimal(value), "f")
        case date() | time():
            return str(value).removesuffix(" 00:00:00")
        case timedelta():
            minutes, seconds = divmod(round(abs(value.total_seconds())), 60)
            return f"{'-' if value.days < 0 else ''}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(value).strip()


def number_format(code: str) -> Format | None:
    """None for a format that adds nothing to the plain value."""
    code = code[:_LONGEST_CODE]
    if letters := _DATE_LETTERS.intersection((token["symbol"] or "").lower() for token in _TOKEN.finditer(code)):
        return _month if letters == {"y", "m"} else None
    sections = _sections(code)
    is_plain = all(one.pattern and not one.words and not one.is_code and not one.shift for one in sections)
    if is_plain or not code:
        return None
    for_text = next((one for one in sections if "@" in one.pattern), sections[3] if sections[3:] else None)
    return partial(_formatted, [one for one in sections if one is not for_text], for_text)


def _month(value: object) -> str:
    """The day that is stored with "June 2026" was never meant."""
    return f"{value:%Y-%m}" if isinstance(value, date) else written(value)


def _sections(code: str) -> list[_Section]:
    sections = [section := _Section()]
    for token in _TOKEN.finditer(code):
        symbol = token["symbol"] or ""
        if symbol == ";":
            sections.append(section := _Section())
        elif token["comparison"]:
            section.applies = partial(_compare, token["comparison"], float(token["limit"]))
        elif _PLACEHOLDER.fullmatch(symbol):
            section.pattern += symbol if len(symbol) == 1 else "#"
            section.literals.append("")
        elif symbol == "." or (symbol in (",", "/") and section.pattern and not section.literals[-1]):
            section.pattern += symbol
        else:
            section.is_percentage |= symbol == "%"
            section.literals[-1] += token["currency"] or token["quoted"] or token["escaped"] or symbol
    return sections


def _compare(comparison: str, limit: float, value: float) -> bool:
    return bool(_COMPARISONS[comparison](value, limit))


def _formatted(for_numbers: list[_Section], for_text: _Section | None, value: Any) -> str:
    if type(value) not in (int, float) or not for_numbers:
        is_text = isinstance(value, str) and value
        return str(value).join(for_text.literals).strip() if for_text and is_text else written(value)
    first, section = for_numbers[0], _section_for(value, for_numbers)
    if not section.pattern:
        # A dash or a blank stands for nought. Any other value that the format does not show is hidden.
        return section.literals[0].strip() if value or section.words.strip("–—") not in ("", first.words) else "0"
    if value >= 0:
        return _number(section if value or section.pattern.strip("?") else first, value)
    # Brackets and red type become a minus sign. Words of its own, such as "Cr", stand for the sign.
    if not first.applies and section.words not in ("", first.words):
        return _number(section, -value)
    return "-" + _number(section if first.applies else first, -value).lstrip("+-")


def _section_for(value: float, sections: list[_Section]) -> _Section:
    if len(sections) > 1 and (sections[0].applies or sections[1].applies):
        return next((one for one in sections if not one.applies or one.applies(value)), sections[-1])
    if value < 0 and len(sections) > 1:
        return sections[1]
    return sections[2] if value == 0 and len(sections) > 2 else sections[0]


def _number(section: _Section, value: float) -> str:
    if section.is_code:
        return _code(section, value)
    before, after = section.literals[0], section.literals[-1]
    if "/" in section.pattern:  # A fraction, which is written as a decimal
        return f"{before}{written(value)}{after.lstrip('0123456789')}".strip()
    number = _decimal(value).scaleb(section.shift)
    whole, _, fraction = format(number, section.spec).partition(".")
    if len(fraction) > _TYPED_PLACES and len(whole + fraction) >= _CALCULATED_DIGITS and whole != "0":
        whole, _, fraction = format(round(number, max(section.places, 2)), section.spec).partition(".")
    digits = f"{whole}.{fraction.rstrip('0').ljust(section.places, '0')}".removesuffix(".")
    return f"{before}{digits}{after}".strip()


def _code(section: _Section, value: float) -> str:
    digits = written(value)
    if not digits.isdecimal():
        return f"{section.literals[0]}{digits}{section.literals[-1]}"
    width = len(section.pattern)
    digits = digits.zfill(len(section.pattern.lstrip("#")))
    # The first place takes all the digits that the format has no room for.
    places = [digits[: 1 - width], *digits[1 - width :], ""]
    places[1:1] = [""] * (width + 1 - len(places))
    return "".join(literal + place for literal, place in zip(section.literals, places, strict=True))


def _decimal(value: float) -> Decimal:
    """Excel shows 15 digits; what follows them is binary noise."""
    return Decimal(f"{value:.15g}")
