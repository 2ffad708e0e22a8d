"""Runs heavy work in a child process, so that a worker stays small and outlives whatever a file does to a library."""

import pickle
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import BoundedSemaphore
from typing import Any, TypeVar, cast

from common.translation.messages import Message
from tools.plugin.errors import ToolError

T = TypeVar("T")
MEMORY_BYTES = 4 * 2**30
WAIT_SECONDS = 60
# Run by its path, since importing it from this package would start Django in the child.
_CHILD = Path(__file__).with_name("isolated_child.py")


class Slots:
    """Bounds how many of a worker's threads do one kind of work at once."""

    def __init__(self, count: int) -> None:
        self.free = BoundedSemaphore(count)

    @contextmanager
    def taken(self) -> Iterator[None]:
        if not self.free.acquire(timeout=WAIT_SECONDS):
            raise ToolError.upstream("WorkMate is busy with other work of this kind.", retryable=True)
        try:
            yield
        finally:
            self.free.release()


def isolated(function: Callable[..., T], *arguments: Any, slots: Slots, seconds: int, memory: int = MEMORY_BYTES) -> T:
    """Returns or raises what the function does. Its module must be importable without Django."""
    command = [sys.executable, "-P", str(_CHILD), str(seconds), str(memory)]
    with slots.taken():
        # What a library prints there may quote the file, so it must not reach the log.
        streams: dict[str, Any] = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        child = subprocess.run(command, input=pickle.dumps((function, arguments)), check=False, **streams)
    way = Message("Ask for a smaller file, or for this one in parts.")
    if child.returncode == -signal.SIGALRM:
        raise ToolError("timeout", "The work was stopped after {seconds} seconds.", way_forward=way, seconds=seconds)
    outcome = MemoryError() if child.returncode else pickle.loads(child.stdout)
    if isinstance(outcome, MemoryError):
        raise ToolError.argument("The work crashed, or needs more memory than is allowed.", way)
    if isinstance(outcome, Exception):
        raise outcome
    return cast(T, outcome)
