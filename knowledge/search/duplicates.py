"""Tells which passages say nearly the same, as copies and versions of one document do."""

import re
from collections import defaultdict
from collections.abc import Iterable
from datetime import date, datetime

from knowledge.models import Chunk
from knowledge.search.file_names import tokenize_name

# The share of their terms that two passages have in common.
NEARLY_THE_SAME = 0.8


def grouped(chunks: Iterable[Chunk], query_terms: set[str]) -> list[list[Chunk]]:
    """Groups in the order of their first chunks, each with its newest document first.

    Passages that the query can tell apart are never alike: one contract of a template may be the one that it names.
    """
    groups: list[list[Chunk]] = []
    comparable: dict[frozenset[str], list[tuple[set[str], list[Chunk]]]] = defaultdict(list)
    for chunk in chunks:
        terms = set(chunk.terms.split())
        others = comparable[frozenset(terms & query_terms)]
        terms.difference_update(tokenize_name(chunk.document.filename))
        for known, group in others:
            is_elsewhere = all(one.document_id != chunk.document_id for one in group)
            if is_elsewhere and len(terms & known) >= NEARLY_THE_SAME * max(len(terms | known), 1):
                group.append(chunk)
                break
        else:
            groups.append([chunk])
            others.append((terms, groups[-1]))
    return [sorted(group, key=_recency, reverse=True) for group in groups]


def _recency(chunk: Chunk) -> tuple[date, list[int], datetime]:
    """Files that came on one day are told apart by the year or version number in their names."""
    document = chunk.document
    return document.dated, [int(number) for number in re.findall(r"\d+", document.filename)], document.created_at
