"""Translates WorkMate's stored English when it is shown. Values in it, and wording with no entry, stay as they are."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import yaml
from django.conf import settings
from django.utils.translation import get_language, pgettext, to_locale

from common.translation.sentence_patterns import PLACEHOLDER, Pattern

MAX_CUT_CHARACTERS, MAX_PIECES = 4000, 30  # Text beyond either is matched only as a whole.
MAX_KNOWN_CHARACTERS, MAX_DEPTH = 200, 8
INDEXED_CHARACTERS = 4
# Nothing is cut inside quotation marks, which hold people's own words.
_SENTENCE_GAP = re.compile(r"“.*”|((?<=[.?]) +|\n+)")
_ITEM_GAP = re.compile(r"“[^“”]*”|((?<=[.?]) +|; | (?=[(×]))")


@dataclass(frozen=True)
class Entry:
    translation: str
    values: dict[str, str] = field(default_factory=dict)
    ends_in_a_value: bool = False


def translated(text: str) -> str:
    exact, patterns = _catalogue(to_locale(get_language() or "en"), *settings.LOCALE_PATHS)
    if text in exact or not (exact or patterns):
        return exact.get(text, text)
    if (declared := pgettext("tool", text)) != text:
        return declared
    return _Translator(exact, patterns).text(text, 0)


def label(name: str) -> str:
    """A field's name, for the reader."""
    return translated(in_words(name))


def in_words(name: str) -> str:
    words = re.sub(r"\b(?:id|url|sql)\b", lambda word: word[0].upper(), name.replace("_", " "))
    return words[:1].upper() + words[1:]


@cache
def _catalogue(locale: str, *folders: Path) -> tuple[dict[str, str], dict[str, list[Pattern]]]:
    entries: dict[str, str] = {}
    for folder in reversed(folders):
        for path in sorted(Path(folder, locale, "sentences").glob("*.yaml")):
            entries |= yaml.load(path.read_bytes(), yaml.CSafeLoader) or {}
    found = [Pattern(english, entries.pop(english)) for english in list(entries) if PLACEHOLDER.search(english)]
    patterns = defaultdict(list)
    for pattern in sorted(found, key=lambda one: -sum(map(len, one.literals))):
        start = pattern.literals[0][:INDEXED_CHARACTERS]
        patterns[start if len(start) == INDEXED_CHARACTERS else ""].append(pattern)
    return entries, dict(patterns)


class _Translator:
    def __init__(self, exact: dict[str, str], patterns: dict[str, list[Pattern]]) -> None:
        self.exact, self.patterns = exact, patterns
        self.entry = cache(self._entry)

    def text(self, text: str, depth: int) -> str:
        found = (_ITEM_GAP if depth else _SENTENCE_GAP).finditer(text) if len(text) <= MAX_CUT_CHARACTERS else ()
        gaps = [gap.span() for gap in found if gap[1]]
        gaps = gaps if len(gaps) < MAX_PIECES else []
        starts, ends = [0, *(end for _, end in gaps)], [*(start for start, _ in gaps), len(text)]

        @cache
        def runs_from(first: int) -> dict[int, Entry]:
            """By the piece that follows each. A sentence that ends in a value owns all of the remaining text."""
            runs = ((after, self._known(text[starts[first] : end], depth)) for after, end in pieces[first:])
            return {at: one for at, one in runs if one and (depth or at == len(ends) or not one.ends_in_a_value)}

        pieces, output, place, was_known = list(enumerate(ends, 1)), [], 0, False
        while place < len(ends):
            # A full stop may be part of a value, so a run ends early only where another entry begins.
            runs = runs_from(place)
            after = next((at for at in runs if runs_from(at)), max(runs, default=place + 1))
            gap = text[ends[place - 1] : starts[place]] if place else ""
            output.append(gap.replace("; ", "；").strip(" ") if runs and was_known else gap)
            output.append(self._filled(runs[after], depth) if runs else text[starts[place] : ends[place]])
            place, was_known = after, bool(runs)
        return "".join(output)

    def _known(self, text: str, depth: int) -> Entry | None:
        """A nested message may have lost its full stop."""
        return self.entry(text, bool(depth)) or (self.entry(f"{text}.", False) if depth else None)

    def _entry(self, text: str, is_nested: bool) -> Entry | None:
        if text in self.exact:
            return Entry(self.exact[text])
        if (declared := pgettext("tool", text)) != text:
            return Entry(declared)
        # Patterns that begin with a value come last, or they would claim sentences whose data ends like them.
        for pattern in (*self.patterns.get(text[:INDEXED_CHARACTERS], ()), *self.patterns.get("", ())):
            if (is_nested or pattern.has_words) and (values := pattern.values_in(text, self._is_wording)):
                return Entry(pattern.translation, values, not pattern.literals[-1])
        return None

    def _is_wording(self, text: str) -> bool:
        return len(text) <= MAX_KNOWN_CHARACTERS and bool(self.entry(text, True))

    def _filled(self, entry: Entry, depth: int) -> str:
        def value(placeholder: re.Match[str]) -> str:
            text = entry.values.get(placeholder[1], placeholder[0])
            return self.text(text, depth + 1) if placeholder[2] and depth < MAX_DEPTH else text

        return PLACEHOLDER.sub(value, entry.translation)
