"""Recent turns stay whole while there is room, and what must be cut can be read again."""

import json
import re

from agents.prompt.excerpts import excerpt
from permissions.grants import LabelGrant
from tests.agents.prompt.test_context import BUDGET, size
from tests.support.fake_model import Turn, call, last_result, say, tools_in

ATTACHED = "[Supply contract, signed.pdf, f-0123456789]"
READER = "read_conversation"


def contract(clauses, wording="The supplier shall deliver the goods in good order and time."):
    return "\n".join(f"Clause {number}. {wording}" for number in range(1, clauses + 1))


def clauses_in(text):
    return {int(number) for number in re.findall(r"Clause (\d+)\.", text)}


def text_of(request):
    return "\n".join(one["content"] for one in request["messages"])


def talk(run, model, progress, turns, user="intern"):
    """Gives the last task."""
    script = model.script(say("Noted."))
    for _ in range(turns):
        progress = run(script.marker, user, after=progress)
    return progress


def test_a_pasted_contract_and_a_long_answer_stay_whole_while_there_is_room(run, model):
    message, answer = f"{contract(100)}\n{ATTACHED}", contract(100, "This one is fair to both of the parties.")
    script = model.script(say(answer), say("Noted."))
    progress = run(f"{script.marker}\n{message}")
    for _ in range(12):
        progress = run(f"And its last clause? {script.marker}", after=progress)
        assert message in text_of(script.requests[-1]) and answer in text_of(script.requests[-1])
    assert READER not in tools_in(script.requests[-1])


def test_what_is_cut_is_named_keeps_its_attachments_and_can_be_read_to_the_last_word(run, model, settings):
    settings.CHAT_PROMPT_TOKENS = 8000
    lines = contract(250, "Daniel Okoro shall deliver the goods in good order and time.").split("\n")
    message = "\n".join([*lines[:125], ATTACHED, *lines[125:]])
    first, pages = talk(run, model, None, 1), []

    def read_on(request):
        pages.append(page := last_result(request)["data"])
        if "next_start_character" in page:
            return call(READER, turn=2, start_character=page["next_start_character"])
        return say("Read.")

    script = model.script(call(READER, turn=2), read_on)
    assert run(script.marker, after=run(message, after=first)).task.answer == "Read."
    shown = text_of(script.requests[0])
    assert {1, 250} <= clauses_in(shown) and 125 not in clauses_in(shown)
    assert ATTACHED in shown and "of the message of turn 2" in shown and first.task.message in shown
    assert (READER in tools_in(script.requests[0]), len(tools_in(script.requests[0])) <= 15) == (True, True)
    placeholder = re.search(r"\[PERSON_\w+\]", pages[0]["text"])[0]
    assert "".join(page["text"] for page in pages) == message.replace("Daniel Okoro", placeholder)
    assert all(page["text"].count("[") == page["text"].count("]") for page in pages)
    assert "Okoro" not in script.sent


def test_an_excerpt_keeps_to_its_room_wherever_the_placeholders_lie():
    text = contract(50, "[PERSON_1a2b3c4d5e6f7a8b] shall deliver.")
    assert [room for room in range(500, 700) if len(excerpt(text, room, lambda *_: "(Cut.)")) > room] == []


def test_a_turn_gives_way_to_this_task_s_results_within_the_budget(run, model):
    reads = [call("search_orders", from_date=f"2020-01-{day:02}") for day in range(1, 7)]
    script = model.script(*reads, say("Done."))
    run(
        script.marker,
        "director",
        after=run(contract(400, "供应商应当按时按质交付全部货物，并且承担运输途中的风险。"), "director"),
    )
    assert len(clauses_in(text_of(script.requests[0]))) == 400
    assert 0 < len(clauses_in(text_of(script.requests[-1]))) < 400
    assert max(map(size, script.requests)) <= BUDGET
    assert len(last_result(script.requests[-1])["data"]["orders"]) == 25


def test_a_turn_that_went_into_the_summary_can_be_found_read_and_quoted(run, model):
    first = run(f"{contract(20)}\nThe order is ZX-771234.\n{ATTACHED}")
    script = model.script(call(READER, containing="the order is"), call(READER, turn=1), say("It is ZX-771234."))
    task = run(script.marker, after=talk(run, model, first, 31)).task
    assert "ZX-771234" not in text_of(script.requests[0]) and ATTACHED in text_of(script.requests[0])
    assert [one["turn"] for one in last_result(script.requests[1])["data"]["turns"]] == [1]
    assert last_result(script.requests[2])["data"]["text"] == first.task.message
    assert (task.answer, task.notice) == ("It is ZX-771234.", "")


def test_an_answer_cannot_be_read_again_once_the_rights_behind_it_are_gone(run, model, make_user):
    user = make_user(labels=["tickets.read"])
    first = run(model.script(call("search_tickets"), say("The canary sings.")).marker, user)
    assert first.calls[0].status == "succeeded"
    reads = Turn(calls=[(READER, {"turn": 1, "part": "answer"}), (READER, {"containing": "canary"})])
    last = talk(run, model, first, 31, user)
    before = run((script := model.script(reads, say("Fine."))).marker, user, after=last)
    assert "canary sings" in script.requests[1]["messages"][-2]["content"]
    assert LabelGrant("tickets.read") in before.steps[-1].grants
    user.roles.get().labels.clear()
    run((script := model.script(reads, say("Fine."))).marker, user, after=before)
    assert "sings" not in script.sent and last_result(script.requests[1])["data"]["turns"] == []


def test_a_specialist_cannot_read_the_conversation(live, model):
    inner = model.script(call(READER, turn=1), say("Nothing."))
    outer = model.script(call("hand_over", specialist="data", task=inner.marker), say("Done."))
    director = live.api("director")
    first = director.ask("The canary sings.")
    assert director.ask(outer.marker, conversation=first["conversation"])["state"] == "done"
    assert len(inner.requests) == 2 and "canary" not in inner.sent


def test_a_read_may_be_made_again_once_its_result_has_been_shortened(run, model):
    reads = [call("search_orders", from_date=f"2020-01-{day:02}") for day in range(1, 9)]
    script = model.script(*reads, reads[0], reads[0], say("Done."))
    calls = run(script.marker, "director").calls
    assert json.loads(script.requests[8]["messages"][3]["content"])["shortened"]
    assert [one.error.get("code") for one in calls[-2:]] == [None, "repeated_call"]
