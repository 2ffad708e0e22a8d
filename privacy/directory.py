"""The names and usernames of everyone with an account, ready to be found in text."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from hashlib import sha256

from pydantic_core import from_json

from privacy.finding.names import Names, key_of
from privacy.finding.titles import TitledNames
from privacy.masking import Finder, Masker

SHORTEST_USERNAME = 4
COMMON_ACCOUNTS = "admin administrator demo director guest intern manager root service staff system test user"
TEXTS_REMEMBERED = 20_000


class Directory:
    """`people` are names by username. `other_names` are those of departments, regions and roles."""

    def __init__(self, people: Mapping[str, str], other_names: Iterable[str]) -> None:
        titled = TitledNames(people.values())
        words = {word for text in (*other_names, COMMON_ACCOUNTS) for word in key_of(text).split()}

        def can_only_be_a_person(username: str) -> bool:
            """`dokoro` can, but `east` is also a region, `mark` a verb and `10086` an amount."""
            key = key_of(username)
            is_ambiguous = username.isdigit() or key in titled.parts or words.issuperset(key.split())
            return len(username) >= SHORTEST_USERNAME and not is_ambiguous

        self.names = Names(filter(None, people.values()), filter(can_only_be_a_person, people), with_pinyin=True)
        self.finders: list[Finder] = [self.names, titled]
        self._found: dict[bytes, frozenset[str]] = {}  # By the digest of the text that held them.

    def finders_with(self, values: frozenset[str]) -> list[Finder]:
        return [*self.finders, _names(values)]

    def values_in(self, json_texts: Iterable[str]) -> frozenset[str]:
        """All that masking finds in these messages and results.

        A model may repeat such a value where no pattern would find it, as a passport's number without that word.
        """
        return frozenset[str]().union(*map(self._values_in, json_texts))

    def _values_in(self, json_text: str) -> frozenset[str]:
        """Every step asks about the same texts again, and the answer depends only on the text and this directory."""
        digest = sha256(json_text.encode()).digest()
        found = self._found.get(digest)
        if found is None:
            if len(self._found) >= TEXTS_REMEMBERED:
                self._found.clear()
            masker = Masker("", self.finders)
            masker.mask(from_json(json_text))
            found = self._found[digest] = frozenset(masker.values.values())
        return found


@lru_cache(maxsize=64)
def _names(values: frozenset[str]) -> Names:
    return Names(values)
