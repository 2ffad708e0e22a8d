"""Hybrid search: keywords and vectors, fused by score, then reranked."""

from collections import defaultdict
from dataclasses import dataclass
from uuid import UUID

import numpy as np

from knowledge import keyword_index, vector_index
from knowledge.chunking import with_heading
from knowledge.inference import client as inference
from knowledge.models import Chunk, Collection, IndexSize
from knowledge.terms import terms_of
from permissions.models import User

MAX_QUERY_CHARACTERS = 2000
MAX_RESULTS = 50
KEYWORD_CANDIDATES, VECTOR_CANDIDATES = 60, 120
VECTOR_WEIGHT = 1.5
RERANKED = 12
RERANKER_WEIGHT = 0.5


@dataclass(frozen=True)
class Hit:
    chunk: Chunk
    score: float
    log_odds: float | None  # The reranker's view of whether it answers the query, if it was asked.


def search(query: str, *, acting_user: User, collection: UUID | None = None, top_k: int = 10) -> list[Hit]:
    collections = Collection.objects.visible_to(acting_user)
    if collection:
        collections = collections.filter(pk=collection)
    sizes = list(IndexSize.objects.filter(collection__in=collections, chunks__gt=0))
    if not sizes:
        return []

    matches = keyword_index.match(terms_of(query), sizes)
    candidates = set(matches.best(KEYWORD_CANDIDATES))
    windows: dict[int, list[tuple[int, int, float]]] = defaultdict(list)
    if space := vector_index.current_space():
        [vector] = inference.embed([query])
        candidates.update(vector_index.nearest(space, vector, sizes, max(VECTOR_CANDIDATES, 4 * top_k)))
        for chunk_id, start, end, cosine in vector_index.likeness(space, vector, list(candidates)):
            windows[chunk_id].append((start, end, cosine))
    if not candidates:
        return []

    ids = sorted(candidates)
    cosines = np.array([max((cosine for *_, cosine in windows[one]), default=0) for one in ids])
    fused = _standardised(matches.scores_of(ids)) + VECTOR_WEIGHT * _standardised(cosines)
    leaders = np.argsort(-fused, kind="stable")[: max(top_k, RERANKED)]
    stored = Chunk.objects.filter(document__collection__in=collections).select_related("document").defer("terms")
    chunks = stored.in_bulk([ids[place] for place in leaders])
    ranked = [(chunks[ids[place]], float(fused[place])) for place in leaders if ids[place] in chunks]
    if not ranked:
        return []

    head, tail = ranked[:RERANKED], ranked[RERANKED:]
    log_odds = inference.rerank(query, [_best_window(chunk, windows[chunk.pk], matches.weights) for chunk, _ in head])
    hits = [
        Hit(chunk, score + RERANKER_WEIGHT * float(odds), float(odds))
        for (chunk, score), odds in zip(head, log_odds, strict=True)
    ]
    hits += [Hit(chunk, score + RERANKER_WEIGHT * float(log_odds.min()), None) for chunk, score in tail]
    return sorted(hits, key=lambda hit: -hit.score)[:top_k]


def _standardised(scores: np.ndarray) -> np.ndarray:
    return np.asarray((scores - scores.mean()) / (scores.std() or 1))


def _best_window(chunk: Chunk, windows: list[tuple[int, int, float]], weights: dict[str, float]) -> str:
    """The reranker's cost grows with length, so it reads only the part that is closest in meaning and words."""

    def closeness(window: tuple[int, int, float]) -> float:
        start, end, cosine = window
        shared = weights.keys() & terms_of(chunk.text[start:end])
        return cosine + 0.5 * sum(weights[term] for term in shared) / (sum(weights.values()) or 1)

    start, end, _ = max(windows, key=closeness, default=(0, len(chunk.text), 0))
    return with_heading(chunk.heading, chunk.text[start:end])
