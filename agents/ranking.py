"""Ranks tools, or any other short descriptions, against a request: by its words, the glossary and meaning."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from rank_bm25 import BM25Plus

from knowledge import glossary
from knowledge.inference import client as inference
from knowledge.terms import terms_of
from tools.database import release_database
from tools.plugin import Tool

MEANING_WEIGHT = 5
READ_CHARACTERS = 600
_vectors: dict[str, np.ndarray] = {}


@dataclass(frozen=True)
class Entry:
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
    return Entry(meaning[:READ_CHARACTERS], " ".join([name, meaning, *arguments]))


def prepare(entries: Sequence[Entry], *, bulk: bool = False) -> None:
    """Embeds those that are new to this process."""
    if unknown := list({entry.meaning for entry in entries} - _vectors.keys()):
        _vectors.update(zip(unknown, inference.embed(unknown, bulk=bulk), strict=True))


@lru_cache(maxsize=64)
def _keywords(entries: tuple[Entry, ...]) -> BM25Plus:
    return BM25Plus([terms_of(entry.words) or [""] for entry in entries], delta=0)


def scores(entries: Sequence[Entry], requests: Sequence[str]) -> np.ndarray:
    """A row for each request. Without the inference server, words alone decide."""
    known = glossary.stored_entries()
    explained = [glossary.reword(request[:READ_CHARACTERS], entries=known).explained for request in requests]
    keywords = _keywords(tuple(entries))
    found = np.array([keywords.get_scores(list(dict.fromkeys(terms_of(text)))) for text in explained])
    found /= np.maximum(found.max(axis=1, keepdims=True), 2 * np.log(len(entries) + 1))
    release_database()
    with suppress(inference.InferenceUnavailable):
        prepare(entries)
        found += MEANING_WEIGHT * inference.embed(explained) @ np.array([_vectors[one.meaning] for one in entries]).T
    return found


def best_first(tools: Sequence[Tool], request: str) -> list[Tool]:
    if len(tools) < 2:
        return list(tools)
    [found] = scores(list(map(entry_of, tools)), [request])
    return [tools[place] for place in np.argsort(-found, kind="stable")]
