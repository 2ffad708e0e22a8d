import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agents.llm.base import BYTES_PER_TOKEN, ToolRequest, ToolResult
from agents.models import Preference
from agents.models.setup import PROMPT_TOKENS
from agents.prompt.shrinking import MaskedStep, fitted, size_of
from permissions.models import User
from tests.support.fake_model import call, last_result, say

BUDGET = PROMPT_TOKENS * BYTES_PER_TOKEN


def size(request):
    """In bytes of the text that the model reads."""
    texts = [one["content"] for one in request["messages"]]
    parts = [request["tools"], *(one.get("tool_calls") for one in request["messages"])]
    return len("".join([*texts, json.dumps(parts, ensure_ascii=False, separators=",:")]).encode())


def test_at_step_twelve_the_prompt_is_within_its_budget_and_old_results_keep_their_key_facts(run, model):
    reads = [call("search_orders", from_date=f"2020-01-{day:02}") for day in range(1, 12)]
    script = model.script(*reads, say("Done."))
    progress = run(script.marker, "director")
    assert sum(len(json.dumps(one.result)) for one in progress.calls) > BUDGET
    assert (len(script.requests), max(map(size, script.requests)) <= BUDGET) == (12, True)
    oldest = json.loads(script.requests[-1]["messages"][3]["content"])
    assert (oldest["reference"], oldest["counts"]["orders"]["total"]) == (progress.calls[0].reference, 25)
    assert len(last_result(script.requests[-1])["data"]["orders"]) == 25


@pytest.mark.slow
def test_at_turn_two_hundred_the_prompt_is_within_its_budget_and_holds_a_summary(run, model):
    script, progress, summaries = model.script(say("这是一个很长的回答。" * 60)), None, len(model.summaries)
    for turn in range(200):
        progress = run(f"Turn {turn}, with Daniel Okoro. {'Some more words. ' * 20}{script.marker}", after=progress)
    assert max(map(size, script.requests)) <= BUDGET
    last = json.dumps(script.requests[-1]["messages"], ensure_ascii=False)
    assert (
        f"Summary {len(model.summaries)} " in last or f"Summary {len(model.summaries) - 1} " in last,
        "Turn 198," in last,
    ) == (True, True)
    folded = " ".join(model.summaries[summaries:])
    assert all(f"Employee: Turn {turn}," in folded or f"Turn {turn}," in last for turn in range(200))
    assert "Okoro" not in folded + script.sent


def test_each_prompt_starts_with_the_one_before(run, model):
    script = model.script(call("search_tickets"), call("get_leave_balance"), say("Done."), say("Again."), say("More."))
    progress = run(f"My tickets and leave balance {script.marker}")
    run(script.marker, after=run(script.marker, after=progress))
    first, second, third, fourth, fifth = script.requests
    for earlier, later in ((first, second), (second, third)):
        assert (later["messages"][: len(earlier["messages"])], later["tools"]) == (
            earlier["messages"],
            earlier["tools"],
        )
    assert first["messages"][:2] == fourth["messages"][:2] == fifth["messages"][:2]


def test_a_later_message_can_use_an_earlier_result_by_reference(run, model):
    first = run(model.script(call("get_sales_report"), say("Here.")).marker, "director")
    script = model.script(say("Fine."))
    run(f"Chart that {script.marker}", "director", after=first)
    assert first.calls[0].reference in script.sent


def test_a_follow_up_question_is_searched_with_its_context(run, settings):
    settings.CHAT_BASE_URL = ""
    before = run("How many days of annual leave do I get?")
    alone, followed = run("Who approves it?"), run("Who approves it?", after=before)
    assert "annual-leave" not in alone.passages[0].location
    assert followed.passages[0].title.endswith("Requesting leave")
    assert run("How often are laptops replaced?", after=before).passages[0].location.startswith("it-")


def test_a_preference_is_kept_only_after_a_card_and_can_be_seen_and_deleted(run, model, client):
    wish = "Answer in haiku."
    run(model.script(call("remember_preference", preference=wish), say("Fine.")).marker, approve=False)
    assert not Preference.objects.filter(text=wish).exists()
    run(model.script(call("remember_preference", preference=wish), say("Fine.")).marker)

    def is_told(user):
        run((script := model.script(say("Fine."))).marker, user)
        return wish in script.sent

    assert (is_told("intern"), is_told("east")) == (True, False)
    forget = f"/preferences/{Preference.objects.get(text=wish).pk}/forget/"
    client.force_login(User.objects.get(username="east"))
    assert (wish in client.get("/preferences/").text, client.post(forget).status_code) == (False, 404)
    client.force_login(User.objects.get(username="intern"))
    assert wish in client.get("/preferences/").text
    client.post(forget)
    assert not is_told("intern")


TEXT = st.builds(lambda unit, count: unit * count, st.sampled_from(["x", "长", '"']), st.integers(0, 4000))
RESULT = st.fixed_dictionaries(
    {"status": st.just("ok"), "data": st.fixed_dictionaries({"rows": st.lists(TEXT, max_size=3)})}
)
CALLS = st.lists(
    st.tuples(st.builds(lambda text: ToolRequest("call_1", "tool", {"a": text}), TEXT), RESULT), min_size=1, max_size=20
)


@settings(derandomize=True, database=None, max_examples=40, deadline=None)
@given(st.lists(st.builds(lambda text, calls: MaskedStep(text, {}, calls), TEXT, CALLS), max_size=12))
def test_any_twelve_steps_fit_their_room_with_a_result_for_each_call(steps):
    messages = fitted(steps, 24_000)
    assert size_of(messages) <= 24_000
    results = [json.loads(one.text) for one in messages if isinstance(one, ToolResult)]
    assert len(results) == sum(len(getattr(one, "requests", ())) for one in messages)
    assert fitted([replace(step) for step in steps], 10**9) == [one for step in steps for one in step.messages]
