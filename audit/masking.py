"""Swaps secrets and identifiers for placeholders, and placeholders back for their values."""

import re
from collections.abc import Hashable, Iterator, Sequence
from functools import cache
from typing import Any, Protocol

from django.utils.crypto import salted_hmac

from audit.identifiers import Span, identifiers_in, map_fields, map_strings, replaced
from audit.names import Names
from audit.patterns import SECRET
from audit.placeholders import PLACEHOLDER, settled_length

LONGEST_VALUE = 8000
_FREE = re.compile(rb"\x00+")
_WITHOUT_MARGINS = re.compile(r"\w(?:.*\w)?", re.S)


class Finder(Hashable, Protocol):
    def spans(self, text: str) -> Iterator[Span]: ...


class Masks:
    """Placeholders are keyed hashes, so any worker arrives at the same ones without storing a table."""

    def __init__(self, scope: str, finders: Sequence[Finder]) -> None:
        self.scope, self.finders = scope, finders
        self.values: dict[str, str] = {}
        self.held_back = self._letter_before = ""

    def mask(self, value: Any) -> Any:
        return map_fields(value, cache(lambda text, field: replaced(text, self.spans(text, field), self.placeholder)))

    def mask_code(self, code: str) -> str:
        """A model was given no secret, so what looks like one in its code is a variable."""
        return replaced(code, (span for span in self.spans(code) if span.kind != SECRET), self.placeholder)

    def restore(self, value: Any) -> Any:
        def original(match: re.Match[str]) -> str:
            return self.values.get(match["digest"].lower(), match[0])

        return map_strings(value, lambda text: PLACEHOLDER.sub(original, text) if "_" in text else text)

    def restore_streamed(self, text: str, *, last: bool = False) -> str:
        """Holds back an ending that may turn out to be a placeholder."""
        before = self._letter_before
        text = before + self.held_back + text
        cut = len(text) if last or not self.values else settled_length(text)
        self.held_back = text[cut:]
        self._letter_before = "x" if not last and re.match("[A-Za-z]", text[:cut][-1:]) else ""  # Begins no kind.
        return str(self.restore(text[:cut]))[len(before) :]

    def placeholder(self, kind: str, value: str) -> str:
        if kind == SECRET:
            return f"[{SECRET}]"
        digest = salted_hmac(self.scope, value.encode(errors="replace"), algorithm="sha256").hexdigest()[:8]
        self.values[digest] = value
        return f"[{kind}_{digest}]"

    def spans(self, text: str, field: str = "") -> list[Span]:
        """In order, and apart. Of a name that overlaps an identifier or a longer name, the rest is masked too."""
        spans = identifiers_in(text, field)
        if not (names := [span for finder in self.finders for span in finder.spans(text)]):
            return spans
        taken = bytearray(len(text))
        for start, end in [span[:2] for span in spans] + [match.span() for match in PLACEHOLDER.finditer(text)]:
            taken[start:end] = b"\1" * (end - start)
        for name in sorted(names, key=lambda span: (span.start - span.end, span.start)):
            for start, end in [free.span() for free in _FREE.finditer(taken, name.start, name.end)]:
                if (start, end) == name[:2]:
                    spans.append(name)
                elif rest := _WITHOUT_MARGINS.search(text, start, end):
                    spans.append(Span(*rest.span(), name.kind))
                taken[start:end] = b"\1" * (end - start)
        return sorted(spans)

    def cut_before(self, text: str, place: int) -> int:
        """The nearest place, at or before this one, at which a cut leaves every value recognisable."""
        if not 0 < place < len(text):
            return place
        if any(text in finder.values for finder in self.finders if isinstance(finder, Names)):
            return 0
        first = max(place - LONGEST_VALUE, 0)
        around = text[first : place + LONGEST_VALUE]
        spans = [*identifiers_in(around), *(span for finder in self.finders for span in finder.spans(around))]
        for span in sorted(spans, key=lambda span: -span.end):
            if first + span.start - span.lead < place < first + span.end:
                place = first + span.start - span.lead
        return place
