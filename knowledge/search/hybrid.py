"""Hybrid search: keywords and vectors, fused by score, then reranked as deep as could change the top."""

import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import date
from uuid import UUID

from django.db.models import QuerySet

from knowledge.indexing.chunking import with_heading
from knowledge.indexing.terms import is_chinese, tokenize
from knowledge.inference import client as inference
from knowledge.models import Chunk, Partition
from knowledge.search import candidates, duplicates, file_names, glossary
from knowledge.search.candidates import Candidate
from knowledge.search.follow_ups import in_context
from permissions.directory.names import start_of
from permissions.models import User

MAX_QUERY_CHARACTERS = 2000
MAX_RESULTS = 50
RERANKER_WEIGHT = 0.6
RERANK_FIRST, RERANK_NEXT, RERANK_AT_MOST = 6, 2, 20
# The reranker's log-odds for a passage that it is sure of.
SURE = 4
FAR_BEHIND = 3
NEAREST_CONSIDERED, TYPICAL_OF = 20, 5
WINDOW_KEYWORD_WEIGHT = 3
RERANKED_QUERY_CHARACTERS = 400
# Nothing is relevant if no hit reaches any of these.
MIN_LOG_ODDS, MIN_KEYWORD, MIN_SIMILARITY = -3.0, 3.0, 0.28


@dataclass
class Hit:
    chunk: Chunk
    candidate: Candidate
    log_odds: float | None = None  # That it answers the query, if the reranker was asked.
    score: float = 0
    copies: list["Hit"] = field(default_factory=list)  # Nearly the same passage in older documents.


@dataclass
class Search:
    """The results, and how they came about."""

    query: glossary.ExpandedQuery
    hits: list[Hit] = field(default_factory=list)
    considered: list[Hit] = field(default_factory=list)
    by_keyword: list[Candidate] = field(default_factory=list)
    by_vector: list[Candidate] = field(default_factory=list)
    milliseconds: dict[str, float] = field(default_factory=dict)

    @contextmanager
    def timing(self, stage: str) -> Iterator[None]:
        started = time.perf_counter()
        yield
        self.milliseconds[stage] = (time.perf_counter() - started) * 1000


def search(
    query: str,
    *,
    acting_user: User,
    collection: UUID | None = None,
    within: Collection[UUID] | None = None,
    since: date | None = None,
    until: date | None = None,
    top_k: int = 10,
    history: Sequence[str] = (),
) -> Search:
    """`history` holds the questions that came before, oldest first."""
    whole, earlier = in_context(query, history)
    found = Search(glossary.expand(whole, earlier))
    with found.timing("rights"):
        visible = Partition.objects.visible_to(acting_user).filter(chunks__gt=0)
        visible = visible if within is None else visible.filter(collection__in=within)
        partitions = list(visible.filter(collection=collection) if collection else visible)
    if not partitions:
        return found
    chunks = Chunk.objects.filter(document__partition__in=partitions)
    among = chunks.filter(document__dated__range=(since or date.min, until or date.max)) if since or until else None

    with found.timing("keywords"):
        keywords = candidates.keyword_scores(found.query, partitions, among)
        nominated = keywords.best(candidates.KEYWORD_CANDIDATES)
    with found.timing("vectors"):
        similarity = candidates.vector_similarity(found.query, partitions, among, nominated, top_k)
    with found.timing("fusion"):
        fused = candidates.fuse(keywords, nominated, similarity)
        found.by_keyword = sorted((one for one in fused if one.keyword), key=lambda one: -one.keyword)
        found.by_vector = sorted((one for one in fused if one.windows), key=lambda one: -one.vector)
        wanted, asked_for = max(top_k, RERANK_AT_MOST), set(keywords.shares)
        found.considered = _without_copies(_top_hits(found, fused[:wanted], chunks), asked_for)
        if len(found.considered) < min(wanted / 2, len(fused) - wanted):  # Copies took most of the places.
            found.considered = _without_copies(_top_hits(found, fused, chunks), asked_for)[:wanted]
    with found.timing("reranking"):
        # The context has settled the subject. Given it again, the reranker would answer the earlier question.
        asked = found.query if whole == query else glossary.expand(query)
        _rerank(start_of(asked.explained, RERANKED_QUERY_CHARACTERS), found.considered, keywords.shares)

    if any(_may_be_relevant(hit) for hit in found.considered):
        found.hits = _ranked(found.considered)[:top_k]
    return found


def _without_copies(hits: list[Hit], query_terms: set[str]) -> list[Hit]:
    """The newest of each group of copies stands for it, in the place of the one that matched best."""
    by_chunk = {hit.chunk.pk: hit for hit in hits}
    leaders = []
    for group in duplicates.grouped((hit.chunk for hit in hits), query_terms):
        newest, *copies = members = [by_chunk[chunk.pk] for chunk in group]
        best = max(member.candidate.fused for member in members)
        newest.candidate.allowance += best - newest.candidate.fused
        newest.copies = copies
        leaders.append(newest)
    return leaders


def _ranked(hits: list[Hit]) -> list[Hit]:
    """Copies follow the last hit that the reranker accepts, so that they crowd out none of those."""
    hits = sorted(hits, key=lambda hit: -hit.score)
    accepted = max((place for place, hit in enumerate(hits, 1) if _is_accepted(hit)), default=1)
    ranked = hits[:accepted]
    for group in (hit.copies for hit in hits[:accepted]):
        ranked += [replace(copy, score=hits[accepted - 1].score) for copy in group]
    ranked += hits[accepted:]
    return ranked + [replace(copy, score=hits[-1].score) for hit in hits[accepted:] for copy in hit.copies]


def _top_hits(found: Search, fused: list[Candidate], chunks: QuerySet[Chunk]) -> list[Hit]:
    nearest = found.by_vector[:NEAREST_CONSIDERED]
    wanted = {one.chunk_id: one for one in (*fused, *nearest)}
    stored = chunks.select_related("document").in_bulk(wanted)
    # Keywords cannot speak for a passage in the other language, so any passage that shares a word with the query
    # would beat it. It is credited with what keywords typically add, in this search, at its nearness in meaning.
    typical = sum(one.keyword for one in found.by_keyword[:TYPICAL_OF]) / max(
        sum(one.vector for one in nearest[:TYPICAL_OF]), 1
    )
    asked_in_chinese = is_chinese(found.query.variants[0])
    for pk, chunk in stored.items():
        if is_chinese(chunk.text) != asked_in_chinese:
            wanted[pk].allowance = max(typical * wanted[pk].vector - wanted[pk].keyword, 0)
    return sorted((Hit(chunk, wanted[pk]) for pk, chunk in stored.items()), key=lambda hit: -hit.candidate.fused)


def _rerank(query: str, hits: list[Hit], shares: dict[str, float]) -> None:
    """The reranker is most of the cost, so it stops at the first hit that has no real chance of leading."""
    done, lowest = 0, float(SURE)
    while batch := hits[done : min(done + (RERANK_NEXT if done else RERANK_FIRST), RERANK_AT_MOST)]:
        fused = batch[0].candidate.fused
        is_beaten = done and fused + RERANKER_WEIGHT * SURE < max(hit.score for hit in hits[:done])
        if is_beaten or fused < hits[0].candidate.fused - FAR_BEHIND:
            break
        passages = [_best_window(hit, shares) for hit in batch]
        for hit, log_odds in zip(batch, inference.rerank(query, passages).tolist(), strict=True):
            hit.log_odds, hit.score = log_odds, hit.candidate.fused + RERANKER_WEIGHT * log_odds
            lowest = min(lowest, log_odds)
        done += len(batch)
    for hit in hits[done:]:
        hit.score = hit.candidate.fused + RERANKER_WEIGHT * lowest


def _best_window(hit: Hit, shares: dict[str, float]) -> str:
    """The reranker's cost grows with length, so it reads only the part that is closest in meaning and words."""
    texts = [hit.chunk.text[start:end] for start, end in hit.chunk.spans]

    def closeness(number: int) -> float:
        shared = sum(shares[term] for term in shares.keys() & tokenize(texts[number]))
        return hit.candidate.windows.get(number, 0) + WINDOW_KEYWORD_WEIGHT * shared

    passage = with_heading(hit.chunk.heading, texts[max(range(len(texts)), key=closeness) if texts[1:] else 0])
    filename = hit.chunk.document.filename
    # The file's name is added where the query asks for something that only the name says.
    named = shares.keys() & file_names.tokenize_name(filename)
    return f"{file_names.as_words(filename)}\n{passage}" if named and named - set(tokenize(passage)) else passage


def _is_accepted(hit: Hit) -> bool:
    return hit.log_odds is not None and hit.log_odds >= MIN_LOG_ODDS


def _may_be_relevant(hit: Hit) -> bool:
    return _is_accepted(hit) or hit.candidate.keyword >= MIN_KEYWORD or hit.candidate.similarity >= MIN_SIMILARITY
