import asyncio
import hmac
import socket
import threading
from concurrent.futures import Future
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from typing import Self

from demo.systems.office.people import NAMES


class Office:
    """The sockets listen at once, and the servers load behind them, so that start-up does not wait."""

    def __init__(self, folder: Path, secret: str) -> None:
        self.folder = folder
        self.passwords = {one: hmac.new(secret.encode(), one.encode(), "sha256").hexdigest()[:24] for one in NAMES}
        self.sockets = {scheme: _listen(folder / f"{scheme}.port") for scheme in ("http", "imap", "smtp")}
        for listener in self.sockets.values():  # Or each answer written in pieces waits 40 ms.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.addresses = {name: f"{name}://127.0.0.1:{one.getsockname()[1]}" for name, one in self.sockets.items()}
        self.stopped: Future[None] = Future()
        self.thread = threading.Thread(target=lambda: asyncio.run(self._serve()), daemon=True)

    def __enter__(self) -> Self:
        self.thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stopped.set_result(None)
        self.thread.join()

    async def _serve(self) -> None:
        from demo.systems.office import caldav, imap, smtp

        mail = self.folder / "mail"
        async with AsyncExitStack() as stack:
            stack.enter_context(caldav.serving(self.sockets["http"], self.folder / "calendars", self.passwords))
            stack.callback((await imap.start(self.sockets["imap"], mail, self.passwords)).close)
            stack.callback((await smtp.start(self.sockets["smtp"], mail, self.passwords)).close)
            await asyncio.wrap_future(self.stopped)


def _listen(remembered: Path) -> socket.socket:
    """On the same port as last time if it is free, since nobody is told when this process is restarted."""
    with suppress(OSError, ValueError):
        return socket.create_server(("127.0.0.1", int(remembered.read_text())))
    listener = socket.create_server(("127.0.0.1", 0))
    remembered.write_text(str(listener.getsockname()[1]))
    return listener
