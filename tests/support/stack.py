"""A real `workmate up`, and a client for its API."""

import json
import os
import signal
import socket
import ssl
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from urllib.parse import urlsplit

import httpx2

from demo.company import PEOPLE
from tests.support import tiers
from tests.support.waiting import eventually

FIRST_START_SECONDS = 900  # It may have to download the servers and models.
_TLS = ssl.create_default_context()  # Shared, since a client takes longer to make its own than to send a request.
# For several people at once, since each command takes a second to start.
_TOKENS = """
from django.core.management import call_command
for user in User.objects.filter(username__in={}, is_active=True):
    print(user.username, end=" ")
    call_command("token", user.username)
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def answers(url):
    """Not through httpx2, which loads the certificates for each client and so would slow a start that is timed."""
    parts = urlsplit(url)
    with suppress(OSError, HTTPException), closing(HTTPConnection(parts.netloc, timeout=5)) as server:
        server.request("GET", parts.path)
        with server.getresponse() as reply:
            reply.read()
            return 200 <= reply.status < 300
    return False


class Stack:
    def __init__(self, home, *options, **environment):
        self.home, self.options, self.port = Path(home), options, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment = os.environ | {"WORKMATE_HOME": str(home), "WORKMATE_LEASE_SECONDS": "4"} | environment
        self.clients = {}

    def start(self):
        tiers.require("stack")
        self.log = tempfile.TemporaryFile("a+")  # noqa: SIM115
        command = [sys.executable, "-m", "workmate", "up", "--port", str(self.port), *self.options]
        self.process = subprocess.Popen(command, env=self.environment, stdout=self.log, stderr=subprocess.STDOUT)
        eventually(lambda: "Ctrl-C" in self.output or self.process.poll() is not None, FIRST_START_SECONDS)
        assert self.process.poll() is None, self.output
        return self

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        return self.process.wait(60)

    __enter__ = start

    def __exit__(self, *_):
        self.stop()

    @property
    def output(self):
        self.log.seek(0)
        return self.log.read()

    @property
    def password(self):
        return self.output.partition("Password:")[2].split()[0]

    def pids(self):
        return {name: one["pid"] for name, one in json.loads((self.home / "processes.json").read_text()).items()}

    def kill(self, child):
        """Returns once the launcher has started another."""
        pid = self.pids()[child]
        os.kill(pid, signal.SIGKILL)
        eventually(lambda: self.pids()[child] != pid)

    def is_ready(self):
        return answers(f"{self.url}/readyz")

    def run(self, *arguments, **environment):
        command = [sys.executable, "-m", "workmate", *map(str, arguments)]
        return subprocess.run(command, env=self.environment | environment, capture_output=True, text=True, timeout=120)

    def api(self, username):
        if username not in self.clients:
            names = {username, *(person[0] for person in PEOPLE)} - self.clients.keys()
            for line in self.run("shell", "-v0", "--command", _TOKENS.format(sorted(names))).stdout.splitlines():
                name, token = line.split()
                self.clients[name] = Api(self.url, token)
        return self.clients[username]


class Api(httpx2.Client):
    def __init__(self, url, token):
        # No keep-alive, since tests restart the web process.
        headers = {"Authorization": f"Bearer {token}", "Connection": "close"}
        super().__init__(base_url=f"{url}/api/v1/", headers=headers, timeout=60, trust_env=False, verify=_TLS)

    def start(self, message, **more):
        reply = self.post("tasks/", json={"message": message, **more})
        assert reply.status_code == 202, reply.text
        return reply.json()

    def task(self, task):
        return self.get(f"tasks/{task['id']}/").raise_for_status().json()

    def settled(self, task):
        """The task, once it has ended or waits."""
        self._wait_for_its_last_event(task)
        now = eventually(lambda: self._is_settled(now := self.task(task)) and now, 60)
        return self.task(task) if now["reason"] == "subtasks" else now

    def _wait_for_its_last_event(self, task):
        """Asking again and again would take the cores that the work needs."""
        deadline = time.monotonic() + 60
        with suppress(httpx2.TransportError), self.stream("GET", f"tasks/{task['id']}/events/") as response:
            for _ in response.iter_raw():
                assert time.monotonic() < deadline, "The task is still working after 60 s"

    def _is_settled(self, task):
        if task["reason"] != "subtasks":
            return task["state"] not in ("queued", "running")
        open_ones = [self.task(one) for one in task["subtasks"] if one["state"] not in ("done", "failed")]
        return bool(open_ones) and all(one["state"].startswith("await") and self._is_settled(one) for one in open_ones)

    def ask(self, message, **more):
        return self.settled(self.start(message, **more))

    def use(self, tool, /, **arguments):
        return self.ask(tool, tool=tool, arguments=arguments)

    def decide(self, card, decision="approve"):
        return self.post(f"confirmations/{card['id']}/decision/", json={"decision": decision, "digest": card["digest"]})

    def approve(self, task):
        self.decide(task["confirmations"][-1]).raise_for_status()
        return self.settled(task)

    def tickets(self, query):
        return self.use("search_tickets", query=query)["calls"][0]["result"]["data"]["tickets"]

    @contextmanager
    def events(self, task, last_id=None):
        headers = {"Accept": "text/event-stream"} | ({"Last-Event-ID": last_id} if last_id else {})
        with self.stream("GET", f"tasks/{task['id']}/events/", headers=headers) as response:
            yield httpx2.EventSource(response.raise_for_status()).__iter__()

    def collection(self, name="Test"):
        return self.post("collections/", json={"name": name}).raise_for_status().json()["id"]

    def upload(self, collection, name, content):
        reply = self.post("documents/", data={"collection": collection}, files={"file": (name, content)})
        assert reply.status_code == 202, reply.text
        return reply.json()

    def indexed(self, document):
        def finished():
            now = self.get(f"documents/{document['id']}/").json()
            return now["status"] in ("ready", "failed") and now

        return eventually(finished, 90)

    def search(self, query, **more):
        return self.post("search/", json={"query": query, **more}).raise_for_status().json()["results"]


def text_of(events):
    text = ""
    for event in events:
        if event.event in ("delta", "replace"):
            text = (text if event.event == "delta" else "") + event.json()["text"]
    return text
