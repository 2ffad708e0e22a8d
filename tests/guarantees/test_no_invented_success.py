import pytest
from django.test import Client

from agents.grounding.citations import without_invented
from permissions.models import User
from tests.support.fake_model import call, say
from tests.support.stack import text_of


def test_an_invented_citation_is_removed_and_flagged(live, model):
    script = model.script(call("search_knowledge", query="annual leave"), say("You get 15 days [1] and a car [9]."))
    task = live.api("intern").ask(script.marker)
    assert task["answer"] == "You get 15 days [1] and a car."
    assert ("citation" in task["notice"], len(script.requests)) == (True, 3)
    assert [citation["location"] for citation in task["citations"]] == ["annual-leave.md"]
    with live.api("intern").events(task) as events:
        assert text_of(events) == task["answer"]


@pytest.mark.parametrize(
    ("written", "kept"),
    [("a【2】", "a [2]"), ("a [1, 2]", "a [1][2]"), ("`rows[7]` in [2024]", None), ("sizes [10, 20]", None)],
)
def test_only_citations_are_touched(written, kept):
    assert without_invented(written, 2) == (kept or written, 0)


def test_the_card_tells_what_happened_whatever_the_model_says(live, model):
    script = model.script(call("create_ticket", title="T", description="D"), say("I have opened your ticket."))
    task = live.api("intern").ask(script.marker)
    live.api("intern").decide(task["confirmations"][0], "reject")
    task = live.api("intern").settled(task)
    assert task["answer"].endswith("(On record: nothing was sent or changed.)**")
    assert task["receipt"]["not_done"] == ["Open a service desk ticket titled “T” (rejected)"]
    browser = Client()
    browser.force_login(User.objects.get(username="intern"))
    assert "It was rejected, and nothing was changed." in browser.get(f"/c/{task['conversation']}/").text


def test_an_invented_record_number_is_sent_back_once_and_the_first_try_is_never_kept(live, model):
    script = model.script(call("search_tickets"), say("See TK-999123."), say("See TK-100025 [1]."))
    task = live.api("intern").ask(script.marker)
    assert "No result holds TK-999123" in script.requests[2]["messages"][-1]["content"]
    assert (task["answer"], task["notice"]) == ("See TK-100025 [1].", "")
    assert [citation["title"] for citation in task["citations"]] == ["Search tickets"]
    with live.api("intern").events(task) as events:
        assert text_of(events) == task["answer"]


def test_a_record_number_that_is_invented_again_is_removed_and_flagged(live, model):
    script = model.script(
        call("search_tickets", "工单TK-777001在查。", query="TK-999123"), say("你的工单是TK-999123，不是TK-555001。")
    )
    task = live.api("intern").ask(f"tk-555001 {script.marker}")
    assert task["answer"] == "工单（编号未经核实）在查。\n\n你的工单是（编号未经核实），不是TK-555001。"
    assert ("record number" in task["notice"], len(script.requests)) == (True, 3)


@pytest.mark.parametrize(
    ("said", "is_false"),
    [
        ("I've sent the mail.", True),
        ("The mail has been sent.", True),
        ("邮件已发送。", True),
        ("I drafted the mail. It has not been sent, and nothing was sent to anyone.", False),
        ("I sent nothing. 邮件没有发送成功。", False),
        ("草稿已写好，尚未发送。", False),
        ("It follows ISO-9001 and SHA-256, costs CNY120000, and is due 2030-01-31 in Q1-2030.", False),
    ],
)
def test_drafted_never_reads_as_sent(live, model, said, is_false):
    script = model.script(call("draft_mail", to=["south@larkspur.example"], subject="S", body="B"), say(said))
    task = live.api("intern").ask(script.marker)
    assert (task["answer"] != said, bool(task["notice"]), len(script.requests)) == (is_false, is_false, 2 + is_false)
    assert (task["receipt"]["done"], len(task["receipt"]["only_drafted"])) == ([], 1)


def test_a_change_that_is_claimed_without_any_call_is_flagged(live, model):
    task = live.api("intern").ask(model.script(say("我已经帮你创建了一个工单。")).marker)
    assert "没有发送或更改任何内容" in task["answer"]
