"""A connection to a model's server that can be broken off at any moment, whatever the server sends or withholds."""

import socket
import ssl
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import httpx2
import openai

CHECK_EVERY_SECONDS = 0.25


class Connection:
    """It has a client to itself, because a shared pool would not say which socket a request is waiting on."""

    def __init__(self, base_url: str, api_key: str, certificates: ssl.SSLContext) -> None:
        self._socket: socket.socket | None = None
        http = openai.DefaultHttpxClient(
            verify=certificates,
            limits=httpx2.Limits(max_connections=1, keepalive_expiry=30),
            event_hooks={"request": [self._trace]},
        )
        # The SDK's own retries could not be cancelled, and would hold up the fallback.
        self.client = openai.OpenAI(
            base_url=base_url, api_key=api_key, timeout=httpx2.Timeout(None, connect=5), max_retries=0, http_client=http
        )

    @contextmanager
    def watched_by(self, check: Callable[[], None]) -> Iterator[None]:
        """Another thread calls `check` again and again. If that raises, the request ends with the same error."""
        is_over, lock = threading.Event(), threading.Lock()
        causes: list[Exception] = []

        def watch() -> None:
            while not is_over.wait(CHECK_EVERY_SECONDS):
                try:
                    check()
                except Exception as cause:
                    with lock:  # The socket may soon serve another request.
                        if not is_over.is_set():
                            causes.append(cause)
                            self._shut_down()

        threading.Thread(target=watch, daemon=True).start()
        try:
            yield
        finally:
            with lock:
                is_over.set()
            if causes:
                raise causes[0] from None

    def _trace(self, request: httpx2.Request) -> None:
        request.extensions["trace"] = self._note_socket

    def _note_socket(self, event: str, details: dict[str, Any]) -> None:
        if event.endswith((".connect_tcp.complete", ".start_tls.complete")):
            self._socket = details["return_value"].get_extra_info("socket")

    def _shut_down(self) -> None:
        """Unlike closing, this wakes the thread that waits on the socket."""
        if self._socket:
            with suppress(OSError):
                # A TLS socket's own method would first turn off encryption, under a thread that may be sending.
                socket.socket.shutdown(self._socket, socket.SHUT_RDWR)
