"""Radicale. Each person has their own calendars, and sees only when colleagues are busy."""

import json
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from socketserver import ThreadingMixIn
from typing import Any
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer

from radicale import config
from radicale.app import Application

from demo.systems.office.meetings import meetings_of

RIGHTS = """
[root]
user: .+
collection:
permissions: R

[own home]
user: .+
collection: {user}
permissions: RW

[own calendars]
user: .+
collection: {user}/[^/]+
permissions: rw

[busy times of colleagues]
user: .+
collection: [^/]+/calendar
permissions: f
"""


class _Handler(WSGIRequestHandler):
    def log_message(self, *_: Any) -> None:
        pass


class _Server(ThreadingMixIn, WSGIServer):
    daemon_threads = True

    def __init__(self, listener: socket.socket) -> None:
        super().__init__(listener.getsockname(), _Handler, bind_and_activate=False)
        self.socket.close()
        self.socket = listener
        self.server_name, self.server_port = listener.getsockname()
        self.setup_environ()


@contextmanager
def serving(listener: socket.socket, folder: Path, passwords: dict[str, str]) -> Iterator[None]:
    for address in passwords:
        _fill_once(folder / "collection-root" / address / "calendar", address)
    (folder / "users").write_text("".join(f"{address}:{password}\n" for address, password in passwords.items()))
    (folder / "rights").write_text(RIGHTS)
    users = {"htpasswd_filename": str(folder / "users"), "htpasswd_encryption": "plain"}
    settings = config.load()
    settings.update(
        {
            "auth": {"type": "htpasswd", "delay": "0", **users},
            "rights": {"type": "from_file", "file": str(folder / "rights")},
            "storage": {"filesystem_folder": str(folder)},
            "web": {"type": "none"},
        }
    )
    with _Server(listener) as server:
        server.set_app(Application(settings))
        threading.Thread(target=server.serve_forever, args=[0.1], daemon=True).start()
        yield
        server.shutdown()


def _fill_once(calendar: Path, address: str) -> None:
    if not calendar.parent.exists():
        calendar.mkdir(parents=True)
        (calendar / ".Radicale.props").write_text(json.dumps({"tag": "VCALENDAR", "D:displayname": "Work"}))
        for name, text in meetings_of(address):
            (calendar / f"{name}.ics").write_bytes(text)
