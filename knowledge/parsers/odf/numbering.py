"""Counts the automatic numbers of an OpenDocument list, or of its headings."""

from knowledge.parsers.formatting import numerals, symbols
from knowledge.parsers.office import flow
from knowledge.parsers.office.package import Element, number, value

# A format is given by its first numbers, such as "一, 二, 三, ...".
_STYLES = {"": "none", "a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}
_STYLES |= {"一": "chineseCounting", "壹": "chineseLegal", "①": "decimalEnclosedCircle", "01": "decimalZero"}
_STYLES |= {"甲": "ideographTraditional", "子": "ideographZodiac", "One": "cardinalText", "First": "ordinalText"}
_LONGEST_AFFIX = 100


class Counter:
    def __init__(self) -> None:
        self._numbers: dict[int, int] = {}

    def next_label(self, style: Element | None, depth: int, restart: str | None) -> str:
        if style is None or (own := _level(style, depth)) is None:
            return flow.BULLET if style is None else ""
        if own.tag in ("list-level-style-bullet", "list-level-style-image"):
            font = value(own, "text-properties", "font-family") or value(own, "text-properties", "font-name") or ""
            return flow.bullet(symbols.to_unicode(own.get("bullet-char", ""), font.strip("'")))
        following = self._numbers.get(depth, number(own.get("start-value"), 1) - 1) + 1
        self._numbers = {level: count for level, count in self._numbers.items() if level < depth}
        self._numbers[depth] = number(restart, following)
        parts = []
        for level in range(max(depth + 1 - number(own.get("display-levels"), 1), 0), depth + 1):
            if (outer := _level(style, level)) is not None:
                count = self._numbers.setdefault(level, number(outer.get("start-value"), 1))
                parts.append(numerals.spelled(count, _STYLES.get(outer.get("num-format", "").partition(",")[0], "")))
        prefix, suffix = (own.get(affix, "")[:_LONGEST_AFFIX] for affix in ("num-prefix", "num-suffix"))
        return f"{prefix}{'.'.join(filter(None, parts))}{suffix}".strip()


def _level(style: Element, depth: int) -> Element | None:
    return next((level for level in style[:10] if level.get("level") == str(depth + 1)), None)
