"""Chat, start and memory, beside Open WebUI in one run. Masking, rights and audit are on, as they always are.

python -m benchmarks.beside_peer MODEL_URL [DATA_SET] --peer VENV

MODEL_URL is a Chat Completions server that says "word" 200 times, 20 ms apart, and calls its model `standin`.
"""

import argparse
import asyncio
import itertools
import secrets
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack
from functools import partial
from pathlib import Path
from statistics import median, quantiles

import psutil

from benchmarks.retrieval import System, WorkMate
from benchmarks.support import chatting
from benchmarks.support.chatting import Chat
from benchmarks.support.peer import Peer, PeerServer
from benchmarks.support.processes import family, peak_of
from insights.evaluation.datasets import Dataset, read_dataset
from tests.support.stack import Stack

AT_ONCE, SINGLE_CHATS, ROUNDS, STARTS, QUERIES = 50, 5, 3, 3, 20
PEER, MODEL = "Open WebUI", "model"
TURNS = ("first message", "follow-up")
Person = Callable[[], AbstractAsyncContextManager[Chat]]
_numbers = itertools.count(1000)


def _new_question() -> str:
    """No question is asked twice, so no cache of questions could help."""
    number = next(_numbers)
    return chatting.QUESTIONS[number % len(chatting.QUESTIONS)].format(number)


async def timed(people: list[Person]) -> dict[str, list[chatting.Timing]]:
    """All send their first message at the same moment, and later their follow-up."""
    timings = {}
    async with AsyncExitStack() as pages:
        chats = [await pages.enter_async_context(open_chat()) for open_chat in people]
        for turn in TURNS:
            await asyncio.sleep(2 if len(people) > 1 else 0.5)  # What the last turn left to do is not timed.
            timings[turn] = await asyncio.gather(*(chat(_new_question()) for chat in chats))
            assert {one.text.count("word") for one in timings[turn]} == {200}, "An answer was not whole."
    return timings


def p95(times: list[float]) -> float:
    return quantiles(times, n=20, method="inclusive")[-1]


async def delays(
    systems: dict[str, list[Person]], singles: int = SINGLE_CHATS, rounds: int = ROUNDS
) -> dict[str, dict[str, float]]:
    """In ms, less the model's own time. In turns, so that a slow spell of the machine falls on all."""
    seen: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for name, people in systems.items():
        await timed(people if name != MODEL else people[:1])
    for number in range(singles):
        for name, people in systems.items():
            for turn, [timing] in (await timed([people[number]])).items():
                seen[f"One chat, {turn}, first word"][name].append(timing.first)
    for _ in range(rounds):
        for name, people in systems.items():
            for turn, timings in (await timed(people)).items():
                seen[f"{AT_ONCE} chats, {turn}, first word, p95"][name].append(p95([one.first for one in timings]))
                seen[f"{AT_ONCE} chats, {turn}, whole answer, p95"][name].append(p95([one.whole for one in timings]))
    return {
        figure: {name: (median(times) - median(by[MODEL])) * 1000 for name, times in by.items() if name != MODEL}
        for figure, by in seen.items()
    }


async def chat_figures(stack: Stack, peer: Peer, model_url: str) -> dict[str, dict[str, float]]:
    people, url = chatting.new_people(stack, AT_ONCE), str(peer.client.base_url).rstrip("/")
    accounts = (
        {"name": f"P{n}", "email": f"p{n}@peer.example", "password": secrets.token_hex(), "role": "user"}
        for n in range(AT_ONCE)
    )
    tokens = [peer.post("auths/add", json=account)["token"] for account in accounts]
    return await delays(
        {
            MODEL: [partial(chatting.with_model, model_url)] * AT_ONCE,
            "WorkMate": [partial(chatting.with_api, stack.url, token) for token, _ in people],
            "WorkMate's page": [partial(chatting.with_page, stack.url, cookie) for _, cookie in people],
            PEER: [partial(chatting.with_peer, url, token) for token in tokens],
        }
    )


def peak_memory(system: System, dataset: Dataset, processes: Callable[[], list[psutil.Process]]) -> float:
    with peak_of(processes) as samples:
        system.ingest(dataset.files)
        for query in dataset.queries[:QUERIES]:
            assert system.search(query.text)
    return max(samples)


def seconds_to_start(server: Stack | PeerServer) -> float:
    server.stop()
    started = time.perf_counter()
    server.start()
    return time.perf_counter() - started


def start_and_memory(
    home: Path, server: PeerServer, peer: Peer, data_set: Path, model_url: str
) -> dict[str, dict[str, float]]:
    """Without the demo company, whose systems are no part of WorkMate. Only ours is counted with its database."""
    dataset = read_dataset(data_set, "")
    with Stack(home, OPENAI_BASE_URL=model_url) as plain:
        starts = [(seconds_to_start(plain), seconds_to_start(server)) for _ in range(STARTS)]
        ours = peak_memory(WorkMate(plain.api("admin")), dataset, lambda: family(plain.process.pid))
    theirs = peak_memory(peer, dataset, lambda: family(server.process.pid))
    return {
        "Second start, s": dict(zip(["WorkMate", PEER], map(median, zip(*starts, strict=True)), strict=True)),
        "Peak memory, MB": {"WorkMate": ours, PEER: theirs},
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("model_url")
    parser.add_argument("data_set", type=Path, nargs="?", help="a folder in the BEIR layout, for start and memory")
    parser.add_argument("--peer", type=Path, metavar="VENV", required=True, help="has open-webui[postgres]")
    options = parser.parse_args()
    figures = {}
    with (
        tempfile.TemporaryDirectory() as scratch,
        Stack(Path(scratch, "demo"), "--demo", OPENAI_BASE_URL=options.model_url, WORKMATE_LEASE_SECONDS="12") as demo,
        (server := PeerServer(options.peer, Path(scratch, "peer"), demo, options.model_url)) as peer,
    ):
        if options.data_set:
            figures = start_and_memory(Path(scratch, "plain"), server, peer, options.data_set, options.model_url)
        for name, found in asyncio.run(chat_figures(demo, peer, options.model_url)).items():
            figures[f"{name}, ms"] = found
    for figure, found in figures.items():
        for name in sorted(found.keys() - {PEER}):
            ours, theirs = found[name], found[PEER]
            print(f"{figure:50}{name:17}{ours:8.1f}   {PEER} {theirs:8.1f}   ratio {ours / theirs:.2f}")


if __name__ == "__main__":
    main()
