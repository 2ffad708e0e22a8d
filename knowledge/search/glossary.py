"""Applies the company's glossary to a query."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from knowledge.models import GlossaryEntry
from knowledge.models.content import split_names

MAX_VARIANTS = 12


@dataclass(frozen=True)
class ExpandedQuery:
    explained: str  # The query with the other names beside each one that it uses, for a model to read.
    variants: list[str]  # The query itself, then with one name swapped at a time, for keywords.
    earlier: str = ""  # The questions that it follows. They count for less, since the subject may have changed.


def _key(name: str) -> str:
    return unicodedata.normalize("NFKC", name).lower()


def _pattern(name: str) -> str:
    """A Latin name must not match inside a word, though it may be plural."""
    before = "(?<![a-z0-9])" if name[0].isascii() else ""
    after = "(?=s?(?![a-z0-9]))" if name[-1].isascii() else ""
    return before + re.escape(name) + after


@lru_cache(maxsize=2)
def _compiled(entries: tuple[str, ...]) -> tuple[re.Pattern[str], dict[str, list[str]]]:
    others: dict[str, list[str]] = {}
    for names in map(split_names, entries):
        for name in names:
            others.setdefault(_key(name), []).extend(other for other in names if other != name)
    patterns = map(_pattern, sorted(others, key=len, reverse=True))
    return re.compile(f"({'|'.join(patterns) or '(?!)'})(s(?![a-z]))?", re.I), others


def stored_entries() -> tuple[str, ...]:
    return tuple(GlossaryEntry.objects.values_list("names", flat=True))


def expand(query: str, earlier: str = "", entries: tuple[str, ...] | None = None) -> ExpandedQuery:
    pattern, others = _compiled(stored_entries() if entries is None else entries)
    query = " ".join(unicodedata.normalize("NFKC", query).split())
    variants = [query]

    def explain(match: re.Match[str]) -> str:
        names = others.get(_key(match[1]), [])
        variants.extend(f"{query[: match.start()]} {name} {query[match.end() :]}" for name in names)
        return f"{match[0]} ({', '.join(names)})"

    return ExpandedQuery(pattern.sub(explain, query, count=MAX_VARIANTS), variants[:MAX_VARIANTS], earlier)
