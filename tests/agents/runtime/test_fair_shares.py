import threading
import uuid
from collections import Counter
from contextlib import suppress

import pytest

from agents.llm import concurrency
from agents.llm.endpoints import Endpoint
from agents.runtime.fair_shares import FairShares
from tests.support.waiting import eventually
from workmate.launcher.children import AGENT_THREADS


class Worker:
    """Its tasks run until they are told to end."""

    def __init__(self):
        self.shares, self.running, self.started = FairShares(AGENT_THREADS), {}, []
        self.is_over = False

    def send(self, person, numbers):
        for number in numbers:
            self._deliver(person, f"{person} {number}")

    def _deliver(self, person, task):
        before = len(self.started)
        (thread := threading.Thread(target=self.shares.serve, args=[person, task, self._run], daemon=True)).start()
        while thread.is_alive() and len(self.started) == before:
            thread.join(0.001)

    def _run(self, task):
        self.running[task] = ended = threading.Event()
        self.started.append(task)
        if not self.is_over:
            ended.wait()

    def end(self, task):
        """Returns once another task has taken its place."""
        before = len(self.started)
        self.running.pop(task).set()
        eventually(lambda: len(self.started) > before)

    @property
    def held(self):
        return Counter(int(task.split()[0]) for task in self.running.copy())


@pytest.fixture
def worker():
    yield (worker := Worker())
    worker.is_over = True
    for ended in list(worker.running.values()):
        ended.set()


def test_a_person_who_is_alone_runs_64_tasks_and_the_rest_follow_in_order_once_each(worker):
    worker.send(1, range(70))
    worker.send(1, reversed(range(64, 70)))  # As the sweeper does.
    assert worker.held == {1: 64}
    for number in range(6):
        worker.end(f"1 {number}")
    assert (worker.started, worker.shares.waiting) == ([f"1 {number}" for number in range(70)], {})


def test_however_many_tasks_several_people_send_a_colleague_s_start_at_once(worker):
    for person in range(1, 7):
        worker.send(person, range(100))
    worker.send(7, range(4))
    assert worker.held[7] == 4


def test_two_busy_people_come_to_equal_shares_as_tasks_end(worker):
    worker.send(1, range(200))
    worker.send(2, range(200))
    for number in range(30):
        worker.running.pop(f"1 {number}").set()
    eventually(lambda: sorted(worker.held.values()) == [38, 39])


def test_threads_are_left_for_the_sweeper_and_the_next_goes_to_whoever_has_none(worker):
    for person in range(1, 41):
        worker.send(person, range(4))
    assert worker.held.total() == 120
    worker.end("1 0")
    assert worker.started[-1] == "31 0"


def test_many_requests_give_a_person_no_better_chance_of_a_capped_model(live, monkeypatch):
    endpoint = Endpoint(uuid.uuid4().hex, "", "", "", "", at_once=1)
    looking, pauses, is_over = set(), Counter(), threading.Event()
    free_slot = concurrency._free_slot
    monkeypatch.setattr(
        concurrency, "_free_slot", lambda at: looking.add(threading.current_thread().name) or free_slot(at)
    )

    def pause(seconds):
        pauses[threading.current_thread()] += 1
        if is_over.wait(seconds):
            raise InterruptedError

    def ask(person):
        with suppress(InterruptedError), concurrency.slot_at(endpoint, person, pause):
            pass

    with concurrency.slot_at(endpoint, 1, pause):
        looking.clear()
        for number, person in enumerate([1] * 10 + [2]):
            threading.Thread(target=ask, args=[person], name=f"{person} {number}", daemon=True).start()
        eventually(lambda: len(pauses) == 11)
        assert sorted(name[0] for name in looking) == ["1", "2"]
        is_over.set()
