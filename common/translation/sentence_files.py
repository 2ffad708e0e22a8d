"""The YAML files that translate English which is not ours: that of plugins, imported tools and Pydantic.

In an entry, `{name}` stands for any text, `{name:d}` for a number or id, and `{name!t}` for text to translate too.
"""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

import yaml
from django.conf import settings
from django.utils.translation import get_language, to_locale

_PLACEHOLDER = re.compile(r"\{(\w+)(!t|:d)?\}")


def look_up(text: str, translate_value: Callable[[str], str]) -> str | None:
    """The translation of a whole text, if an entry fits it."""
    exact, patterns = _entries(to_locale(get_language() or "en"), *settings.LOCALE_PATHS)
    if text in exact:
        return exact[text]
    for pattern in patterns:
        if values := pattern.values_in(text):
            return pattern.filled(values, translate_value)
    return None


class _Pattern:
    """An entry with placeholders. It is matched by searching for its literal text, so nothing backtracks."""

    def __init__(self, english: str, translation: str) -> None:
        parts = _PLACEHOLDER.split(english)
        self.literals: list[str] = parts[::3]
        self.placeholders: list[tuple[str, str | None]] = list(zip(parts[1::3], parts[2::3], strict=True))
        self.wording, self.translation = "\0".join(self.literals), translation

    def values_in(self, text: str) -> dict[str, str] | None:
        first, *inner, last = self.literals
        if not (text.startswith(first) and text.endswith(last, len(first))):
            return None
        rest, values = text[len(first) : len(text) - len(last)], {}
        for (name, kind), literal in zip(self.placeholders, [*inner, ""], strict=True):
            value, found, rest = rest.partition(literal) if literal else (rest, "", "")
            if found != literal or (kind == ":d" and (" " in value or not any(map(str.isdigit, value)))):
                return None
            # Data that holds the entry's own words could be cut in the wrong place, and so be changed.
            if literal and not kind and text.count(literal) > self.wording.count(literal):
                return None
            values[name] = value
        return values

    def filled(self, values: dict[str, str], translate_value: Callable[[str], str]) -> str:
        def value(placeholder: re.Match[str]) -> str:
            text = values.get(placeholder[1], placeholder[0])
            return translate_value(text) if placeholder[2] == "!t" else text

        return _PLACEHOLDER.sub(value, self.translation)


@cache
def _entries(locale: str, *folders: Path) -> tuple[dict[str, str], list[_Pattern]]:
    """Of two entries for the same English, that of the earlier folder wins. The most specific patterns come first."""
    entries: dict[str, str] = {}
    for folder in reversed(folders):
        for path in sorted(Path(folder, locale, "sentences").glob("*.yaml")):
            entries |= yaml.load(path.read_bytes(), yaml.CSafeLoader) or {}
    patterns = [_Pattern(english, entries.pop(english)) for english in list(entries) if _PLACEHOLDER.search(english)]
    # One with no words would fit all sorts of text.
    worded = [one for one in patterns if any(map(str.isalpha, one.wording))]
    return entries, sorted(worded, key=lambda one: -len(one.wording))
