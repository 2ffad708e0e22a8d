"""Scores search on labelled questions, stage by stage."""

import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from insights.evaluation.datasets import DEPTH, ndcg
from knowledge.models import Chunk
from knowledge.search.hybrid import MAX_QUERY_CHARACTERS, MAX_RESULTS, search
from permissions.models import User


@dataclass(frozen=True)
class Case:
    question: str
    user: User
    collection: UUID | None
    key: Callable[[Chunk], Hashable]  # What a passage counts as.
    gains: Mapping[Any, int]
    history: tuple[str, ...] = ()


@dataclass
class Scorecard:
    by_stage: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    milliseconds: list[float] = field(default_factory=list)
    right_first: int = 0
    missed: list[str] = field(default_factory=list)
    unanswered: int = 0

    def score(self, case: Case) -> None:
        started = time.perf_counter()
        question = case.question[:MAX_QUERY_CHARACTERS]
        found = search(
            question, acting_user=case.user, collection=case.collection, top_k=MAX_RESULTS, history=case.history
        )
        self.milliseconds.append((time.perf_counter() - started) * 1000)
        stages = {
            "Keywords alone": [one.chunk_id for one in found.by_keyword[:MAX_RESULTS]],
            "Vectors alone": [one.chunk_id for one in found.by_vector[:MAX_RESULTS]],
            "Fused": [hit.chunk.pk for hit in found.considered],
            "Reranked": [hit.chunk.pk for hit in found.hits],
        }
        chunks = Chunk.objects.select_related("document").in_bulk({pk for ids in stages.values() for pk in ids})
        for stage, ids in stages.items():
            self.by_stage[stage].append(ndcg((case.key(chunks[pk]) for pk in ids if pk in chunks), case.gains))
        self.right_first += bool(found.hits) and case.key(found.hits[0].chunk) in case.gains
        self.unanswered += not found.hits
        if not self.by_stage["Reranked"][-1]:
            self.missed.append(case.question)

    def report(self) -> str:
        count = len(self.milliseconds)
        rows = [
            (f"nDCG@{DEPTH}, {stage.lower()}", f"{statistics.mean(scores):.3f}")
            for stage, scores in self.by_stage.items()
        ]
        rows += [
            ("Right one first", f"{self.right_first} of {count}"),
            (f"Right one in the top {DEPTH}", f"{count - len(self.missed)} of {count}"),
            ("Said nothing is relevant", f"{self.unanswered} of {count}"),
            ("Median time", f"{statistics.median(self.milliseconds):.0f} ms"),
        ]
        return "\n".join(f"{name:28}{value}" for name, value in rows)
