"""Cuts text between personal values. Half of one would not be recognised, and would reach the model unmasked."""

from collections.abc import Collection
from functools import cached_property

from privacy.masking import Masker
from tools.plugin.context import Context


class Cutter:
    def __init__(self, context: Context, personal: Collection[str] = ()) -> None:
        self.context, self.personal = context, personal

    @cached_property
    def _masker(self) -> Masker:
        """Made on first use, since it takes queries and most texts need no cut."""
        return self.context.masks(self.personal)

    def between(self, text: str, start: int, end: int) -> str:
        """An edge inside a value moves back to that value's start, so consecutive pages still leave no gap."""
        return text[self._edge(text, start) : self._edge(text, end)]

    def start_of(self, text: str, length: int) -> str:
        return self.between(text, 0, length)

    def end_of(self, text: str, length: int) -> str:
        return self.between(text, max(len(text) - length, 0), len(text))

    def _edge(self, text: str, place: int) -> int:
        return self._masker.cut_before(text, place) if 0 < place < len(text) else place
