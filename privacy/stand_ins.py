"""Stand-ins for the personal values that a model's code works on. They compare and sort as the values do."""

import json
import re
from collections.abc import Callable
from functools import cache
from typing import Any

from privacy.finding.identifiers import Span, identifiers_in, map_fields, replace_spans
from privacy.finding.numbers import Figure, entries_in, entry_for, is_long, spelled
from privacy.finding.patterns import SECRET
from privacy.masking import Masker
from privacy.placeholders import REMOVED

_STAND_IN = re.compile(r"\[PERSONAL_([0-9]{9})\]")
_QUOTED_OR_NOT = re.compile(rf"""(['"]?)({_STAND_IN.pattern})\1""")


class StandIns:
    """`data` and `code` hold stand-ins. `real_data` and `real_code` hold the values, but no secrets either."""

    def __init__(self, masker: Masker, data: list[Any], code: str) -> None:
        self.masker, self._spans = masker, cache(masker.spans)
        self.personal: set[str] = set()  # To be masked in what `restore` gave.
        figures = {span for known in masker.figures for span in known.spans(code)}
        # The model was given no secret, so what looks like one in its code is a variable.
        in_code = [span for span in masker.spans(code) if span.kind != SECRET and not _is_bare(span, code, figures)]
        self._computes_with_a_figure = any(_is_bare(span, code, figures) for span in figures)

        found: dict[str, str | Figure] = {}

        def note(value: str | Figure) -> str:
            found[repr(value)] = value
            return ""

        self._swapped(data, note)
        replace_spans(code, in_code, lambda _, text: note(text))
        in_order = sorted(found.values(), key=lambda value: (isinstance(value, str), value))
        self.values = {f"[PERSONAL_{rank:09}]": value for rank, value in enumerate(in_order)}
        stand_in_for = {repr(value): stand_in for stand_in, value in self.values.items()}

        self.data = self._swapped(data, lambda value: stand_in_for[repr(value)])
        self.code = replace_spans(code, in_code, lambda _, text: stand_in_for[repr(text)])
        self.real_data = self._swapped(data, lambda value: value) if self.values else self.data
        # The model put quotes around a placeholder, and could not know that the name is O'Neil.
        self.real_code = replace_spans(code, in_code, lambda _, text: re.sub(r"""(?<!\\)['"]""", r"\\\g<0>", text))

    def _swapped(self, data: Any, swap: Callable[[Any], Any]) -> Any:
        def in_text(text: str, field: str) -> str:
            spans = self._spans(text, field)
            return replace_spans(text, spans, lambda kind, value: REMOVED if kind == SECRET else swap(value))

        def figure(value: Figure, field: str) -> Any:
            if any(known.declares(value, field) for known in self.masker.figures):
                return swap(value)
            if value >= 10**4 and value % 1 == 0 and (spans := identifiers_in(str(int(value)), field)):
                return REMOVED if spans[0].kind == SECRET else swap(value)
            return value

        return map_fields(data, in_text, figure=figure)

    def restore(self, output: Any) -> Any:
        if self._computes_with_a_figure:
            map_fields(output, self._note_text_with_digits, figure=self._note_figure)
        return self._restored(output, "")

    def _note_figure(self, value: Figure, field: str) -> Figure:
        self.personal.add(entry_for(value, field))
        return value

    def _note_text_with_digits(self, text: str, field: str) -> str:
        if re.search("[0-9]", _STAND_IN.sub("", text)):
            self.personal.add(self._restored_text(text))
        return text

    def _restored(self, value: Any, field: str) -> Any:
        match value:
            case str() if value in self.values:
                self.personal.update(entries_in(self.values[value], field))
                return self.values[value]
            case str():
                return self._restored_text(value)
            case list() | tuple():
                return [self._restored(item, field) for item in value]
            case dict():
                keys = [self._restored_key(key) for key in value]
                return {key: self._restored(item, key) for key, item in zip(keys, value.values(), strict=True)}
        return value

    def _restored_key(self, key: str) -> str:
        if key not in self.values:
            return self._restored_text(key)
        value = self.values[key]
        self.personal.add(written := value if isinstance(value, str) else spelled(value))
        return written

    def _restored_text(self, text: str) -> str:
        used = [self.values[match[0]] for match in _STAND_IN.finditer(text) if match[0] in self.values]
        if not used:
            return text
        restored = _QUOTED_OR_NOT.sub(self._as_printed, text)
        self.personal.update(map(str, used))
        # Nothing would show that the 42 in "She is 42" is personal.
        if any(not isinstance(value, str) and not is_long(spelled(value)) for value in used):
            self.personal.add(restored)
        return restored

    def _as_printed(self, match: re.Match[str]) -> str:
        """In a printed list, a stand-in has quotes where a number has none."""
        quote, value = match[1], self.values.get(match[2], match[2])
        printed = repr(value) if quote == "'" else json.dumps(value, ensure_ascii=False)
        return printed if quote and "\\" not in printed else f"{quote}{value}{quote}"


def _is_bare(span: Span, code: str, figures: set[Span]) -> bool:
    """A number outside quotes may be a restored salary, or the 100 of a percentage. It stays a number."""
    return span in figures and not code[: span.start].endswith(("'", '"'))
