"""Runs Open WebUI beside WorkMate, on the same models and tuned as far as its settings go."""

import os
import secrets
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path
from typing import Any

import httpx2
import psycopg

from tests.support.stack import Stack, answers, free_port
from tests.support.waiting import eventually

MODEL_NAMES = "from django.conf import settings; print(settings.EMBEDDING_MODEL, settings.RERANKING_MODEL)"
SAVE_MODELS = """
import sys
from sentence_transformers import CrossEncoder, SentenceTransformer
full = {"model_kwargs": {"dtype": "float32"}}  # Left in bfloat16, a model crawls on a CPU without it.
SentenceTransformer(sys.argv[1], **full).save(sys.argv[3] + "/embedder")
CrossEncoder(sys.argv[2], **full).save(sys.argv[3] + "/reranker")
"""
SETTINGS = """
DATABASE_POOL_SIZE=20 OFFLINE_MODE=true ENABLE_VERSION_UPDATE_CHECK=false ANONYMIZED_TELEMETRY=false
OPENAI_API_KEY=none ENABLE_OLLAMA_API=false ENABLE_COMMUNITY_SHARING=false ENV=prod GLOBAL_LOG_LEVEL=WARNING
ENABLE_PLUGINS=false ENABLE_PERSISTENT_CONFIG=false ENABLE_COMPRESSION_MIDDLEWARE=false ENABLE_RAG_HYBRID_SEARCH=true
RAG_EMBEDDING_BATCH_SIZE=8 RAG_EMBEDDING_MODEL_TRUST_REMOTE_CODE=false
RAG_RERANKING_BATCH_SIZE=1 RAG_RERANKING_MODEL_TRUST_REMOTE_CODE=false
ENABLE_BASE_MODELS_CACHE=true BYPASS_MODEL_ACCESS_CONTROL=true UVICORN_WS_PER_MESSAGE_DEFLATE=false
ENABLE_CHAT_RESPONSE_STREAM_INPLACE_APPEND=true
"""


class Peer:
    name = "Open WebUI"

    def __init__(self, client: httpx2.Client) -> None:
        self.client = client

    def post(self, path: str, **request: Any) -> Any:
        return self.client.post(f"/api/v1/{path}", **request).raise_for_status().json()

    def ingest(self, files: dict[str, str]) -> float:
        """By its quickest route, which embeds each file once. Switching to and from that route is not timed."""

        def upload(name: str) -> str:
            return str(
                self.post("files/?process_in_background=false", files={"file": (name, files[name].encode())})["id"]
            )

        self.collection = self.post("knowledge/create", json={"name": "Benchmark", "description": ""})["id"]
        self.post("retrieval/config/update", json={"BYPASS_EMBEDDING_AND_RETRIEVAL": True})
        started = time.perf_counter()
        with ThreadPoolExecutor(4) as threads:
            ids = iter(list(threads.map(upload, files)))
        uploading = time.perf_counter() - started
        self.post("retrieval/config/update", json={"BYPASS_EMBEDDING_AND_RETRIEVAL": False})
        started = time.perf_counter()
        while batch := [{"file_id": one} for one in islice(ids, 100)]:
            added = self.post(f"knowledge/{self.collection}/files/batch/add", json=batch)["files"]
        assert len(added) == len(files), f"It indexed only {len(added)} of {len(files)} files."
        return uploading + time.perf_counter() - started

    def search(self, query: str) -> list[str]:
        asked = {"collection_names": [self.collection], "query": query, "k": 10, "k_reranker": 10}
        return [found["name"] for found in self.post("retrieval/query/collection", json=asked)["metadatas"][0]]


class PeerServer:
    """It gets a database of its own on the stack's PostgreSQL."""

    def __init__(self, venv: Path, folder: Path, stack: Stack, model_url: str = "") -> None:
        self.folder, self.url = folder, f"http://127.0.0.1:{(port := free_port())}"
        self.command = [str(venv / "bin/open-webui"), "serve", "--host", "127.0.0.1", "--port", str(port)]
        self.account = {"name": "Admin", "email": "admin@peer.example", "password": secrets.token_hex()}
        folder.mkdir()
        names = stack.run("shell", "-v0", "-c", MODEL_NAMES).stdout.split()
        subprocess.run([venv / "bin/python", "-c", SAVE_MODELS, *names, folder], check=True, capture_output=True)
        sockets = stack.home / "run/postgres"
        with psycopg.connect(host=str(sockets), user="workmate", dbname="postgres", autocommit=True) as database:
            database.execute("CREATE DATABASE peer")
        self.environment = dict(setting.split("=") for setting in SETTINGS.split()) | {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "DATA_DIR": str(folder),
            "DATABASE_URL": f"postgresql://workmate@/peer?host={sockets}",
            "WEBUI_SECRET_KEY": secrets.token_hex(),
            "CORS_ALLOW_ORIGIN": self.url,
            "OLLAMA_BASE_URL": self.url,  # Without one it probes other local ports, even with Ollama off.
            "RAG_EMBEDDING_MODEL": f"{folder}/embedder",
            "RAG_RERANKING_MODEL": f"{folder}/reranker",
        }
        self.environment |= {"OPENAI_API_BASE_URL": model_url} if model_url else {"ENABLE_OPENAI_API": "false"}
        if Path("/proc/cpuinfo").exists() and "_bf16" in Path("/proc/cpuinfo").read_text():
            for model in ("", "CROSS_ENCODER_"):
                self.environment[f"SENTENCE_TRANSFORMERS_{model}MODEL_KWARGS"] = '{"dtype": "bfloat16"}'

    def start(self) -> None:
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(self.command, env=self.environment, cwd=self.folder, stdout=log, stderr=log)
        eventually(lambda: answers(f"{self.url}/ready"), 300)

    def stop(self) -> None:
        self.process.terminate()
        self.process.wait()

    def __enter__(self) -> Peer:
        self.start()
        peer = Peer(httpx2.Client(base_url=self.url, timeout=1800, trust_env=False))
        peer.client.headers["Authorization"] = f"Bearer {peer.post('auths/signup', json=self.account)['token']}"
        return peer

    def __exit__(self, *_: object) -> None:
        self.stop()
