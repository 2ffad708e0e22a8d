"""Threads that need a few vectors at the same moment share one request, which costs more than their texts do."""

import threading
from concurrent.futures import Future
from queue import SimpleQueue

import numpy as np

from knowledge.inference import client

_waiting: SimpleQueue[tuple[list[str], Future[np.ndarray]]] = SimpleQueue()
_sending = threading.Lock()


def embed_by_words(texts: list[str]) -> np.ndarray:
    mine: Future[np.ndarray] = Future()
    _waiting.put((texts, mine))
    with _sending:
        if not mine.done():
            _send([_waiting.get() for _ in range(_waiting.qsize())])
    return mine.result()


def _send(wishes: list[tuple[list[str], Future[np.ndarray]]]) -> None:
    try:
        vectors = client.embed([text for texts, _ in wishes for text in texts], by_words=True)
    except Exception as error:
        for _, answer in wishes:
            answer.set_exception(error)
        return
    for texts, answer in wishes:
        answer.set_result(vectors[: len(texts)])
        vectors = vectors[len(texts) :]
