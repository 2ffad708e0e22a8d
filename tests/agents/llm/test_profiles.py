import threading
import time
from decimal import Decimal

import pytest

from agents.models import ModelProfile
from agents.runtime.trace import delete_old_traces, usage_of
from audit.models import Event
from permissions.models import Department
from tests.support.fake_model import Turn, call, chunk, say
from tests.support.stack import free_port
from tests.support.waiting import eventually

BUSY = Turn(status=429, error={"message": "Slow down", "code": "rate_limit_exceeded"})


@pytest.fixture
def profile(model):
    def make(name, *departments, **fields):
        made = ModelProfile.objects.create(**{"name": name, "model": name, "base_url": model.url} | fields)
        made.departments.set(Department.objects.filter(name__in=departments))
        return made

    return make


def models_asked(script):
    return [request["model"] for request in script.requests]


def test_the_nearest_department_s_profile_comes_before_the_default_and_the_environment(run, model, profile):
    script = model.script(say("Hello."))
    run(script.marker, "east")
    profile("general", is_default=True)
    profile("sales", "Sales", parameters={"reasoning_effort": "low"})
    profile("southern", "Sales South")
    for user in ("finance", "east", "south"):
        run(script.marker, user)
    assert models_asked(script) == ["scripted", "general", "sales", "southern"]
    assert script.requests[2]["reasoning_effort"] == "low"


def test_a_fallback_takes_over_in_mid_task_without_the_other_s_reasoning(run, model, profile):
    first = profile("first", is_default=True, fallback=profile("second"))
    ModelProfile.objects.filter(name="second").update(fallback=first)
    part = {"index": 0, "id": "1", "function": {"name": "search_tickets", "arguments": "{}"}}
    thinking = Turn(raw=[chunk(reasoning_content="Private thought"), chunk(tool_calls=[part]), chunk("tool_calls")])
    script = model.script(thinking, Turn(status=429, headers={"Retry-After": "30"}), say("Done."))
    assert run(script.marker).task.answer == "Done."
    assert models_asked(script) == ["first", "first", "second"]
    assert ["Private thought" in str(request) for request in script.requests] == [False, True, False]
    assert run(model.script(Turn(status=401)).marker).task.reason == "model-error"


def test_a_model_that_is_down_falls_back(run, model, profile):
    profile("down", is_default=True, base_url=f"http://127.0.0.1:{free_port()}/v1", fallback=profile("up"))
    assert run(model.script(say("Here.")).marker).task.answer == "Here."


def test_a_rate_limit_is_waited_out_for_as_long_as_the_provider_asks(run, model):
    times = []

    def at_this_time(turn):
        return lambda _: times.append(time.monotonic()) or turn

    script = model.script(at_this_time(Turn(status=429, headers={"Retry-After": "1.5"})), at_this_time(say("Now.")))
    assert (run(script.marker).task.answer, times[1] - times[0] >= 1.5) == ("Now.", True)


def test_a_spent_quota_is_not_tried_again(run, model):
    script = model.script(Turn(status=429, error={"message": "No credit", "code": "insufficient_quota"}))
    assert ("quota" in run(script.marker).task.notice, len(script.requests)) == (True, 1)


def test_a_prompt_that_the_model_finds_too_long_is_sent_again_smaller(run, model):
    too_long = Turn(status=400, error={"message": "This model's maximum context length is 8192 tokens."})
    script = model.script(call("search_orders"), call("search_orders", page=2), too_long, say("Done."))
    assert run(script.marker, "director").task.answer == "Done."
    assert len(str(script.requests[3])) < len(str(script.requests[2])) * 0.75


def test_no_more_requests_are_open_at_once_than_the_profile_allows(live, model, profile, make_user, api_of, unique):
    go_on, department = threading.Event(), Department.objects.create(name=unique)
    capped = profile(unique, unique, at_once=2)
    try:
        api, script = api_of(make_user(department=department)), model.script(say(go_on, "Done."))
        tasks = [api.start(script.marker) for _ in range(5)]
        eventually(lambda: len(script.requests) >= 2 and all(api.task(task)["state"] == "running" for task in tasks))
        live.api("intern").ask(model.script(say("Others are not held up.")).marker)
        assert len(script.requests) == 2
        go_on.set()
        assert [api.settled(task)["answer"] for task in tasks] == ["Done."] * 5
    finally:
        capped.delete()


def test_a_task_adds_up_its_tokens_and_cost_and_keeps_them_after_its_trace_expires(run, model, profile):
    profile("priced", is_default=True, input_price=2, output_price=10)
    task = run(model.script(call("search_tickets"), say("Done.")).marker).task
    task.exchanges.filter(step=0).update(created_at="2000-01-01T00:00Z")
    delete_old_traces()
    assert usage_of(task) == {"input_tokens": 200, "output_tokens": 20, "cost": Decimal("0.0006")}
    assert [one.packed is None for one in task.exchanges.all()] == [True, False]
    unreported = run(model.script(Turn(raw=[chunk("stop", content="Done.")])).marker).task
    assert usage_of(unreported)["input_tokens"] > 1000


def test_an_administrator_adds_and_tests_a_profile(db, admin_client, model):
    form = {
        "name": "Local",
        "base_url": model.url,
        "at_once": 0,
        "prompt_tokens": 8000,
        "input_price": 0,
        "output_price": 0,
    }
    add = "/admin/agents/modelprofile/add/"
    assert "sets these itself: store" in admin_client.post(add, form | {"parameters": '{"store": true}'}).text
    assert admin_client.post(add, form | {"new_token": "canary-key"}).status_code == 302
    script = model.script(call("ping"), say("I cannot."))
    script.marker = "Call the tool ping."
    testing = {"action": "test", "_selected_action": ModelProfile.objects.get(name="Local").pk}
    for verdict in ("It answers and calls tools", "did not call a tool"):
        assert verdict in admin_client.post("/admin/agents/modelprofile/", testing, follow=True).text


def test_the_trace_shows_each_request_and_call_masked_to_the_owner_and_to_reviewers(live, model, make_user, api_of):
    script = model.script(BUSY, call("search_orders", region="华东"), say("Done."))
    task = live.api("director").ask(f"Ask Daniel Okoro on 13812345678, password: hunter2-x {script.marker}")
    path = f"tasks/{task['id']}/trace/"
    answer = live.api("director").get(path)
    refused, asked, called, answered = answer.json()["entries"]
    assert ("limiting requests" in refused["error"], answered["said"]["text"]) == (True, "Done.")
    assert asked["sent"]["messages"][-1]["text"] == script.requests[1]["messages"][-1]["content"]
    assert (called["proposed"], called["arguments"]) == ({"region": "华东"}, {"region": "east"})
    assert (called["result"]["status"], called["milliseconds"]) == ("ok", task["calls"][0]["duration_ms"])
    contact = task["calls"][0]["result"]["data"]["orders"][0]["contact"]
    assert not [secret for secret in ("Okoro", "13812345678", "hunter2", contact) if secret in answer.text]

    assert live.api("admin").get(path).status_code == 404
    reviewer = make_user(labels=["tasks.review"])
    assert api_of(reviewer).get(path).json() == answer.json()
    assert Event.objects.filter(action="task.review", actor=reviewer.username).count() == 1
