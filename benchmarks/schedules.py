"""Many schedules that are due in the same minute, while someone chats.

python -m benchmarks.schedules [SCHEDULES]

It exits 1 unless each ran exactly once, and finished.
"""

import statistics
import sys
import tempfile
import time

from tests.support.fake_model import FakeModel
from tests.support.servers import serving
from tests.support.stack import Api, Stack

PER_PERSON, HEAD_START_SECONDS = 10, 20
SET_UP = """
import uuid
from datetime import timedelta
from django.utils import timezone
playbook, due = Playbook.objects.get(name="Yesterday's sales"), timezone.now() + timedelta(seconds={wait})
definition = playbook.versions.get().definition
definition["steps"][1:] = [dict(id="open", tool="search_orders", arguments=dict(status="open"))]
playbook.versions.update(definition=definition)
daily = dict(repeat="daily", at=f"{{due - timedelta(hours=1):%H:%M}}", time_zone="UTC")
for number in range({count}):
    if number % {each} == 0:
        owner = User.objects.create_user(f"person{{number}}", department=Department.objects.get(name="Sales East"))
    work = dict(kind="playbook", playbook=playbook, work=dict(version=1, inputs=dict()))
    Schedule.objects.create(pk=uuid.uuid4(), owner=owner, name="Daily", recurrence=daily, next_at=due, **work)
print(due.timestamp())
"""
COUNT = """
runs = Task.objects.filter(origin="schedule")
print(runs.count(), ScheduledRun.objects.values("schedule").distinct().count(), runs.filter(state="done").count())
print(max(runs.exclude(finished_at=None).values_list("finished_at", flat=True)).timestamp())
"""


def first_token(api: Api) -> float:
    started = time.perf_counter()
    with api.events(api.start("Hello")) as events:
        next(event for event in events if event.event == "delta")
    return (time.perf_counter() - started) * 1000


def chat_until(api: Api, end: float) -> list[float]:
    times = []
    while time.time() < end:
        times.append(first_token(api))
        time.sleep(0.3)
    return times


def summary(times: list[float]) -> str:
    return (
        f"median {statistics.median(times):.0f} ms, p95 {statistics.quantiles(times, n=20)[-1]:.0f} ms, of {len(times)}"
    )


def main(count: int) -> bool:
    with (
        tempfile.TemporaryDirectory() as home,
        serving(FakeModel().handler()) as model,
        Stack(home, "--demo", OPENAI_BASE_URL=f"{model}/v1", WORKMATE_LEASE_SECONDS="12") as stack,
    ):
        chat_until(api := stack.api("support"), time.time() + 15)
        due = float(
            stack.run("shell", "-v0", "-c", SET_UP.format(count=count, each=PER_PERSON, wait=HEAD_START_SECONDS)).stdout
        )
        print("First token before:", summary(chat_until(api, due)))
        print("First token in the 30 s after they fell due:", summary(chat_until(api, due + 30)))
        for _ in range(30):
            *counts, last = stack.run("shell", "-v0", "-c", COUNT).stdout.split()
            if int(counts[2]) >= count:
                break
            chat_until(api, time.time() + 10)
        print("Runs, schedules that ran, and runs done:", *counts)
        print(f"The last ended after {float(last) - due:.0f} s")
        return counts == [str(count)] * 3


if __name__ == "__main__":
    sys.exit(not main(int(next(iter(sys.argv[1:]), 500))))
