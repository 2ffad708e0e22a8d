import pytest
from django.test import Client

from agents.citations import without_invented
from permissions.models import User
from tests.support.fake_model import call, say
from tests.support.stack import text_of


def test_an_invented_citation_is_removed_and_flagged(live, model):
    script = model.script(call("search_knowledge", query="annual leave"), say("You get 15 days [1] and a car [9]."))
    task = live.api("intern").ask(script.marker)
    assert task["answer"] == "You get 15 days [1] and a car."
    assert "citation" in task["notice"]
    assert [citation["location"] for citation in task["citations"]] == ["annual-leave.md"]
    with live.api("intern").events(task) as events:
        assert text_of(events) == task["answer"]


@pytest.mark.parametrize(
    ("written", "kept"),
    [("a【2】", "a[2]"), ("a [1, 2]", "a [1][2]"), ("`rows[7]` in [2024]", None), ("sizes [10, 20]", None)],
)
def test_only_citations_are_touched(written, kept):
    assert without_invented(written, 2) == (kept or written, 0)


def test_the_card_tells_what_happened_whatever_the_model_says(live, model):
    script = model.script(call("create_ticket", title="T", description="D"), say("I have opened your ticket."))
    task = live.api("intern").ask(script.marker)
    live.api("intern").decide(task["confirmations"][0], "reject")
    live.api("intern").settled(task)
    browser = Client()
    browser.force_login(User.objects.get(username="intern"))
    assert "It was rejected, and nothing was changed." in browser.get(f"/c/{task['conversation']}/").text
