"""People who ask, search and write without pause, each checking that what they get is whole."""

import asyncio
import json
import random
import re
import time
import uuid
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

from benchmarks.support.chatting import Refused, events, fetch
from tests.support.fake_model import FakeModel, Turn, call, say
from tests.support.servers import serving
from tests.support.stack import Api
from tools.testing import Request, json_server

WORDS, SECONDS_A_WORD, PATIENCE_SECONDS = 40, 0.05, 120
ANSWER = " ".join(f"w{number}" for number in range(WORDS))
POLICY = b"# Travel\n\nA taxi ride above 300 yuan needs the approval of a manager."
SET_UP = """
from permissions.models import Label, Role
from tools.models import Connection
Connection.objects.create(system="bank", base_url={0!r})
for role in Role.objects.all():
    role.labels.add(Label.objects.get(name="bank.pay"))
"""
TOOL_MODULES = "benchmarks.support.payment_tools"


def _model_turn(request: dict[str, Any]) -> Turn:
    asked = [one["content"] for one in request["messages"] if one["role"] == "user"]
    kind, name = re.findall(r"Load: (\w+) (\w+)", " ".join(asked))[-1]
    if kind == "question" or request["messages"][-1]["role"] == "tool":
        return Turn(say=ANSWER, seconds_a_word=SECONDS_A_WORD)
    return call("pay_blindly", id=name, amount=10) if kind == "write" else call("search_knowledge", query="taxi rides")


@contextmanager
def outside_world(paid: Counter[str]) -> Iterator[tuple[str, str]]:
    """The addresses of a scripted model, and of a bank that would gladly pay twice."""

    def pay(request: Request) -> bool:
        paid[request.json()["id"]] += 1
        return True

    model = FakeModel()
    model.turn_for = lambda request: _model_turn(request) if request.get("tools") else say("A summary.")
    with serving(model.handler()) as model_address, json_server({"POST /pay": pay}) as bank:
        yield f"{model_address}/v1", bank.address


def index_a_policy(admin: Api, collection: str) -> None:
    assert admin.indexed(admin.upload(admin.collection(collection), "taxi.md", POLICY))["status"] == "ready"


def set_up(run: Callable[..., Any], admin: Api, bank_address: str) -> None:
    index_a_policy(admin, "Load")
    shared = "from knowledge.models import Collection; Collection.objects.filter(name='Load').update(everyone=True)"
    run("shell", "--no-imports", "-c", SET_UP.format(bank_address) + shared).check_returncode()


@dataclass
class Load:
    """With several addresses it does as a proxy and the page do: a request that fails is sent again, to another."""

    urls: list[str]
    is_patient: bool = False
    paid: Counter[str] = field(default_factory=Counter)
    done: Counter[str] = field(default_factory=Counter)
    faults: Counter[str] = field(default_factory=Counter)
    notes: Counter[str] = field(default_factory=Counter)
    slowest: float = 0

    async def send(self, path: str, token: str, body: Any = None) -> Any:
        while True:
            with self._tolerating():
                return await fetch(f"{random.choice(self.urls)}/api/v1/{path}", _signed(token), body)
            await asyncio.sleep(0.2)

    @contextmanager
    def _tolerating(self) -> Iterator[None]:
        try:
            yield
        except (OSError, EOFError) as error:
            if not self.is_patient or (isinstance(error, Refused) and error.status < 500):
                raise
            self.notes["requests sent again"] += 1

    async def work(self, token: str, kind: str, conversation: str | None = None) -> dict[str, Any] | None:
        started = time.monotonic()
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                task = await self._task(token, kind, conversation)
        except (OSError, EOFError, AssertionError) as error:
            self.faults[f"{kind}: {error!r}"] += 1
            return None
        self.done[kind] += 1
        self.slowest = max(self.slowest, time.monotonic() - started)
        return task

    async def _task(self, token: str, kind: str, conversation: str | None) -> dict[str, Any]:
        name = "".join(random.choices("abcdefgh", k=16))
        asked = {"message": f"Load: {kind} {name}", "key": str(uuid.uuid4())}
        task = await self.send("tasks/", token, asked | ({"conversation": conversation} if conversation else {}))
        path, heard = f"tasks/{task['id']}/", {"id": "0", "text": ""}
        while task["state"] not in ("done", "failed"):
            for card in (one for one in task.get("confirmations", ()) if one["status"] == "pending"):
                with suppress(Refused):  # It was decided, and only the answer was lost.
                    decision = {"decision": "approve", "digest": card["digest"]}
                    await self.send(f"confirmations/{card['id']}/decision/", token, decision)
            assert task.get("reason", "") in ("", "card"), task["reason"]
            await self._listen(path, token, heard)
            task = await self.send(path, token)
        await self._listen(path, token, heard)
        assert (task["state"], task["reason"]) == ("done", ""), task["reason"]
        assert heard["text"] == task["answer"] == ANSWER, "The text was not whole."
        expected = [] if kind == "question" else ["succeeded"]
        assert [one["status"] for one in task["calls"]] == expected, "A call failed."
        assert kind != "search" or "300 yuan" in str(task["calls"]), "The passage was not found."
        assert self.paid[name] == (kind == "write"), f"Paid {self.paid[name]} times."
        return task

    async def _listen(self, path: str, token: str, heard: dict[str, str]) -> None:
        while True:
            with self._tolerating():
                headers = _signed(token) | {"Last-Event-ID": heard["id"]}
                async for event in events(f"{random.choice(self.urls)}/api/v1/{path}events/", headers):
                    heard["id"] = event.get("id", heard["id"])
                    if event.get("event") == "replace":
                        heard["text"] = ""
                        self.notes["answers begun again"] += 1
                    if event.get("event") in ("delta", "replace"):
                        heard["text"] += json.loads(event["data"])["text"]
                return
            await asyncio.sleep(0.2)

    def report(self) -> str:
        done = f"Done: {dict(self.done)}, the slowest in {self.slowest:.1f} s."
        return f"{done} {dict(self.notes)} Faults: {dict(self.faults)}"


def _signed(token: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"}


def any_kind() -> str:
    return random.choice(["question", "question", "search", "write"])
