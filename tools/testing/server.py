"""A system that gives set answers over real HTTP, on loopback."""

import json
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qsl


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    query: dict[str, str]
    headers: Message
    body: bytes

    def json(self) -> Any:
        return json.loads(self.body)


@dataclass(frozen=True)
class Reply:
    body: Any = b""  # Anything but bytes is sent as JSON.
    status: int = 200
    headers: Mapping[str, str] = field(default_factory=dict)


@dataclass
class Server:
    address: str = ""
    requests: list[Request] = field(default_factory=list)


@contextmanager
def json_server(answers: Mapping[str, Any], host: str = "127.0.0.1") -> Iterator[Server]:
    """`answers` maps "GET /path" to a JSON value, a `Reply`, or a function of the `Request` that gives either."""
    server = Server()

    class Handler(BaseHTTPRequestHandler):
        def answer(self) -> None:
            path, _, query = self.path.partition("?")
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            request = Request(self.command, path, dict(parse_qsl(query)), self.headers, body)
            server.requests.append(request)
            found = answers.get(f"{self.command} {path}", Reply(status=404))
            found = found(request) if callable(found) else found
            reply = found if isinstance(found, Reply) else Reply(found)
            self.send_response(reply.status)
            for name, value in {"Content-Type": "application/json", **reply.headers}.items():
                self.send_header(name, value)
            with suppress(ConnectionError):
                self.end_headers()
                self.wfile.write(reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode())

        do_GET = do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = answer

        def log_message(self, format: str, *args: Any) -> None:
            pass

    with ThreadingHTTPServer((host, 0), Handler) as listening:
        server.address = f"http://{host}:{listening.server_port}"
        threading.Thread(target=listening.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            listening.shutdown()
