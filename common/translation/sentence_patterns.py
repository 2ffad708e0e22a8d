"""A catalogue entry with placeholders. It is matched by searching for its literal text, so nothing backtracks.

In the English, `{name}` matches anything, `{name:d}` one word with a digit in it, such as a number or an id, and
`{name!t}` only wording that has an entry. In the translation, `{name!t}` is translated in turn.
"""

import re
from collections.abc import Callable

PLACEHOLDER = re.compile(r"\{(\w+)(!t|:d)?\}")


class Pattern:
    def __init__(self, english: str, translation: str) -> None:
        parts = PLACEHOLDER.split(english)
        self.literals: list[str] = parts[::3]
        self.kinds: dict[str, str | None] = dict(zip(parts[1::3], parts[2::3], strict=True))
        self.translation = translation
        self.wording = "\0".join(self.literals)
        self.has_words = any(map(str.isalpha, self.wording))

    def values_in(self, text: str, is_known: Callable[[str], object]) -> dict[str, str] | None:
        first, *inner, last = self.literals
        if not (text.startswith(first) and text.endswith(last, len(first))):
            return None
        rest, values = text[len(first) : len(text) - len(last)], []
        for place, (literal, (name, kind)) in enumerate(zip(inner, self.kinds.items(), strict=False), 1):
            is_ours = f"{{{name}!t}}" in self.translation
            # Data that holds the entry's own words could be cut in the wrong place, and so be changed.
            is_safe = is_ours or kind or f"{{{name}}}{literal}{{" in self.translation
            if not is_safe and text.count(literal) > self.wording.count(literal):
                return None
            value, found, rest = (rest.rpartition if is_ours and place == len(inner) else rest.partition)(literal)
            if not found:
                return None
            values.append(value)
        named = dict(zip(self.kinds, [*values, rest], strict=True))
        for name, value in named.items():
            if self.kinds[name] == ":d" and (" " in value or not any(map(str.isdigit, value))):
                return None
        return named if all(is_known(named[name]) for name, kind in self.kinds.items() if kind == "!t") else None
