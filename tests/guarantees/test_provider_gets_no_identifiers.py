import re

from tests.support.fake_model import Turn, call, say

PRIVATE = ["li.wei@partner.example", "13812345678", "Helena Voss", "林晓棠", "10.20.30.40", "4111 1111 1111 1111"]


def placeholders(request):
    return " ".join(re.findall(r"\[[A-Z]+_[0-9a-f]{8}\]", request["messages"][-1]["content"]))


def test_identifiers_leave_as_placeholders_and_come_back_in_text_and_arguments(live, model):
    script = model.script(
        lambda request: call("create_ticket", placeholders(request), title="T", description=placeholders(request)),
        say("Done."),
    )
    intern = live.api("intern")
    task = intern.ask(f"{script.marker} 请联系{'，'.join(PRIVATE)}。My password: hunter2024!")
    assert task["answer"] == task["calls"][0]["arguments"]["description"] == " ".join(PRIVATE)
    intern.approve(task)
    assert len(script.requests) == 2
    assert not [value for value in [*PRIVATE, "hunter2024"] if value in script.sent]


def test_a_field_declared_personal_stays_masked_in_later_turns(live, model):
    def name_the_first(request):
        return Turn(say=re.search(r"\[PERSON_\w+\]", request["messages"][-1]["content"])[0])

    first, later = model.script(call("search_orders"), name_the_first), model.script(say("Yes."))
    task = live.api("east").ask(first.marker)
    live.api("east").ask(later.marker, conversation=task["conversation"])
    contact = task["calls"][0]["result"]["data"]["orders"][0]["contact"]
    assert task["answer"] == contact
    assert first.marker in later.sent
    assert contact not in first.sent + later.sent
