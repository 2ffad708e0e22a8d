"""Chats with each system, timed by a client that is light enough not to be what is measured."""

import asyncio
import json
import re
import time
import uuid
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from websockets.asyncio.client import ClientConnection, connect

from tests.support.stack import Stack

QUESTIONS = [
    "Summarise what changed in our travel policy, and who I should ask about order {}",
    "帮我看看第 {} 号订单的发货情况，并提醒相关同事",
    "Write a polite two-line reply to the supplier about invoice {}. My number is 13800138000.",
]
PEOPLE = """
import json
from django.conf import settings
from django.test import Client
from permissions.sign_in.accounts import issue_token
from permissions.models import Department, User
teams = list(Department.objects.filter(name__in=["Sales East", "Sales South", "Finance", "Support"]))
for number in range({}):
    user = User.objects.create_user(f"person{{number}}", name=f"Anna Tester{{number}}", department=teams[number % 4])
    (client := Client()).force_login(user)
    cookie = f"{{settings.SESSION_COOKIE_NAME}}={{client.cookies[settings.SESSION_COOKIE_NAME].value}}"
    cookie += f"; {{settings.CSRF_COOKIE_NAME}}={{'a' * 32}}"
    print(json.dumps([issue_token(user, can_approve=True, acting_user=None), cookie]))
"""


def new_people(stack: Stack, count: int) -> list[tuple[str, str]]:
    """Employees of the demo company, with about 45 tools each. Gives each one's token and cookies."""
    made = stack.run("shell", "-v0", "-c", PEOPLE.format(count))
    made.check_returncode()
    return [tuple(json.loads(line)) for line in made.stdout.splitlines()]


@dataclass
class Timing:
    started: float
    first: float = 0
    whole: float = 0
    text: str = ""

    def hear(self, text: str) -> None:
        self.first = self.first or (time.perf_counter() - self.started if text else 0)
        self.text += text

    def end(self) -> "Timing":
        self.whole = time.perf_counter() - self.started
        return self


Chat = Callable[[str], Awaitable[Timing]]  # One conversation. Each call after the first is a follow-up.


class Refused(ConnectionError):
    @property
    def status(self) -> int:
        return int(self.args[0])


async def request(url: str, headers: dict[str, str], body: Any = None) -> AsyncIterator[bytes]:
    """The answer's body, as it arrives."""
    address, data = urlsplit(url), b"" if body is None else json.dumps(body).encode()
    reader, writer = await asyncio.open_connection(address.hostname, address.port)
    named = {"Host": address.netloc, "Content-Type": "application/json", "Content-Length": len(data), **headers}
    lines = [f"{'POST' if data else 'GET'} {address.path} HTTP/1.1", *(f"{name}: {one}" for name, one in named.items())]
    writer.write("\r\n".join([*lines, "", ""]).encode() + data)
    try:
        head = (await reader.readuntil(b"\r\n\r\n")).decode().lower()
        if head.split()[1][0] != "2":
            raise Refused(int(head.split()[1]))
        if "chunked" not in head:
            yield await reader.readexactly(int(head.partition("content-length:")[2].split()[0]))
            return
        while size := int(await reader.readuntil(b"\r\n"), 16):
            yield (await reader.readexactly(size + 2))[:-2]
    finally:
        writer.close()


async def fetch(url: str, headers: dict[str, str], body: Any = None) -> Any:
    return json.loads(b"".join([part async for part in request(url, headers, body)]))


async def events(url: str, headers: dict[str, str], body: Any = None) -> AsyncIterator[dict[str, str]]:
    unread = b""
    async for part in request(url, headers, body):
        *blocks, unread = (unread + part).split(b"\n\n")
        for block in blocks:
            yield {name: value for name, _, value in (line.partition(": ") for line in block.decode().split("\n"))}


@asynccontextmanager
async def with_model(url: str) -> AsyncIterator[Chat]:
    async def chat(message: str) -> Timing:
        timing, asked = (
            Timing(time.perf_counter()),
            {"stream": True, "messages": [{"role": "user", "content": message}]},
        )
        async for event in events(f"{url}/chat/completions", {}, asked):
            timing.hear(
                json.loads(event["data"])["choices"][0]["delta"].get("content", "") if "{" in event["data"] else ""
            )
        return timing.end()

    yield chat


@asynccontextmanager
async def with_api(url: str, token: str) -> AsyncIterator[Chat]:
    place: dict[str, str] = {}

    async def chat(message: str) -> Timing:
        timing, headers = Timing(time.perf_counter()), {"Authorization": f"Bearer {token}"}
        task = await fetch(f"{url}/api/v1/tasks/", headers, {"message": message} | place)
        place["conversation"] = task["conversation"]
        async for event in events(f"{url}/api/v1/tasks/{task['id']}/events/", headers):
            timing.hear(json.loads(event["data"])["text"] if event.get("event") == "delta" else "")
        return timing.end()

    yield chat


def page_socket(url: str, cookie: str, path: str) -> connect:
    headers = {"Cookie": cookie, "Origin": url}
    return connect(
        f"ws{url[4:]}/ws/{path}/", additional_headers=headers, proxy=None, open_timeout=60, ping_interval=None
    )


@asynccontextmanager
async def with_page(url: str, cookie: str) -> AsyncIterator[Chat]:
    """A page that is open for a new conversation."""

    async def chat(message: str) -> Timing:
        timing, headers = Timing(time.perf_counter()), {"Cookie": cookie, "X-CSRFToken": "a" * 32}
        task = await fetch(f"{url}/api/v1/tasks/", headers, {"message": message} | place)
        place.update(conversation=task["conversation"], key=str(uuid.uuid4()))
        async for frame in socket:
            if task["id"] not in frame:
                continue
            timing.hear("word" if "<p>word" in frame else "")
            if 'data-state=\\"done' in frame:
                timing.text = max(re.findall(r"(?:word ?)+", str(frame)), key=len)
                return timing.end()
        raise ConnectionError("The socket closed first.")

    place = {"key": str(uuid.uuid4())}
    async with page_socket(url, cookie, f"new/{place['key']}") as socket:
        await socket.send("{}")
        await socket.recv()
        yield chat


@asynccontextmanager
async def with_peer(url: str, token: str) -> AsyncIterator[Chat]:
    """Its page keeps a Socket.IO connection open. The server reads the earlier turns from its database."""

    async def chat(message: str) -> Timing:
        timing, answer = Timing(time.perf_counter()), str(uuid.uuid4())
        said = {"role": "user", "content": message}
        asked = {
            "model": "standin",
            "stream": True,
            "messages": [said],
            "user_message": said | {"id": str(uuid.uuid4()), "parentId": place["parent_id"]},
        }
        asked |= {"id": answer, "session_id": session} | place
        accepted = asyncio.create_task(
            fetch(f"{url}/api/chat/completions", {"Authorization": f"Bearer {token}"}, asked)
        )
        while True:
            packet = await packets.get()
            data = packet["data"].get("data") if packet.get("message_id") == answer else None
            if isinstance(data, dict):
                timing.hear(data["delta"] if data.get("type") == "response.output_text.delta" else "")
                if data.get("done"):
                    timing.end()
                    place.update(chat_id=(await accepted)["chat_id"], parent_id=answer)
                    return timing

    async def listen(socket: ClientConnection) -> None:
        async for frame in socket:
            if frame == "2":
                await socket.send("3")
            elif str(frame).startswith('42["events"'):
                packets.put_nowait(json.loads(frame[2:])[1])

    place: dict[str, Any] = {"parent_id": None}
    packets: asyncio.Queue[Any] = asyncio.Queue()
    async with connect(f"ws{url[4:]}/ws/socket.io/?EIO=4&transport=websocket", proxy=None, open_timeout=60) as socket:
        await socket.recv()
        await socket.send("40" + json.dumps({"token": token}))
        session = json.loads((await socket.recv())[2:])["sid"]
        await socket.send("42" + json.dumps(["user-join", {"auth": {"token": token}}]))
        listening = asyncio.create_task(listen(socket))
        yield chat
        listening.cancel()
