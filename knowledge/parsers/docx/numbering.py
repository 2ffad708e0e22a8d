"""Counts Word's automatic numbers, since people cite clauses by them: 3.2, (b), 第四条."""

import re

from knowledge.parsers.formatting import symbols
from knowledge.parsers.formatting.numerals import spelled
from knowledge.parsers.office import flow
from knowledge.parsers.office.package import Element, is_on, number, value

_LONGEST_LABEL = 255


class Numbering:
    def __init__(self, roots: list[Element]) -> None:
        self._levels: dict[str, dict[int, Element]] = {}
        self._counters: dict[str, dict[int, int]] = {}
        self._restarts: dict[tuple[str, int], int] = {}
        for root in roots:
            self._load(root)

    def _load(self, root: Element) -> None:
        definitions = {definition.get("abstractNumId"): definition for definition in root.iter("abstractNum")}
        by_style = {value(definition, "styleLink"): definition for definition in definitions.values()}
        shared_counters: dict[Element, dict[int, int]] = {}
        for instance in root.iter("num"):
            list_id, definition = instance.get("numId", ""), definitions.get(value(instance, "abstractNumId"))
            if definition is None:
                continue
            if style := value(definition, "numStyleLink"):
                definition = by_style.get(style, definition)
            levels = (*definition.iter("lvl"), *instance.iter("lvl"))
            self._levels[list_id] = {number(level.get("ilvl")): level for level in levels}
            self._counters[list_id] = shared_counters.setdefault(definition, {})
            for override in instance.iter("lvlOverride"):
                if start := value(override, "startOverride"):
                    self._restarts[list_id, number(override.get("ilvl"))] = number(start)

    def next_label(self, list_id: str, depth: int) -> str:
        """The label of the list's next item, or "" if it has none."""
        levels = self._levels.get(list_id, {})
        if depth not in levels:
            return ""
        counters = self._counters[list_id]

        def start(level: int) -> int:
            return number(value(levels.get(level), "start"))

        def counted(placeholder: re.Match[str]) -> str:
            level = int(placeholder[1]) - 1
            # Legal numbering shows Article IV's first section as 4.1.
            style = "" if is_on(levels[depth].find("isLgl")) else value(levels.get(level), "numFmt") or ""
            return spelled(counters.setdefault(level, start(level)), style)

        counters[depth] = self._restarts.pop((list_id, depth), counters.get(depth, start(depth) - 1) + 1)
        for deeper in [level for level in counters if level > depth]:
            if depth < number(value(levels.get(deeper), "lvlRestart"), deeper):
                del counters[deeper]
        pattern = (value(levels[depth], "lvlText") or "")[:_LONGEST_LABEL]
        if value(levels[depth], "numFmt") == "bullet":
            return flow.bullet(symbols.to_unicode(pattern, value(levels[depth], "rPr/rFonts", "ascii") or ""))
        return re.sub(r"%([1-9])", counted, pattern).strip()
