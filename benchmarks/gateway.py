"""What the gateway adds to a read call, against one bare audited insert.

python -m benchmarks.gateway
"""

import os
import statistics
import tempfile
import time
import uuid

import django

from tests.support.stack import Stack

ROUNDS = 600


def measure() -> None:
    from django.db import transaction

    from agents.models import Conversation, Task
    from agents.runtime.lease import Lease
    from audit.chain import record
    from permissions.models import User
    from tools.catalogue.registry import coded_tools
    from tools.gateway import pipeline
    from tools.gateway.constraints import Constraints
    from tools.models import Call
    from tools.plugin import Result

    user, tool = User.objects.get(username="director"), coded_tools()["search_orders"]
    arguments = {"region": "East", "status": "open"}
    conversation = Conversation.objects.create(user=user)

    def new_run() -> Lease:
        return Lease(
            Task.objects.create(conversation=conversation, user=user, state="running", lease=uuid.uuid4()),
            Constraints(),
        )

    # The tool gives one real row at once, so all the time is the gateway's.
    [first] = pipeline.propose(new_run(), 0, {0: (tool.name, {})}, [])
    row = first.envelope["data"]["orders"][:1]
    answer = Result(tool.output.model_validate({"orders": row}))
    object.__setattr__(tool, "function", lambda *_: answer)

    def bare(run: Lease) -> None:
        with transaction.atomic():
            call = Call.objects.create(user=user, run=run.id, step=0, position=0, tool=tool.name, status="succeeded")
            record("call.succeeded", f"call:{call.pk}", {"arguments": arguments}, actor=user)

    def through_gateway(run: Lease) -> None:
        [call] = pipeline.propose(run, 1, {0: (tool.name, arguments)}, [first])
        assert call.status == "succeeded"

    times: dict[object, list[float]] = {bare: [], through_gateway: []}
    for _ in range(ROUNDS):
        run = new_run()
        for way, taken in times.items():
            started = time.perf_counter()
            way(run)
            taken.append((time.perf_counter() - started) * 1000)
    insert, read = map(statistics.median, times.values())
    print(f"Audited insert {insert:.2f} ms, gateway {read:.2f} ms: {read / insert:.2f}x (medians of {ROUNDS})")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, Stack(home, "--demo"):
        os.environ |= {"WORKMATE_HOME": home, "DJANGO_SETTINGS_MODULE": "workmate.settings"}
        os.environ["WORKMATE_DATABASE_POOL"] = "16"  # As in the agent worker.
        django.setup()
        measure()
