"""The first stage of search: keywords and vectors each nominate chunks, and both then score all of them."""

from dataclasses import dataclass, field

import numpy as np
from django.conf import settings
from django.db.models import QuerySet

from knowledge.indexing import keyword_index, vector_index
from knowledge.indexing.terms import codes_in, tokenize
from knowledge.inference import client as inference
from knowledge.models import Chunk, Partition
from knowledge.search.glossary import ExpandedQuery

KEYWORD_CANDIDATES, VECTOR_CANDIDATES = 60, 120
COVERAGE_WEIGHT, CODE_WEIGHT = 7, 3
EARLIER_KEYWORD_WEIGHT, EARLIER_VECTOR_WEIGHT = 0.4, 0.4
# Below this the spread of a few similar candidates is noise, and must not be blown up.
SMALLEST_SPREAD = 0.05


@dataclass
class Candidate:
    """Scores are in standard deviations of the candidates' similarity to the query."""

    chunk_id: int
    keyword: float
    windows: dict[int, float] = field(default_factory=dict)
    vector: float = 0
    similarity: float = 0  # Of its nearest window, before it is standardised.
    allowance: float = 0  # A bonus for a passage in the other language, or one whose older copy scored higher.

    @property
    def fused(self) -> float:
        return self.keyword + self.allowance + self.vector


@dataclass(frozen=True)
class KeywordScores:
    chunk_ids: np.ndarray  # Ascending.
    scores: np.ndarray
    shares: dict[str, float]  # How much of the query's weight each term carries.

    def best(self, count: int) -> list[int]:
        top = np.argpartition(-self.scores, count)[:count] if count < len(self.scores) else slice(None)
        return list(self.chunk_ids[top].tolist())

    def of(self, chunk_id: int) -> float:
        place = self.chunk_ids.searchsorted(chunk_id)
        return float(self.scores[place]) if place < len(self.scores) and self.chunk_ids[place] == chunk_id else 0.0


def keyword_scores(query: ExpandedQuery, partitions: list[Partition], among: QuerySet[Chunk] | None) -> KeywordScores:
    """BM25, as a share of what a chunk that holds every term would get.

    Scaling by the best hit instead would crown a chance match in the query's language over the answer in the other.
    """
    variants = [terms for terms in map(tokenize, query.variants) if terms]
    codes = codes_in(query.variants[0])
    earlier = list(dict.fromkeys(tokenize(query.earlier)))
    matches = keyword_index.match(codes.union(earlier, *variants), partitions)
    scores = np.zeros(len(matches.chunk_ids), np.float32)
    shares: dict[str, float] = {}
    for terms in variants:
        total = sum(map(matches.idf, terms))
        np.maximum(scores, COVERAGE_WEIGHT * matches.bm25(terms) / total, out=scores)
        shares |= {term: matches.idf(term) / total for term in terms}
    if earlier:
        scores += EARLIER_KEYWORD_WEIGHT * COVERAGE_WEIGHT * matches.bm25(earlier) / sum(map(matches.idf, earlier))
    for code in codes & matches.by_term.keys():
        scores[matches.by_term[code][0]] += CODE_WEIGHT * matches.idf(code) / matches.idf("")
    found = np.flatnonzero(scores)
    if among is not None:
        found = found[np.isin(matches.chunk_ids[found], np.fromiter(among.values_list("pk", flat=True), int))]
    return KeywordScores(matches.chunk_ids[found], scores[found], shares)


def vector_similarity(
    query: ExpandedQuery, partitions: list[Partition], among: QuerySet[Chunk] | None, also: list[int], top_k: int
) -> dict[int, dict[int, float]]:
    """The windows of the nearest chunks, and of those in `also`."""
    space = vector_index.active_space()
    if space is None:
        return {}
    try:
        vector, *earlier = inference.embed(list(filter(None, [query.explained, query.earlier])), model=space.model)
    except inference.InferenceUnavailable:
        if space.model == settings.EMBEDDING_MODEL:
            raise
        return {}  # The model that is being replaced is gone already.
    if earlier:
        vector = vector + EARLIER_VECTOR_WEIGHT * earlier[0]
        vector /= np.linalg.norm(vector)
    nearest = vector_index.nearest(space, vector, partitions, among, max(VECTOR_CANDIDATES, 4 * top_k))
    return vector_index.similarity(space, vector, {*nearest, *also})


def fuse(keywords: KeywordScores, nominated: list[int], similarity: dict[int, dict[int, float]]) -> list[Candidate]:
    """Best first."""
    best = np.array([max(windows.values()) for windows in similarity.values()] or [0])
    mean, spread = float(best.mean()), max(float(best.std()), SMALLEST_SPREAD)
    candidates = []
    for chunk_id in sorted({*nominated, *similarity}):
        windows = {number: (value - mean) / spread for number, value in similarity.get(chunk_id, {}).items()}
        vector = max(windows.values(), default=0)
        candidates.append(Candidate(chunk_id, keywords.of(chunk_id), windows, vector, mean + vector * spread))
    return sorted(candidates, key=lambda candidate: -candidate.fused)
