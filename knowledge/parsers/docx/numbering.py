"""Counts Word's automatic numbers, since people cite clauses by them: 3.2, (b), 第四条."""

import re

from knowledge.parsers.docx.package import Element, Part, value

BULLET = "-"

_ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
_ROMAN |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}
_CHINESE_DIGITS = "零一二三四五六七八九"


class Numbering:
    def __init__(self, parts: list[Part]) -> None:
        self._levels: dict[str, dict[int, Element]] = {}
        self._counters: dict[str, dict[int, int]] = {}
        self._restarts: dict[tuple[str, int], int] = {}
        for part in parts:
            self._load(part.root)

    def _load(self, root: Element) -> None:
        definitions = {definition.get("abstractNumId"): definition for definition in root.iter("abstractNum")}
        shared_counters: dict[Element, dict[int, int]] = {}
        for instance in root.iter("num"):
            list_id, definition = instance.get("numId", ""), definitions.get(value(instance, "abstractNumId"))
            if definition is None:
                continue
            levels = (*definition.iter("lvl"), *instance.iter("lvl"))
            self._levels[list_id] = {int(level.get("ilvl", "0")): level for level in levels}
            self._counters[list_id] = shared_counters.setdefault(definition, {})
            for override in instance.iter("lvlOverride"):
                if start := value(override, "startOverride"):
                    self._restarts[list_id, int(override.get("ilvl", "0"))] = int(start)

    def next_label(self, list_id: str, depth: int) -> str:
        """The label of the list's next item, or "" if it has none."""
        levels = self._levels.get(list_id, {})
        if depth not in levels:
            return ""
        counters = self._counters[list_id]

        def start(level: int) -> int:
            return int(value(levels.get(level), "start") or 1)

        def number(placeholder: re.Match[str]) -> str:
            level = int(placeholder[1]) - 1
            return _spelled(counters.setdefault(level, start(level)), value(levels.get(level), "numFmt") or "")

        counters[depth] = self._restarts.pop((list_id, depth), counters.get(depth, start(depth) - 1) + 1)
        for deeper in [level for level in counters if level > depth]:
            del counters[deeper]
        if value(levels[depth], "numFmt") == "bullet":
            return BULLET
        return re.sub(r"%([1-9])", number, value(levels[depth], "lvlText") or "").strip()


def _spelled(number: int, style: str) -> str:
    if style == "none":
        return ""
    if not 0 < number < 1000:
        return str(number)
    if style.endswith("Letter"):
        text = chr(ord("a") + (number - 1) % 26) * ((number + 25) // 26)
    elif style.endswith("Roman"):
        text = _roman(number)
    elif "Counting" in style:
        text = _chinese(number)
    else:
        text = f"{number:02}" if style == "decimalZero" else str(number)
    return text.upper() if style.startswith("upper") else text


def _roman(number: int) -> str:
    text = ""
    for letters, worth in _ROMAN.items():
        count, number = divmod(number, worth)
        text += letters * count
    return text


def _chinese(number: int) -> str:
    places = zip(f"{number:03}", ("百", "十", ""), strict=True)
    text = "".join(_CHINESE_DIGITS[int(digit)] + (unit if digit != "0" else "") for digit, unit in places).strip("零")
    return text[1:] if text.startswith("一十") else text
