"""The command line of each process that WorkMate is made of."""

import os
import sys
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError

from knowledge.indexing import vector_index
from knowledge.inference.conversion import converted
from workmate.launcher.supervisor import Child

AGENT_THREADS = 128  # One person gets at most half.
UVICORN = ("uvicorn", "--no-access-log", "--no-server-header", "--timeout-graceful-shutdown=2")


def _python(name: str, *arguments: str, **environment: str) -> Child:
    environment = {
        **os.environ,
        "WORKMATE_HOME": str(settings.HOME.path),
        "DJANGO_SETTINGS_MODULE": "workmate.settings",
        "WORKMATE_PROCESS": name,
        "CELERY_SKIP_CHECKS": "1",
        "MALLOC_ARENA_MAX": "2",  # By default each of many threads keeps freed memory of its own.
        "OPENBLAS_NUM_THREADS": "1",
        "PYTHONUNBUFFERED": "1",
        **environment,
    }
    # -P: a `tools` or `chat` folder in the current directory must not shadow ours.
    return Child(name, [sys.executable, "-P", "-m", *arguments], environment)


def _worker(name: str, queue: str, *arguments: str, **environment: str) -> Child:
    command = ("celery", "-A", "workmate.celery", "--quiet", "worker", "-Q", queue, "-n", f"{name}@%h")
    return _python(name, *command, "--without-gossip", "--without-mingle", *arguments, **environment)


def valkey(programs: Path) -> Child:
    command = [str(programs / "valkey-server"), "--port", "0", "--save", "", "--dir", str(settings.HOME.sockets)]
    command += ["--unixsocket", str(settings.HOME.sockets / "valkey.sock"), "--unixsocketperm", "600"]
    return Child("valkey", command, environment={}, stops_last=True)


def inference(address: str) -> Child:
    """At `HOST:PORT` or `unix:PATH`. The models are prepared first, if they have to be."""
    embedders = [converted("embedder", settings.EMBEDDING_MODEL)]
    if (space := vector_index.active_space()) and space.model != settings.EMBEDDING_MODEL:
        print(f"Documents will move from {space.model} to {settings.EMBEDDING_MODEL} in the background", flush=True)
        try:
            embedders.append(converted("embedder", space.model))
        except CommandError as error:
            print(f"{error}. Until they have moved, search goes by keywords.", flush=True)
    models = [converted("reranker", settings.RERANKING_MODEL), *embedders]
    return _python("inference", "knowledge.inference.server", address, *map(str, models))


def agent_worker(number: int = 1) -> Child:
    name = "agent-worker" if number == 1 else f"agent-worker-{number}"
    return _worker(name, "agent", "--pool=threads", f"--concurrency={AGENT_THREADS}", WORKMATE_DATABASE_POOL="8")


def index_worker() -> Child:
    return _worker("index-worker", "index", "--pool=prefork", "--concurrency=3", "--max-memory-per-child=400000")


def web(host: str, port: int) -> Child:
    options: tuple[str, ...] = (f"--host={host}", f"--port={port}", "--lifespan=off", "--ws-max-size=262144")
    options += ("--ws-per-message-deflate=false",)  # Frames are small, and each socket would keep a compressor.
    return _python("web", *UVICORN, *options, "workmate.asgi:application", WORKMATE_DATABASE_POOL="8")


def demo_systems(listener: int) -> Child:
    """On the launcher's own socket, so that nothing can take the port before a start or between two."""
    child = _python("demo-systems", *UVICORN, f"--fd={listener}", "--loop=asyncio", "demo.systems.app:app")
    child.options["pass_fds"] = [listener]
    return child
