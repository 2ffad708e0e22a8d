"""Retrieval data sets in the BEIR layout, and the measure that they are scored by."""

import csv
import json
import math
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

DEPTH = 10


@dataclass(frozen=True)
class Query:
    text: str
    gains: dict[str, int]  # By file name.
    history: tuple[str, ...] = ()  # The asker's earlier turns.


@dataclass(frozen=True)
class Dataset:
    files: dict[str, str]
    queries: list[Query]


def read_dataset(folder: Path, split: str = "") -> Dataset:
    """Reads `corpus.jsonl`, `queries.jsonl` and `qrels.tsv`. Documents with identical texts become one file."""
    names: dict[str, str] = {}
    name_of = {}
    for row in json_lines(folder / "corpus.jsonl"):
        text = f"{row.get('title') or ''}\n\n{row['text']}".strip()
        name_of[str(row["_id"])] = names.setdefault(text, f"{len(names)}.txt")
    gains: dict[str, dict[str, int]] = {}
    with (folder / "qrels.tsv").open(encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            if int(row["score"]) > 0:
                gains.setdefault(row["query-id"], {})[name_of[row["corpus-id"]]] = int(row["score"])
    queries = [
        Query(row["text"], gains[str(row["_id"])], _earlier_turns(row))
        for row in json_lines(folder / "queries.jsonl")
        if str(row["_id"]) in gains and split in ("", row.get("metadata", {}).get("split"))
    ]
    return Dataset({name: text for text, name in names.items()}, queries)


def _earlier_turns(row: dict[str, Any]) -> tuple[str, ...]:
    return tuple(turn["text"] for turn in row.get("metadata", {}).get("history", ()) if turn["speaker"] == "user")


def json_lines(file: Path) -> list[dict[str, Any]]:
    with file.open(encoding="utf-8-sig") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def ndcg(ranking: Iterable[Hashable], gains: Mapping[Any, int]) -> float:
    """nDCG@10. Whatever appears several times in the ranking counts at its best place."""

    def discounted(values: list[int]) -> float:
        return sum(value / math.log2(place + 2) for place, value in enumerate(values[:DEPTH]))

    best_possible = discounted(sorted(gains.values(), reverse=True))
    return discounted([gains.get(one, 0) for one in dict.fromkeys(ranking)]) / best_possible
