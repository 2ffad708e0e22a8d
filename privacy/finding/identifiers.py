"""Finds secrets and personal identifiers in English and Chinese text."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple

from privacy.finding.patterns import BUSINESS_AFTER, BUSINESS_BEFORE, RULES, SECRET, SECRET_WORDS, Rule

# Each character maps to one other, so that positions stay the same. Chinese commas stay, since they end a value.
PLAIN_FORMS = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F) if chr(code) not in "，；？"}
PLAIN_FORMS |= dict.fromkeys(map(ord, "\u00a0\u2002\u2003\u2007\u2009\u200b\u202f\u3000"), ord(" "))
PLAIN_FORMS |= dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2212"), ord("-"))
_SECRET_NAME = re.compile(rf"(?:{SECRET_WORDS}|authorization|credentials?)$", re.I)
_BARE_NUMBER = re.compile(r"[0-9]+|[0-9]+(?:\.[0-9]+){3}")
_DATE_OR_CODE = re.compile(r"[A-Z]{1,4}-\d{1,7}|\d{4}-\d\d-\d\d(?:[T ]\d\d:[\d:.+Z-]{2,20})?")
# Without lookbehinds, `re` can skip to the letters with which a cue begins.
_CUES = {rule.cue: re.compile(re.sub(r"\(\?<![^)]*\)", "", rule.cue)) for rule in RULES}
_CUES_WITHOUT_DIGITS = {rule.cue: _CUES[rule.cue] for rule in RULES if not rule.needs_digits}
_ANY_NUMBER = re.compile(r"[0-9](?:[ ./()-]{0,3}[0-9]){3}")
_CLAIMED = "\0"
SHORTEST, LONGEST_FIELD_NAME = 6, 40


class Span(NamedTuple):
    start: int
    end: int
    kind: str
    lead: int = 0  # The length of the words before it that show what it is, such as "passport no.".


@lru_cache(maxsize=1024)
def names_a_secret(field: str) -> bool:
    return bool(_SECRET_NAME.search(field))


def identifiers_in(text: str, field: str = "") -> list[Span]:
    """The spans, in order. The name of the `field` that holds the text is read as if it stood before it."""
    if text and names_a_secret(field):
        return [Span(0, len(text), SECRET)]
    if len(text) < SHORTEST or _DATE_OR_CODE.fullmatch(text):
        return []
    opening = f"{field[-LONGEST_FIELD_NAME:]}: " if field else ""
    plain, spans = opening + (text if text.isascii() else text.translate(PLAIN_FORMS)), []
    lowered = plain.lower()
    cues = _CUES if _ANY_NUMBER.search(lowered) else _CUES_WITHOUT_DIGITS
    cued = {cue for cue, pattern in cues.items() if pattern.search(lowered)}
    if not cued:
        return []
    for rule in RULES:
        if rule.cue in cued and (found := list(_matches(rule, plain))):
            plain = replace_spans(plain, found, lambda _, value: _CLAIMED * len(value))
            spans += found
    shift = len(opening)
    return sorted(
        Span(max(start - shift, 0), end - shift, kind, lead) for start, end, kind, lead in spans if end > shift
    )


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern)


def _matches(rule: Rule, text: str) -> Iterator[Span]:
    pattern = _compiled(rule.pattern)
    group = "value" if "value" in pattern.groupindex else 0
    for match in pattern.finditer(text):
        start, value = match.start(group), match[group]
        # A card's number may run on into its expiry date, or a phone's into a year.
        while value and not rule.confirms(value):
            value = value.rpartition(" ")[0]
        end = start + len(value)
        if value and (group or not _is_business_number(rule, text, start, end)):
            yield Span(start, end, rule.kind, start - match.start())


def _is_business_number(rule: Rule, text: str, start: int, end: int) -> bool:
    before = max(start - 30, 0), start
    if not (rule.unless_after or _BARE_NUMBER.fullmatch(text, start, end)):
        return False
    if rule.unless_after and rule.unless_after.search(text, *before):
        return True
    return bool(BUSINESS_BEFORE.search(text, *before) or BUSINESS_AFTER.match(text, end))


def replace_spans(text: str, spans: Iterable[Span], replacement: Callable[[str, str], str]) -> str:
    """Puts `replacement(kind, value)` in the place of each span."""
    pieces, position = [], 0
    for start, end, kind, _ in spans:
        pieces += [text[position:start], replacement(kind, text[start:end])]
        position = max(position, end)
    return "".join([*pieces, text[position:]])


def map_fields(
    value: Any, change: Callable[[str, str], str], field: str = "", figure: Callable[[float, str], Any] | None = None
) -> Any:
    """A copy of a JSON value, with `change(text, field)` for each text and `figure(number, field)` for each number."""
    match value:
        case str():
            return change(value, field)
        case dict():
            return {map_fields(key, change): map_fields(item, change, str(key), figure) for key, item in value.items()}
        case list() | tuple():
            return [map_fields(item, change, field, figure) for item in value]
        case int() | float():
            return figure(value, field) if figure else changed_as_text(value, field, change)
    return value


def changed_as_text(number: float, field: str, change: Callable[[str, str], str]) -> Any:
    """A number that could be an identifier becomes text if it is changed."""
    if not (10**4 <= number < 10**24 and number == int(number)):
        return number
    changed = change(digits := str(int(number)), field)
    return number if changed == digits else changed
