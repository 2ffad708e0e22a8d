"""Ranks tools, or any other short descriptions, against a request: by its words, the glossary and meaning."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from rank_bm25 import BM25Plus

from common.database import release_database
from knowledge.indexing.terms import tokenize
from knowledge.inference import client as inference
from knowledge.search import glossary
from permissions.directory.names import start_of
from tools.plugin import Tool

MEANING_WEIGHT = 3
READ_CHARACTERS = 600
_vectors: dict[str, np.ndarray] = {}


class Entry(NamedTuple):
    meaning: str
    words: str


@lru_cache(maxsize=8192)
def entry_of(tool: Tool) -> Entry:
    name = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", tool.name)
    meaning = f"{tool.title}. {', '.join(tool.aliases)}. {tool.does} {tool.use_when}"
    arguments = [
        f"{argument.replace('_', ' ')} {schema.get('description', '')[:200]} {schema.get('enum', [])[:20]}"
        for argument, schema in tool.schema["properties"].items()
    ]
    return Entry(start_of(meaning, READ_CHARACTERS), " ".join([name, meaning, *arguments]))


def prepare(entries: Sequence[Entry], *, bulk: bool = False) -> None:
    """Embeds those that are new to this process."""
    if unknown := list({entry.meaning for entry in entries} - _vectors.keys()):
        _vectors.update(zip(unknown, inference.embed(unknown, bulk=bulk), strict=True))


class _Index:
    def __init__(self, entries: tuple[Entry, ...]) -> None:
        self.entries = entries
        self.keywords = BM25Plus([tokenize(entry.words) or [""] for entry in entries], delta=0)
        self.by_term = lru_cache(maxsize=1024)(lambda term: self.keywords.get_scores([term]))

    def by_words(self, text: str) -> np.ndarray:
        terms = [term for term in dict.fromkeys(tokenize(text)) if term in self.keywords.idf]
        return sum(map(self.by_term, terms), np.zeros(len(self.entries)))

    @cached_property
    def meanings(self) -> np.ndarray:
        """What sets each apart from the others."""
        prepare(self.entries)
        vectors = np.array([_vectors[one.meaning] for one in self.entries])
        vectors -= vectors.mean(axis=0)
        return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-6))


_index_of = lru_cache(maxsize=64)(_Index)


def scores(entries: Sequence[Entry], requests: Sequence[str], parts: Sequence[str] = ()) -> np.ndarray:
    """A row for each request, then for each part. Words alone decide for parts, and without the inference server."""
    index, known = _index_of(tuple(entries)), glossary.stored_entries()
    explained = [
        glossary.expand(start_of(text, READ_CHARACTERS), entries=known).explained for text in (*requests, *parts)
    ]
    found = np.array(list(map(index.by_words, explained)))
    found /= np.maximum(found.max(axis=1, keepdims=True), 2 * np.log(len(entries) + 1))
    release_database()
    with suppress(inference.InferenceUnavailable):
        meanings = inference.embed(explained[: len(requests)])
        found[: len(requests)] += MEANING_WEIGHT * meanings @ index.meanings.T
    return found


def best_first(tools: Sequence[Tool], request: str) -> list[Tool]:
    if len(tools) < 2:
        return list(tools)
    [found] = scores(list(map(entry_of, tools)), [request])
    return [tools[place] for place in np.argsort(-found, kind="stable")]
