"""The model provider gets no secrets or personal identifiers: it sees stable placeholders instead."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any
from uuid import UUID

from ahocorasick_rs import AhoCorasick, MatchKind
from django.utils.crypto import salted_hmac

from agents.models import Task
from audit.identifiers import SECRET, map_strings, replace_identifiers
from permissions.models import User
from tools.models import Call

# Models sometimes drop the brackets.
_PLACEHOLDER = re.compile(r"\[([A-Z]{2,6}_[0-9a-f]{8})\]|(?<![A-Za-z])([A-Z]{2,6}_[0-9a-f]{8})")
_UNFINISHED = re.compile(r"(?:\[|(?:\[|(?<![A-Za-z]))[A-Z]{1,6}(?:_[0-9a-f]{0,8})?)\Z")


@lru_cache(maxsize=32)
def _finder(names: frozenset[str]) -> AhoCorasick:
    spellings = {name for name in names if len(name) > 1}
    spellings |= {spelling for name in spellings if " " in name for spelling in (name.lower(), name.upper())}
    return AhoCorasick(spellings, MatchKind.LeftmostLongest)


def _joins_a_word(edge: str, neighbour: str) -> bool:
    return all(character.isascii() and character.isalnum() for character in (edge, neighbour or " "))


class Masker:
    """Placeholders are keyed hashes, so any worker arrives at the same ones without storing a table."""

    def __init__(self, scope: str, personal_values: Iterable[str]) -> None:
        self.scope = scope
        directory = frozenset(User.objects.exclude(name="").order_by().values_list("name", flat=True))
        self.finders = [_finder(directory), _finder(frozenset(personal_values))]
        self.values: dict[str, str] = {}
        self.held_back = ""

    @classmethod
    def of_conversation(cls, conversation: UUID) -> "Masker":
        calls = Call.objects.filter(run__in=Task.objects.filter(conversation=conversation)).exclude(personal_values=[])
        found = calls.order_by().values_list("personal_values", flat=True)
        return cls(str(conversation), (value for values in found for value in values))

    def mask(self, value: Any) -> Any:
        return map_strings(value, self._mask_text)

    def restore(self, value: Any) -> Any:
        def original(match: re.Match[str]) -> str:
            return self.values.get(match[1] or match[2], match[0])

        return map_strings(value, lambda text: _PLACEHOLDER.sub(original, text))

    def restore_streamed(self, text: str, *, last: bool = False) -> str:
        """Holds back an ending that may turn out to be a placeholder."""
        text = self.held_back + text
        unfinished = None if last or not self.values else _UNFINISHED.search(text)
        cut = unfinished.start() if unfinished else len(text)
        self.held_back = text[cut:]
        return str(self.restore(text[:cut]))

    def _placeholder(self, kind: str, value: str) -> str:
        if kind == SECRET:
            return f"[{SECRET}]"
        name = f"{kind}_{salted_hmac(self.scope, value, algorithm='sha256').hexdigest()[:8]}"
        self.values[name] = self.restore(value)
        return f"[{name}]"

    def _mask_text(self, text: str) -> str:
        text = replace_identifiers(text, self._placeholder)
        spans = [span[1:] for finder in self.finders for span in finder.find_matches_as_indexes(text)]
        taken = {place for match in _PLACEHOLDER.finditer(text) for place in range(*match.span())} if spans else set()
        pieces, position = [], 0
        for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
            inside_a_word = _joins_a_word(text[start], text[start - 1 : start]) or _joins_a_word(
                text[end - 1], text[end : end + 1]
            )
            if start >= position and start not in taken and not inside_a_word:
                pieces += [text[position:start], self._placeholder("PERSON", text[start:end])]
                position = end
        return "".join([*pieces, text[position:]])
