"""Swaps secrets and identifiers for placeholders, and placeholders back for their values."""

import re
from collections.abc import Hashable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from hmac import HMAC
from typing import Any, Protocol

from django.utils.crypto import salted_hmac

from common.text import map_strings
from privacy.finding.identifiers import Span, changed_as_text, identifiers_in, map_fields, replace_spans
from privacy.finding.names import Names
from privacy.finding.numbers import Figure, spelled
from privacy.finding.patterns import PERSON, SECRET
from privacy.placeholders import DIGITS, PLACEHOLDER, REMOVED, settled_length

LONGEST_VALUE, LONGEST_MOVED = 8000, 120
_PROSE_IN_A_SCHEMA = ("description", "title", "enum", "const", "default", "examples")
_FREE = re.compile(rb"\x00+")
_WITHOUT_MARGINS = re.compile(r"\w(?:.*\w)?", re.S)


class Finder(Hashable, Protocol):
    def spans(self, text: str) -> Iterator[Span]: ...


class Masker:
    """Placeholders are keyed hashes, so any worker arrives at the same ones without storing a table."""

    digits = DIGITS

    def __init__(self, scope: str, finders: Sequence[Finder]) -> None:
        self.scope, self.finders = scope, tuple(finders)
        self.figures = [one.figures for one in finders if isinstance(one, Names) and one.figures.all]
        self.values: dict[str, str] = {}
        self._shared: set[str] = set()  # Digests that two values share. Neither is restored.
        self.held_back = self._letter_before = ""

    def mask(self, value: Any, *, restored: bool = False) -> Any:
        """A masked copy of a JSON value.

        Pass `restored` for what a model wrote, since a short personal number may have been restored anywhere in it.
        """

        @cache
        def text(text: str, field: str) -> str:
            return replace_spans(text, self.spans(text, field, restored=restored), self.placeholder)

        def figure(number: Figure, field: str) -> Any:
            masked = changed_as_text(number, field, text)
            if masked is number and any(known.holds(number, field, restored=restored) for known in self.figures):
                return self.placeholder(PERSON, spelled(number).removesuffix(".0"))
            return masked

        return map_fields(value, text, figure=figure if self.figures else None)

    def mask_declarations(self, declarations: list[dict[str, Any]]) -> list[dict[str, Any]]:
        """Names and keywords stay, or a schema would no longer be its tool's."""
        return list(self._mask_schema(declarations))

    def _mask_schema(self, node: Any, key: str = "") -> Any:
        if isinstance(node, dict):
            return {name: self._mask_schema(item, name) for name, item in node.items()}
        if key not in _PROSE_IN_A_SCHEMA:
            return [self._mask_schema(item) for item in node] if isinstance(node, list) else node
        if isinstance(node, str):
            return replace_spans(node, _spans_in_a_schema(node, self.finders), self.placeholder)
        return self.mask(node)

    def restore(self, value: Any) -> Any:
        return map_strings(value, lambda text: PLACEHOLDER.sub(self._original, text) if "_" in text else text)

    def _original(self, match: re.Match[str]) -> str:
        written = match["digest"].lower()
        meant = [written] if len(written) == self.digits else [one for one in self.values if one.startswith(written)]
        return self.values.get(meant[0], match[0]) if len(meant) == 1 and meant[0] not in self._shared else match[0]

    def restore_streamed(self, text: str, *, last: bool = False) -> str:
        """Holds back an ending that may turn out to be a placeholder."""
        before = self._letter_before
        text = before + self.held_back + text
        cut = len(text) if last or not self.values else settled_length(text)
        self.held_back = text[cut:]
        # The next piece must know whether it starts in the middle of a word. No placeholder begins with an x.
        self._letter_before = "x" if not last and re.match("[A-Za-z]", text[:cut][-1:]) else ""
        return str(self.restore(text[:cut]))[len(before) :]

    def placeholder(self, kind: str, value: str) -> str:
        if kind == SECRET:
            return REMOVED
        keyed = self._keyed.copy()
        keyed.update(value.encode(errors="surrogatepass"))
        digest = keyed.hexdigest()[: self.digits]
        if self.values.setdefault(digest, value) != value:
            self._shared.add(digest)
        return f"[{kind}_{digest}]"

    @cached_property
    def _keyed(self) -> HMAC:
        return salted_hmac(self.scope, b"", algorithm="sha256")

    def spans(self, text: str, field: str = "", *, restored: bool = False) -> list[Span]:
        """What to mask, in order and without overlaps. If another span covers part of a name, the rest counts too."""
        spans = identifiers_in(text, field)
        if not (names := self._known_in(text, restored=restored)):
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

    def _known_in(self, text: str, *, restored: bool = False) -> list[Span]:
        found = [span for finder in self.finders for span in finder.spans(text)]
        for known in self.figures:
            found += known.spans(text, restored=restored)
        return found

    def cut_before(self, text: str, place: int) -> int:
        """The nearest place, at or before this one, at which a cut leaves every value recognisable."""
        if not 0 < place < len(text):
            return place
        if any(text in finder.values for finder in self.finders if isinstance(finder, Names)):
            return 0
        first = max(place - LONGEST_VALUE, 0)
        around = text[first : place + LONGEST_VALUE]
        spans = [*identifiers_in(around), *self._known_in(around)]
        for span in sorted(spans, key=lambda span: -span.end):
            if first + span.start - span.lead < place < first + span.end:
                place = first + span.start - span.lead
        return place

    def rejoined(self, pieces: Sequence[str]) -> list[str]:
        """Moves each value that is split between two pieces into the second, with the words that show what it is."""
        whole = list(pieces)
        for place in range(1, len(whole)):
            before, after = whole[place - 1], whole[place]
            if before.endswith("\n\n"):
                continue
            end = before[-LONGEST_MOVED:]
            moved = end[self.cut_before(end + after[:LONGEST_MOVED], len(end)) :]
            whole[place - 1], whole[place] = before.removesuffix(moved), moved + after
        return whole


@lru_cache(maxsize=8192)
def _spans_in_a_schema(text: str, finders: tuple[Finder, ...]) -> list[Span]:
    """The same descriptions are sent at every step. A finder never changes, so neither does the answer."""
    return Masker("", finders).spans(text)
