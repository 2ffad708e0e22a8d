import threading

import pytest
from playwright.sync_api import expect

from agents.models import Specialist, Step, Task
from agents.runtime.limits import MAX_SHARED_STEPS
from knowledge.models import Collection
from tests.support.fake_model import Turn, call, last_result, say, tools_in
from tests.support.pages import assert_a_reload_shows_the_same, press, send, settled
from tests.support.waiting import eventually


def handing(**scripts):
    return Turn(calls=[("hand_over", {"specialist": name, "task": one.marker}) for name, one in scripts.items()])


def test_the_quarterly_collection_review_runs_on_specialists(page_of, model):
    together = threading.Barrier(2, timeout=30)

    def both(turn):
        return lambda _: together.wait() is None or turn

    figures = model.script(both(call("get_collection_report")), say("South is behind [1]."))
    rule = model.script(both(call("search_knowledge", query="催收办法")), say("Remind the manager [1]."))
    letter = model.script(say("Please collect the overdue invoices."))
    notice = model.script(call("notify_colleague", colleague="south", text="Please collect."), say("Daniel is told."))

    def write(request):
        first = request["messages"][-2]["content"].partition('"reference":"')[2][:12]
        return call("hand_over", specialist="writing", task=letter.marker, results=[first])

    review = model.script(
        handing(data=figures, writing=rule),
        write,
        handing(process=notice),
        say("South is behind [1], and is reminded [2]."),
    )
    send(page := page_of("finance"), review.marker)
    expect(page.locator(".subtask .card.awaiting")).to_be_visible()
    expect(page.locator(".subtask > summary")).to_contain_text(["Data", "Writing", "Writing", "Process"])
    press(page, "Approve")
    expect(settled(page, turns=1).locator(".on-record")).to_contain_text("Notify Daniel Okoro")
    expect(page.locator(".sources a")).to_contain_text(["Collection report", "催收"])
    assert last_result(review.requests[1])["data"]["report"] == "Remind the manager [2]."
    assert ("South is behind" in letter.sent, review.marker in figures.sent, "- data: Looks up" in review.sent) == (
        True,
        False,
        True,
    )
    assert not {"hand_over", "notify_colleague"} & {*tools_in(figures.requests[0])}
    assert_a_reload_shows_the_same(page)


def test_cancelling_stops_them_all(employee, page_of, model):
    api, never = employee(), threading.Event()
    slow, carded = model.script(say("Working", never)), model.script(call("create_ticket", title="T", description="D"))
    send(page := page_of(api.user), model.script(handing(data=slow, process=carded)).marker)
    expect(page.locator(".card.awaiting")).to_be_visible()
    eventually(lambda: slow.requests)
    press(page, "Stop it all")
    expect(settled(page, "failed").locator(".card .badge")).to_have_text("Withdrawn")
    assert list(Task.objects.filter(user=api.user).values_list("reason", flat=True)) == ["cancelled"] * 3
    never.set()


@pytest.mark.parametrize(
    "attempt",
    [
        call("create_ticket", title="T", description="D"),
        call("search_receivables"),
        call("hand_over", specialist="process", task="T"),
    ],
    ids=["not the specialist's", "not the employee's", "deeper"],
)
def test_a_specialist_has_only_what_both_it_and_the_employee_have(employee, model, attempt):
    data = model.script(attempt, say("No."))
    assert employee().ask(model.script(handing(data=data), say("No.")).marker)["confirmations"] == []
    assert last_result(data.requests[-1])["error"]["code"] == "unknown_tool"


def test_a_specialist_keeps_to_its_knowledge(employee, model, unique):
    specialist = Specialist.objects.create(
        name=unique, good_for="x", instructions="Speak as a clerk.", tools=["knowledge"]
    )
    specialist.collections.set(Collection.objects.filter(name="Support procedures"))
    reads = Turn(
        calls=[
            ("search_knowledge", {"query": "How often are laptops replaced?"}),
            ("read_document", {"document": "it-equipment.md"}),
        ]
    )
    script = model.script(reads, say("Unknown."))
    employee().ask(model.script(handing(**{unique: script}), say("Unknown.")).marker)
    specialist.delete()
    assert ("Speak as a clerk." in script.sent, "36 months" in script.sent, len(script.requests)) == (True, False, 2)


def test_subtasks_share_their_coordinators_budget(employee, model):
    api, go_on = employee(), threading.Event()
    scripts = {
        name: model.script(Turn(say=[go_on], calls=[("find_tools", {})]), say("More.")) for name in ("data", "writing")
    }
    task = api.start(model.script(handing(**scripts), say("Done.")).marker)
    eventually(lambda: all(one.requests for one in scripts.values()))
    Step.objects.filter(task=task["id"]).update(input_tokens=400_000)
    go_on.set()
    task = api.settled(task)
    assert [one["reason"] for one in (task, *task["subtasks"])] == ["limit"] * 3
    api.post(f"tasks/{task['id']}/continue/").raise_for_status()
    assert api.settled(task)["answer"] == "Done."


def test_handing_over_cannot_multiply_the_steps(employee, model):
    quick = model.script(say("Done."))

    def many(request):
        tasks = (f"{quick.marker} {len(request['messages'])} {number}" for number in range(17))
        return Turn(calls=[("hand_over", {"specialist": "data", "task": task}) for task in tasks])

    task = employee().ask(model.script(many).marker)
    assert (task["reason"], len(quick.requests) <= MAX_SHARED_STEPS) == ("limit", True)


def test_subtasks_do_not_outlive_a_coordinator_that_was_left(employee, model):
    api, carded = employee(), model.script(call("create_ticket", title="T", description="D"))
    both = Turn(calls=[*handing(process=carded).calls, ("ask_employee", {"question": "Q?", "options": ["A", "B"]})])
    task = api.ask(model.script(both).marker)
    api.ask("Something else", conversation=task["conversation"])
    assert [one["reason"] for one in api.settled(task)["subtasks"]] == ["cancelled"]
