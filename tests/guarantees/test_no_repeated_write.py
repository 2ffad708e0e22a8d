import threading
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest

from common.queue import enqueue_after_commit
from tests.support.fake_model import Turn, say
from tests.support.servers import JsonHandler, serving
from tests.support.waiting import eventually
from tools.models import Connection

RAISE = {"account": "A-east", "limit": 50}


def test_many_approvals_and_deliveries_at_once_make_one_write(propose, clerk, target):
    task = propose(clerk, "set_limit", **RAISE)
    with ThreadPoolExecutor(6) as threads:
        replies = list(threads.map(clerk.decide, task["confirmations"] * 6))
    for _ in range(5):
        enqueue_after_commit("agents.run_task", task["id"], queue="agent")
    assert sorted(reply.status_code for reply in replies) == [200, 409, 409, 409, 409, 409]
    assert (clerk.settled(task)["state"], target.writes) == ("done", [RAISE])


def test_a_model_that_proposes_a_finished_write_again_is_refused(clerk, target, model):
    again = Turn(calls=[("set_limit", RAISE)])
    task = clerk.approve(clerk.ask(model.script(again, again, say("Done.")).marker))
    assert task["calls"][1]["result"]["error"]["code"] == "repeated_call"
    assert (len(task["confirmations"]), target.writes) == (1, [RAISE])


@pytest.fixture
def slow_ticket_system(live):
    """Passes tickets on to the real system, but never answers the first one."""
    connection, passed_on, over = Connection.objects.get(system="tickets"), [], threading.Event()

    class Relay(JsonHandler):
        def do_POST(self):
            headers = {
                name: self.headers[name] for name in ("Authorization", "Idempotency-Key") if name in self.headers
            }
            passed_on.append(httpx2.post(connection.base_url + self.path, json=self.body(), headers=headers).json())
            over.wait(30 if len(passed_on) == 1 else 0)
            self.answer(passed_on[-1])

        def do_GET(self):
            self.answer(httpx2.get(connection.base_url + self.path, headers=dict(self.headers)).json())

    with serving(Relay) as address:
        Connection.objects.filter(system="tickets").update(base_url=address)
        yield passed_on
        over.set()
    connection.save()


def test_a_worker_killed_after_the_ticket_was_made_leaves_one_ticket(live, slow_ticket_system, unique):
    intern = live.api("intern")
    task = intern.use("create_ticket", title=unique, description="Once")
    intern.decide(task["confirmations"][0])
    eventually(lambda: slow_ticket_system)
    live.kill("agent-worker")
    task = intern.settled(task)
    assert (task["state"], len(slow_ticket_system)) == ("done", 2)
    assert [ticket["id"] for ticket in intern.tickets(unique)] == [task["calls"][0]["result"]["write"]["object"]]


def test_a_lost_answer_is_never_resent_without_an_idempotency_key(clerk, target):
    target.status = 504
    task = clerk.approve(clerk.use("set_limit", **RAISE))
    assert (task["state"], task["reason"]) == ("awaiting-confirmation", "unknown-outcome")
    assert task["calls"][0]["result"]["write"]["needs_review"]
    clerk.post(f"tasks/{task['id']}/continue/").raise_for_status()
    assert "not known" in clerk.settled(task)["answer"]
    assert target.writes == [RAISE]


def test_a_lost_answer_is_found_again_where_the_tool_can_reconcile(clerk, target):
    target.status = 504
    task = clerk.approve(clerk.use("set_limit_with_reconcile", **RAISE))
    assert (task["calls"][0]["status"], target.writes) == ("succeeded", [RAISE])


def test_a_write_that_was_under_way_when_its_task_was_cancelled_is_still_reported(clerk, target):
    task = clerk.use("set_limit", **RAISE)
    target.after_write = lambda: clerk.post(f"tasks/{task['id']}/cancel/")
    clerk.decide(task["confirmations"][0])
    eventually(lambda: clerk.task(task)["calls"][0]["status"] == "succeeded")
    assert (clerk.task(task)["reason"], target.writes) == ("cancelled", [RAISE])
