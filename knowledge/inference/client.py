"""Embedding and reranking, from WorkMate's own inference process or any server with the same shapes."""

import base64
import os
from collections.abc import Sequence
from functools import cache
from typing import Any

import httpx2
import numpy as np
from django.conf import settings

from common.translation.messages import Message
from knowledge.inference.hosted import mask_and_record

BULK_BATCH = 64


class InferenceUnavailable(Exception):
    def __init__(self) -> None:
        super().__init__(
            Message("Search is unavailable, because the inference server does not answer. Try again shortly.")
        )


@cache
def _client(process_id: int) -> httpx2.Client:
    """One per process, because connections must not cross a fork."""
    timeout = httpx2.Timeout(120, connect=5)
    headers = {"Authorization": f"Bearer {settings.INFERENCE_API_KEY}"} if settings.INFERENCE_API_KEY else {}
    if not settings.INFERENCE_URL:
        transport = httpx2.HTTPTransport(uds=str(settings.INFERENCE_SOCKET))
        return httpx2.Client(
            base_url="http://inference/v1", headers=headers, transport=transport, timeout=timeout, trust_env=False
        )
    return httpx2.Client(base_url=settings.INFERENCE_URL, headers=headers, timeout=timeout)


def _post(path: str, body: dict[str, Any], hints: dict[str, str] | None = None) -> Any:
    is_hosted = settings.INFERENCE_URL and not settings.INFERENCE_TRUSTED
    return _send(path, mask_and_record(path, body) if is_hosted else body, hints)


def _send(path: str, body: dict[str, Any], hints: dict[str, str] | None = None) -> Any:
    try:
        return _client(os.getpid()).post(path, json=body, headers=hints).raise_for_status().json()
    except httpx2.HTTPError as error:
        raise InferenceUnavailable from error


def is_up() -> bool:
    """A health check. It is not recorded, or it would crowd real requests out of the record."""
    return bool(_send("embeddings", {"model": settings.EMBEDDING_MODEL, "input": ["ready"]})["data"])


def embed(texts: Sequence[str], *, model: str = "", bulk: bool = False) -> np.ndarray:
    """One unit vector per text, by default from the configured model."""
    hints = {"X-Priority": "bulk" if bulk else "search"}
    vectors = []
    for start in range(0, len(texts), BULK_BATCH):
        batch = list(texts[start : start + BULK_BATCH])
        body = {"model": model or settings.EMBEDDING_MODEL, "input": batch, "encoding_format": "base64"}
        items = _post("embeddings", body, hints)["data"]
        for item in sorted(items, key=lambda item: item["index"]):
            packed = isinstance(item["embedding"], str)  # Some servers ignore the format that was asked for.
            vectors.append(np.frombuffer(base64.b64decode(item["embedding"]), "<f4") if packed else item["embedding"])
    matrix = np.array(vectors, np.float32)
    matrix /= np.maximum(np.linalg.norm(matrix, axis=-1, keepdims=True), 1e-12)
    return matrix


def rerank(query: str, passages: Sequence[str]) -> np.ndarray:
    """For each passage, the log-odds that it answers the query."""
    body = {"model": settings.RERANKING_MODEL, "query": query, "documents": list(passages)}
    scores = np.zeros(len(passages))
    for result in _post("rerank", body)["results"]:
        scores[result["index"]] = result["relevance_score"]
    scores = scores.clip(1e-6, 1 - 1e-6)
    return np.log(scores / (1 - scores))
