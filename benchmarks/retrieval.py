"""Ranking, search time and ingest speed through the REST API, alone or beside Open WebUI.

python -m benchmarks.retrieval FOLDER[:SPLIT]... [--peer VENV] [--sample N]
"""

import argparse
import random
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import Protocol

from benchmarks.support.peer import PeerServer
from insights.evaluation.datasets import Dataset, ndcg, read_dataset
from tests.support.stack import Api, Stack

WARM_UP = Dataset({f"{number}.txt": f"Warm-up text number {number}. 预热。" for number in range(24)}, [])


class System(Protocol):
    name: str

    def ingest(self, files: dict[str, str]) -> float:
        """Returns the seconds until every file can be found."""

    def search(self, query: str) -> list[str]:
        """Returns a file name for each hit, best first."""


class WorkMate:
    name = "WorkMate"

    def __init__(self, api: Api) -> None:
        self.api = api
        api.headers["Connection"] = "keep-alive"

    def ingest(self, files: dict[str, str]) -> float:
        self.collection = self.api.collection()
        started = time.perf_counter()
        with ThreadPoolExecutor(4) as threads:
            list(threads.map(lambda name: self.api.upload(self.collection, name, files[name].encode()), files))
        # Pending first, since a document passes from there to indexing.
        while self._any("pending") or self._any("indexing"):
            time.sleep(0.2)
        seconds = time.perf_counter() - started
        assert not self._any("failed") and not self._any("pending"), "Not every file was indexed."
        return seconds

    def _any(self, status: str) -> bool:
        return bool(
            self.api.get("documents/", params={"collection": self.collection, "status": status}).json()["results"]
        )

    def search(self, query: str) -> list[str]:
        return [hit["filename"] for hit in self.api.search(query, collection=self.collection, top_k=50)]


def measure(systems: list[System], dataset: Dataset) -> None:
    ingest = [system.ingest(dataset.files) for system in systems]
    seconds: list[list[float]] = [[] for _ in systems]
    scores: list[list[float]] = [[] for _ in systems]
    # In turns, so that a slow spell of the machine falls on both.
    for query in dataset.queries:
        for place, system in enumerate(systems):
            started = time.perf_counter()
            ranking = system.search(query.text)
            seconds[place].append(time.perf_counter() - started)
            scores[place].append(ndcg(ranking, query.gains))
    medians = [statistics.median(times) for times in seconds]
    for place, system in enumerate(systems):
        print(
            f"  {system.name:11} nDCG@10 {statistics.mean(scores[place]):.3f}",
            f"search median {medians[place] * 1000:.0f} ms, mean {statistics.mean(seconds[place]) * 1000:.0f} ms",
            f"ingest {len(dataset.files) / ingest[place]:.1f} files a second",
            sep="   ",
        )
    if systems[1:]:
        print(f"  WorkMate searches {medians[1] / medians[0]:.1f}× and ingests {ingest[1] / ingest[0]:.1f}× as fast.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sets", nargs="+", metavar="FOLDER[:SPLIT]", help="a data set in the BEIR layout")
    parser.add_argument("--peer", type=Path, metavar="VENV", help="a virtual environment with open-webui[postgres]")
    parser.add_argument("--sample", type=int, metavar="N", help="a seeded sample of the queries, instead of all")
    options = parser.parse_args()

    with ExitStack() as running:
        scratch = Path(running.enter_context(tempfile.TemporaryDirectory()))
        stack = running.enter_context(Stack(scratch / "home"))
        systems: list[System] = [WorkMate(stack.api("admin"))]
        if options.peer:
            systems.append(running.enter_context(PeerServer(options.peer, scratch / "peer", stack)))
        for system in systems:
            system.ingest(WARM_UP.files)
            system.search("warm-up 预热")

        for name in options.sets:
            folder, _, split = name.partition(":")
            dataset = read_dataset(Path(folder), split)
            if options.sample:
                dataset = Dataset(dataset.files, random.Random(0).sample(dataset.queries, options.sample))
            print(f"{Path(folder).name}: {len(dataset.files)} files, {len(dataset.queries)} queries", flush=True)
            measure(systems, dataset)


if __name__ == "__main__":
    main()
