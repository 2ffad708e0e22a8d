"""Plans, questions, and work that goes on side by side."""

import threading

from playwright.sync_api import expect

from tests.support.fake_model import Turn, call, last_result, say
from tests.support.pages import send
from tools.models import Connection
from tools.testing import json_server


def plan(*steps):
    return "set_plan", {"steps": [{"text": text, "tool": tool} for text, tool in steps]}


def states(task):
    return [item["state"] for item in task["plan"]]


def test_the_yardstick_runs_from_one_message_with_one_review(live, model, sign_in, unique):
    steps = [("Get the rates", "get_collection_report"), ("Compare with the targets", ""), ("Draft", "draft_mail")]

    def drafts(request):
        late = [one for one in last_result(request)["data"]["regions"] if one["below_target"]]
        mails = [
            {"to": [one["manager_email"]], "subject": unique, "body": f"{one['manager']}: {one['rate_percent']}%"}
            for one in late
        ]
        return Turn(calls=[("draft_mail", mail) for mail in mails])

    def sends(request):
        references = [last_result({"messages": [one]})["reference"] for one in request["messages"][-2:]]
        return Turn(calls=[("send_mail", {"draft": reference}) for reference in references])

    first = Turn(calls=[plan(*steps, ("Send", "send_mail")), ("get_collection_report", {})])
    script = model.script(first, drafts, sends, say("South and west are below target [1]. I have sent both reminders."))
    page = sign_in(live, "finance")
    send(page, f"Work out this quarter's collection rate by region, and remind those below target. {script.marker}")
    expect(page.locator(".card.awaiting")).to_have_count(2)
    expect(page.locator(".plan li")).to_have_class(["done", "done", "done", "waiting"])
    expect(page.locator(".card").first).to_contain_text("Daniel Okoro: ")
    page.get_by_role("button", name="Approve all 2").click()
    expect(page.locator(".turn")).to_have_attribute("data-state", "done")
    expect(page.locator(".plan li")).to_have_class(["done"] * 4)
    expect(page.locator(".on-record")).not_to_contain_text("Not sent")
    inboxes = {name: live.api(name).use("search_mail", query=unique)["calls"][0] for name in ("south", "west", "east")}
    assert [len(one["result"]["data"]["mails"]) for one in inboxes.values()] == [1, 1, 0]
    assert "Okoro" not in script.sent


def test_each_write_of_a_step_is_decided_by_itself_and_the_plan_shows_it(live, model, unique):
    tickets = [("create_ticket", {"title": f"{unique} {name}", "description": "D"}) for name in ("one", "two")]
    script = model.script(
        Turn(calls=[plan(("One", "create_ticket"), ("Two", "create_ticket")), *tickets]), say("Over.")
    )
    intern = live.api("intern")
    task = intern.ask(script.marker)
    assert states(task) == ["waiting", "waiting"]
    intern.decide(task["confirmations"][1], "reject")
    intern.decide(task["confirmations"][0])
    task = intern.settled(task)
    assert (states(task), [one["title"] for one in intern.tickets(unique)]) == (["done", "failed"], [f"{unique} one"])
    assert (len(task["receipt"]["done"]), len(task["receipt"]["not_done"])) == (1, 1)


def test_a_revised_plan_is_authorised_again_and_ticks_only_what_was_done(live, model):
    script = model.script(
        Turn(calls=[plan(("Look", "search_tickets")), ("search_tickets", {})]),
        Turn(calls=[plan(("Look", "search_tickets"), ("Orders", "search_orders"))]),
        Turn(calls=[plan(("Look", "search_tickets"), ("Policy", "search_knowledge"), ("Think", ""))]),
        say("All three are done."),
    )
    task = live.api("intern").ask(script.marker)
    assert "does not have: search_orders" in task["calls"][2]["result"]["error"]["message"]
    assert states(task) == ["done", "pending", "pending"]


def test_a_simple_question_costs_one_request(live, model):
    script = model.script(say("Hello."))
    task = live.api("director").ask(script.marker)
    assert (len(script.requests), task["plan"], task["steps"]) == (1, [], 1)


def test_the_reads_of_one_step_run_at_the_same_time_and_keep_their_order(make_user, api_of, model):
    all_here = threading.Barrier(4)

    def search(asked):
        all_here.wait(10)
        return {"results": [{"url": f"https://{asked.query['q']}.example/", "title": asked.query["q"]}]}

    with json_server({"GET /search": search}) as server:
        connection = Connection.objects.create(system="web-search", base_url=server.address)
        script = model.script(Turn(calls=[("search_web", {"query": word}) for word in "abcda"]), say("Done."))
        task = api_of(make_user(labels=["web.search"])).ask(script.marker)
        connection.delete()
    assert [one["result"]["evidence"][0]["title"] for one in task["calls"][:4]] == list("abcd")
    assert (task["calls"][4]["result"]["error"]["code"], len(server.requests)) == ("repeated_call", 4)


def test_the_request_is_repeated_as_the_steps_go_on(run, model):
    script = model.script(*(call("search_tickets", query=word) for word in "abc"), say("Done."))
    run(f"Find the printer ticket {script.marker}")
    assert "Find the printer ticket" in last_result(script.requests[3])["the_request_was"]


def test_at_a_limit_the_report_says_what_was_done_and_what_was_not(run, model):
    first = Turn(
        calls=[
            plan(("Open one", "create_ticket"), ("Read the rule", "read_document")),
            ("create_ticket", {"title": "T", "description": "D"}),
        ]
    )
    script = model.script(first, *(call("read_document", document=name) for name in "abc"))
    cause, done, changed, left, question = run(script.marker).task.notice.splitlines()
    assert ("failed 3 times" in cause, done, question) == (True, "Done: Open one.", "Go on, or stop here?")
    assert changed.startswith("Changed: Open a service desk ticket titled “T” TK-")
    assert left.startswith("Not done: Read the rule; ")


QUESTION = call("ask_employee", question="Requested or paid?", options=["Requested last month", "Paid last month"])


def test_a_question_waits_for_an_option_or_the_person_s_own_words(live, model, sign_in):
    page = sign_in(live, "finance")
    for answer in ("Paid last month", "Both, for 林晓棠"):
        script = model.script(QUESTION, lambda request: say(last_result(request)["data"]["employee_answered"]))
        send(page, f"Last month's refunds {script.marker}")
        expect(page.locator(".question.awaiting")).to_contain_text("Requested or paid?")
        assert len(script.requests) == 1
        if answer.startswith("Paid"):
            page.get_by_role("button", name=answer).click()
        else:
            page.get_by_label("Another answer").fill(answer)
            page.keyboard.press("Enter")
        expect(page.locator(".turn").last.locator(".answer").first).to_have_text(answer)
        assert "林晓棠" not in script.sent


def test_a_question_is_answered_once_by_its_owner_and_a_new_message_closes_it(live, model):
    finance = live.api("finance")
    task = finance.ask(model.script(QUESTION, say("Never.")).marker)
    assert (task["state"], task["reason"], len(task["question"]["options"])) == ("awaiting-confirmation", "question", 2)
    assert live.api("east").post(f"tasks/{task['id']}/reply/", json={"text": "Paid"}).status_code == 404
    script = model.script(say("Paid, then."))
    finance.ask(f"the paid ones {script.marker}", conversation=task["conversation"])
    assert "Requested or paid?" in script.sent
    assert [finance.settled(task)[name] for name in ("state", "answer", "question")] == ["done", "", None]
    assert finance.post(f"tasks/{task['id']}/reply/", json={"text": "Paid"}).status_code == 409


def test_a_question_needs_two_or_three_options(run, model):
    script = model.script(call("ask_employee", question="Which?", options=["Only this"]), say("Fine."))
    assert run(script.marker).task.state == "done"
    assert "at least 2 items" in last_result(script.requests[1])["error"]["message"]
