"""A process with its children, and the memory that they take."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import psutil


def megabytes(processes: list[psutil.Process]) -> float:
    total = 0
    for process in processes:
        with suppress(psutil.Error):
            total += process.memory_full_info().pss
    return total / 2**20


def family(pid: int) -> list[psutil.Process]:
    return [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]


@contextmanager
def peak_of(processes: Callable[[], list[psutil.Process]]) -> Iterator[list[float]]:
    samples, ended = [], threading.Event()

    def sample() -> None:
        while not ended.wait(0.25):
            samples.append(megabytes(processes()))

    (sampler := threading.Thread(target=sample)).start()
    yield samples
    ended.set()
    sampler.join()
