import threading

from tests.support.fake_model import Turn, call, say
from tests.support.waiting import eventually


def test_twelve_steps_end_in_a_report_and_a_question(live, model):
    script = model.script(*(call("search_tickets", query=f"word{number}") for number in range(13)), say("Finished."))
    intern = live.api("intern")
    task = intern.ask(script.marker)
    assert (task["state"], task["reason"], len(script.requests)) == ("awaiting-confirmation", "limit", 12)
    assert "Done: Search tickets ×12.\nChanged: nothing.\nNot done: the final answer.\nGo on" in task["notice"]
    assert intern.post(f"tasks/{task['id']}/continue/").status_code == 200
    assert intern.settled(task)["answer"] == "Finished."
    assert intern.post(f"tasks/{task['id']}/continue/").status_code == 409


def test_an_identical_call_is_refused_and_three_failures_in_a_row_stop_the_task(live, model):
    task = live.api("intern").ask(model.script(call("search_tickets", query="vpn")).marker)
    assert [one["result"].get("error", {}).get("code") for one in task["calls"]] == [None, *["repeated_call"] * 3]
    assert (task["reason"], "failed 3 times" in task["notice"]) == ("limit", True)


def test_a_read_may_be_repeated_after_a_write(clerk, model):
    read, write = call("list_accounts"), call("set_limit", account="A-east", limit=5)
    task = clerk.approve(clerk.ask(model.script(read, write, read, say("Done.")).marker))
    assert task["calls"][2]["result"]["data"]["accounts"][0]["limit"] == 5


def test_a_reply_with_too_many_calls_runs_none(live, model):
    script = model.script(Turn(calls=[("search_tickets", {"query": str(number)}) for number in range(21)]))
    task = live.api("intern").ask(script.marker)
    assert task["reason"] == "model-error"
    assert "search_tickets" not in [one["tool"] for one in task["calls"]]


def test_cancelling_stops_a_running_task_for_good(live, model):
    go_on = threading.Event()
    script = model.script(Turn(say=[go_on, "Late."], calls=[("create_ticket", {"title": "T", "description": "D"})]))
    intern = live.api("intern")
    task = intern.start(script.marker)
    eventually(lambda: script.requests)
    assert intern.post(f"tasks/{task['id']}/cancel/").status_code == 200
    go_on.set()
    intern.use("search_tickets")  # Time enough for the worker to have tried.
    task = intern.task(task)
    assert (task["state"], task["reason"], task["answer"], task["calls"]) == ("failed", "cancelled", "", [])
