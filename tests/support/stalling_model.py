"""A model server that stops making progress, in each of the ways that real ones do."""

import json
import select
import threading
from contextlib import contextmanager, suppress
from types import SimpleNamespace

from tests.support.fake_model import chunk
from tests.support.servers import JsonHandler, serving

# What it sends again and again after its headers. Ollama sends not even those until it has read the prompt.
STALLS = {
    "before the headers": None,
    "in silence": b"",
    "with comments": b": keep-alive\n\n",
    "in an endless line": b" ",
    "with empty events": f"data: {json.dumps(chunk())}\n\n".encode(),
}


@contextmanager
def stalling_model(stall, answers_first=0, tls=None):
    """Its `hung_up` is set once the client has closed the connection."""
    server = SimpleNamespace(asked=threading.Event(), hung_up=threading.Event(), ports=[])
    is_over = threading.Event()

    class Handler(JsonHandler):
        protocol_version = "HTTP/1.1"

        def do_POST(self):
            self.body()
            self.do_GET()

        def do_GET(self):
            server.ports.append(self.client_address[1])
            if len(server.ports) <= answers_first:
                self.begin()
                self.send(f"data: {json.dumps(chunk('stop', content='Hello.'))}\n\n".encode())
                self.send(b"")
                return
            if STALLS[stall] is not None:
                self.begin()
            server.asked.set()
            self.close_connection = True
            with suppress(OSError):
                while not select.select([self.connection], [], [], 0.05)[0]:
                    if is_over.is_set():
                        return
                    if STALLS[stall]:
                        self.send(STALLS[stall])
            server.hung_up.set()

        def begin(self):
            self.send_response(200)
            self.send_header("Transfer-Encoding", "chunked")
            self.end_headers()

        def send(self, part):
            self.wfile.write(b"%x\r\n%b\r\n" % (len(part), part))

    with serving(Handler, tls) as server.url:
        try:
            yield server
        finally:
            is_over.set()
