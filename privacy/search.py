"""Masking for a hosted embedding and reranking service."""

from privacy.directory import Directory
from privacy.finding.names import key_of
from privacy.finding.patterns import PERSON
from privacy.masking import Masker
from privacy.placeholders import SHORT_DIGITS


class SearchMasker(Masker):
    """Nothing is restored, so all spellings of a value can share one placeholder, in documents and queries alike."""

    digits = SHORT_DIGITS  # As in the vectors that are stored.

    def __init__(self, people: Directory) -> None:
        super().__init__("inference", people.finders)
        self.people = people

    def placeholder(self, kind: str, value: str) -> str:
        key = key_of(value)
        if kind == PERSON:
            key = self.people.names.value_of.get(key, key)
        elif kind in ("PHONE", "CARD", "ID"):
            key = "".join(filter(str.isalnum, key))
        if kind == "PHONE":
            key = key[-10:]  # The same with or without +86.
        return super().placeholder(kind, key)
