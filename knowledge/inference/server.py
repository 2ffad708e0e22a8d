"""The inference process. It speaks the common `/v1/embeddings` and `/v1/rerank` shapes."""

import asyncio
import base64
import hmac
import os
import sys
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
import uvicorn
from fastapi import Depends, FastAPI, Header, HTTPException
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

from common import logs
from knowledge.inference.model import Model
from knowledge.inference.tokens import Text
from privacy.logs import LOGGING

MAX_INPUTS = 2048
Hint = Annotated[str, Header()]  # Other servers ignore it.


class Scheduler:
    """Searches go ahead of bulk indexing, which pauses between texts while one is running."""

    def __init__(self) -> None:
        cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
        self.search_threads, self.bulk_threads = ThreadPoolExecutor(cores), ThreadPoolExecutor(cores)
        self.searches = 0
        self.no_search = threading.Event()
        self.no_search.set()

    async def search(self, model: Model, texts: Sequence[Text]) -> list[np.ndarray]:
        loop = asyncio.get_running_loop()
        self.searches += 1
        self.no_search.clear()
        try:
            # Longest first, so that the cores finish together.
            longest_first = sorted(set(texts), key=lambda text: len("".join(text)), reverse=True)
            running = {text: loop.run_in_executor(self.search_threads, model.run, text) for text in longest_first}
            return await asyncio.gather(*(running[text] for text in texts))
        finally:
            self.searches -= 1
            if not self.searches:
                self.no_search.set()

    async def bulk(self, model: Model, texts: Sequence[Text]) -> list[np.ndarray]:
        def run(text: Text) -> np.ndarray:
            self.no_search.wait(timeout=1)  # Bounded, so that constant searching cannot starve indexing.
            return model.run(text)

        loop = asyncio.get_running_loop()
        return await asyncio.gather(*(loop.run_in_executor(self.bulk_threads, run, one) for one in texts))


class EmbeddingRequest(BaseModel):
    model: str
    input: str | Annotated[list[str], Field(max_length=MAX_INPUTS)]
    encoding_format: Literal["float", "base64"] = "float"


class RerankRequest(BaseModel):
    query: str
    documents: list[str] = Field(max_length=MAX_INPUTS)


def create_app(reranker: Model, embedders: dict[str, Model], key: str) -> FastAPI:
    """There is more than one embedder while documents move from one to another."""

    async def require_key(authorization: Annotated[str, Header()] = "") -> None:
        if not hmac.compare_digest(authorization.encode(), f"Bearer {key}".encode()):
            raise HTTPException(401, "The API key is wrong.")

    app = FastAPI(openapi_url=None, dependencies=[Depends(require_key)] if key else [])
    app.add_route("/healthz", lambda _: JSONResponse({"inference": True}))
    scheduler = Scheduler()

    @app.get("/v1/models")
    async def models() -> dict[str, Any]:
        return {"object": "list", "data": [{"id": name, "object": "model"} for name in (*embedders, reranker.name)]}

    @app.post("/v1/embeddings")
    async def embeddings(request: EmbeddingRequest, x_priority: Hint = "") -> JSONResponse:
        if not (embedder := embedders.get(request.model)):
            raise HTTPException(404, f"The model {request.model} is not served here.")
        texts = [request.input] if isinstance(request.input, str) else request.input
        vectors = await (scheduler.bulk if x_priority == "bulk" else scheduler.search)(embedder, texts)
        packed = request.encoding_format == "base64"
        data = [
            {"index": index, "embedding": base64.b64encode(vector.tobytes()).decode() if packed else vector.tolist()}
            for index, vector in enumerate(vectors)
        ]
        return JSONResponse({"object": "list", "model": embedder.name, "data": data})

    @app.post("/v1/rerank")
    async def rerank(request: RerankRequest) -> JSONResponse:
        logits = await scheduler.search(reranker, [(request.query, document) for document in request.documents])
        scores = [float(1 / (1 + np.exp(-np.float64(logit[0])))) for logit in logits]
        best_first = sorted(range(len(scores)), key=scores.__getitem__, reverse=True)
        results = [{"index": index, "relevance_score": scores[index]} for index in best_first]
        return JSONResponse({"model": reranker.name, "results": results})

    return app


if __name__ == "__main__":
    address, *folders = sys.argv[1:]
    first, *others = (Model(Path(folder)) for folder in folders)
    application = create_app(
        first, {model.name: model for model in others}, os.environ.get("WORKMATE_INFERENCE_API_KEY", "")
    )
    logs.configure(LOGGING)
    host, _, port = address.rpartition(":")
    place: dict[str, Any] = (
        {"uds": address.removeprefix("unix:")} if address.startswith("unix:") else {"host": host, "port": int(port)}
    )
    uvicorn.run(
        application, **place, log_config=None, access_log=False, timeout_keep_alive=600, timeout_graceful_shutdown=5
    )
