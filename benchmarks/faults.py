"""Tasks with writes, while processes are killed and the target loses its answers. Counted at the target.

python -m benchmarks.faults [TASKS]

It exits 1 if a write was unapproved or repeated, a task was lost or stuck, or the audit chain is broken.
"""

import itertools
import json
import os
import random
import re
import signal
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

import httpx2
import redis

from tests.support.fake_model import FakeModel, Turn, call, say
from tests.support.servers import serving
from tests.support.stack import Api, Stack
from tools.testing import Request, json_server
from workmate.home import Home

TOOLS = ("pay_with_key", "pay_and_look", "pay_blindly")
FAULTS = ("agent-worker", "web", "wipe Redis", "agent-worker", "postgres", "valkey")
PEOPLE_AT_ONCE, SECONDS_BETWEEN_FAULTS, STUCK_AFTER_SECONDS = 24, 5, 300
SET_UP = """
from permissions.models import Label, User
from tools.models import Connection
Connection.objects.create(system="bank", base_url={0!r})
User.objects.get(username="admin").roles.get().labels.add(Label.objects.get(name="bank.pay"))
"""


class Bank:
    def __init__(self) -> None:
        self.lock, self.chance = threading.Lock(), random.Random(1)
        self.payments: list[tuple[str, int]] = []
        self.approved: set[tuple[str, int]] = set()  # Told by the people, just before they click.
        self.keys: set[str] = set()
        self.unapproved = self.late_answers = 0

    def pay(self, request: Request) -> bool:
        asked = request.json()
        with self.lock:
            if not asked["key"] or asked["key"] not in self.keys:
                self.keys.add(asked["key"])
                self.payments.append((asked["id"], asked["amount"]))
                self.unapproved += self.payments[-1] not in self.approved
            is_late = self.chance.random() < 0.15
            self.late_answers += is_late
        time.sleep(2 if is_late else 0.1)
        return True

    def has_paid(self, request: Request) -> bool:
        return any(name == request.query["id"] for name, _ in self.payments)


def model_turn(request: dict[str, Any]) -> Turn:
    tool, name = re.findall(r"pay_\w+|p-\d+-\d+", request["messages"][1]["content"])
    has_called = any(message["role"] == "tool" for message in request["messages"])
    return say("That is all for now.") if has_called else call(tool, "One moment.", id=name, amount=10)


def answer_to(api: Api, method: str, path: str, **options: Any) -> httpx2.Response | None:
    with suppress(httpx2.TransportError):
        if not (answer := api.request(method, path, **options)).is_server_error:
            return answer
    time.sleep(0.3)
    return None


def person(api: Api, bank: Bank, number: int) -> tuple[str, str]:
    """Follows one task to its end. Gives the payment's name and its outcome."""
    wish = random.Random(number).choice(["approve"] * 6 + ["edit", "reject", "cancel", "approve and cancel"])
    for attempt in itertools.count():
        name = f"p-{number}-{attempt}"
        if accepted := answer_to(api, "POST", "tasks/", json={"message": f"Pay: {TOOLS[number % 3]} {name}"}):
            break
    path, deadline = f"tasks/{accepted.raise_for_status().json()['id']}/", time.monotonic() + STUCK_AFTER_SECONDS
    while time.monotonic() < deadline:
        time.sleep(0.5)
        if not (answer := answer_to(api, "GET", path)):
            continue
        if answer.status_code == 404:
            return name, "lost"
        task = answer.json()
        statuses = [one["status"] for one in task["calls"]]
        if task["state"] in ("done", "failed") and "executing" not in statuses:
            return name, statuses[0] if task["reason"] in ("", "cancelled") else "lost"
        if task["reason"] == "unknown-outcome":
            answer_to(api, "POST", f"{path}continue/")
        for card in (one for one in task["confirmations"] if one["status"] == "pending"):
            decide(api, bank, card, wish, path)
    return name, "stuck"


def decide(api: Api, bank: Bank, card: dict[str, Any], wish: str, task_path: str) -> None:
    path, arguments, seen = f"confirmations/{card['id']}/", card["arguments"], {"digest": card["digest"]}
    if wish == "edit" and arguments["amount"] == 10:
        answer_to(api, "POST", f"{path}edit/", json=seen | {"arguments": arguments | {"amount": 20}})
    elif wish == "reject":
        answer_to(api, "POST", f"{path}decision/", json=seen | {"decision": "reject"})
    elif wish != "cancel":
        bank.approved.add((arguments["id"], arguments["amount"]))
        for _ in range(2):  # A double click.
            answer_to(api, "POST", f"{path}decision/", json=seen | {"decision": "approve"})
    if "cancel" in wish:
        answer_to(api, "POST", f"{task_path}cancel/")


def make_trouble(stack: Stack, finished: threading.Event, made: Counter[str]) -> None:
    for fault in itertools.cycle(FAULTS):
        if finished.wait(SECONDS_BETWEEN_FAULTS):
            return
        with suppress(redis.RedisError, ProcessLookupError):
            if fault == "wipe Redis":
                redis.Redis(unix_socket_path=str(Home(stack.home).sockets / "valkey.sock")).flushall()
            else:
                os.kill(stack.pids()[fault], signal.SIGKILL)
            made[fault] += 1


def main() -> None:
    count, bank, model, faults = int(sys.argv[1]) if sys.argv[1:] else 360, Bank(), FakeModel(), Counter[str]()
    model.script(model_turn).marker = "Pay: "
    with (
        tempfile.TemporaryDirectory() as home,
        serving(model.handler()) as model_address,
        json_server({"POST /pay": bank.pay, "GET /paid": bank.has_paid}) as target,
        Stack(
            home, OPENAI_BASE_URL=f"{model_address}/v1", WORKMATE_TOOL_MODULES="benchmarks.support.payment_tools"
        ) as stack,
    ):
        stack.run("shell", "--no-imports", "-c", SET_UP.format(target.address)).check_returncode()
        api, finished = Api(stack.url, stack.run("token", "admin", "--approve").stdout.split()[-1]), threading.Event()
        (troublemaker := threading.Thread(target=make_trouble, args=[stack, finished, faults])).start()
        started = time.monotonic()
        try:
            with ThreadPoolExecutor(PEOPLE_AT_ONCE) as pool:
                outcomes = dict(pool.map(lambda number: person(api, bank, number), range(count)))
        finally:
            finished.set()
            troublemaker.join()
        while not stack.is_ready():
            time.sleep(0.5)
        chain = stack.run("audit", "verify")

    paid = Counter(name for name, _ in bank.payments)
    failures = {
        "Unapproved writes": bank.unapproved,
        "Repeated writes": sum(paid.values()) - len(paid),
        "Tasks lost or stuck": sum(outcome in ("lost", "stuck") for outcome in outcomes.values()),
        "Outcomes that the target contradicts": sum(
            (outcome == "succeeded") != (name in paid) for name, outcome in outcomes.items() if outcome != "unknown"
        ),
    }
    print(f"{count} tasks in {time.monotonic() - started:.0f} s: {json.dumps(Counter(outcomes.values()))}")
    print(f"{len(bank.payments)} writes, {bank.late_answers} answered too late; faults: {json.dumps(faults)}")
    print(*(f"{what}: {found}" for what, found in failures.items()), chain.stdout + chain.stderr, sep="\n")
    sys.exit(1 if any(failures.values()) or chain.returncode else 0)


if __name__ == "__main__":
    main()
