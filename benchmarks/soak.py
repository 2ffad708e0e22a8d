"""500 open sockets and a mix of questions, searches and writes. It exits 1 on an error or if anything was lost.

python -m benchmarks.soak [MINUTES] [TASKS_A_SECOND]
"""

import asyncio
import json
import random
import sys
import tempfile
import time
from collections import Counter
from contextlib import AsyncExitStack

import psutil
from websockets.asyncio.client import ClientConnection

from benchmarks.support import mixed_load
from benchmarks.support.chatting import new_people, page_socket
from benchmarks.support.mixed_load import ANSWER, Load, any_kind
from benchmarks.support.processes import family, megabytes
from tests.support.stack import Stack

PEOPLE = 250  # Each has a page open, which holds a socket for the conversation and one for the inbox.
SAMPLES = 10


async def read(socket: ClientConnection, shown: set[str]) -> None:
    async for frame in socket:
        sent = json.loads(frame)
        if 'data-state="done' in sent.get("html", "") and ANSWER in sent["html"]:
            shown.add(sent["task"])


def sample(stack: Stack) -> str:
    each = {name: megabytes(family(pid)) for name, pid in stack.pids().items()}
    total = sum(each.values()) + megabytes([psutil.Process(stack.process.pid)])
    busy = sum(sum(one.cpu_times()[:4]) for one in family(stack.process.pid))
    return f"{total:.0f} MB, {busy:.0f} s of CPU: " + ", ".join(f"{name} {size:.0f}" for name, size in each.items())


async def soak(stack: Stack, load: Load, minutes: float, rate: float) -> None:
    people, shown, expected, readers = new_people(stack, PEOPLE), set[str](), set[str](), []
    idle: list[tuple[str, str]] = []

    async def work(token: str, conversation: str) -> None:
        if task := await load.work(token, any_kind(), conversation):
            expected.add(task["id"])
        idle.append((token, conversation))

    async with AsyncExitStack() as sockets, asyncio.TaskGroup() as group:
        for token, cookie in people:
            conversation = (await load.send("tasks/", token, {"message": "Load: question first"}))["conversation"]
            for path in (f"c/{conversation}", "inbox"):
                socket = await sockets.enter_async_context(page_socket(stack.url, cookie, path))
                await socket.send("{}")
                readers.append(asyncio.create_task(read(socket, shown)))
            idle.append((token, conversation))
            await asyncio.sleep(0.05)
        await asyncio.sleep(5)
        for number in range(SAMPLES + 1):
            ends = time.monotonic() + (minutes * 60 / SAMPLES if number else 0)
            while time.monotonic() < ends:
                group.create_task(work(*idle.pop(random.randrange(len(idle)))))
                await asyncio.sleep(random.expovariate(rate))
            print(f"{number * minutes / SAMPLES:4.1f} min, {load.done.total():5} tasks, {sample(stack)}", flush=True)
        while len(idle) < PEOPLE:
            await asyncio.sleep(1)
        await asyncio.sleep(2)
        load.faults += Counter(
            {
                "Sockets closed": sum(one.done() for one in readers),
                "Answers that no socket showed": len(expected - shown),
            }
        )


def main() -> None:
    minutes, rate = (*map(float, sys.argv[1:]), *(20, 3)[len(sys.argv) - 1 :])
    load = Load([])
    with (
        tempfile.TemporaryDirectory() as home,
        mixed_load.outside_world(load.paid) as (model, bank),
        Stack(
            home,
            "--demo",
            OPENAI_BASE_URL=model,
            WORKMATE_TOOL_MODULES=mixed_load.TOOL_MODULES,
            WORKMATE_LEASE_SECONDS="12",
        ) as stack,
    ):
        load.urls.append(stack.url)
        mixed_load.set_up(stack.run, stack.api("admin"), bank)
        asyncio.run(soak(stack, load, minutes, rate))
        logged = [line for log in (stack.home / "logs").iterdir() for line in log.read_text().splitlines()]
        load.faults += Counter(line[45:400] for line in logged if '"level": "ERROR"' in line)
        chain = stack.run("audit", "verify")
    print(load.report(), chain.stdout + chain.stderr, sep="\n")
    sys.exit(1 if load.faults or chain.returncode else 0)


if __name__ == "__main__":
    main()
