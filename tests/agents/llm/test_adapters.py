"""Both adapters against the ways in which real servers behave."""

import json
import re

import pytest

from agents.llm.base import Prompt
from agents.llm.endpoints import configured_endpoint, connect
from tests.support.fake_model import Turn, call, chunk, say, tools_in
from tests.support.servers import JsonHandler, serving
from tests.support.stack import free_port


def raw_calls(*parts, **delta):
    return Turn(raw=[chunk(**delta), *(chunk(tool_calls=[part]) for part in parts), chunk("tool_calls")])


def search(arguments, **more):
    return {"index": 0, "function": {"name": "search_tickets", "arguments": arguments}, **more}


@pytest.mark.parametrize(
    ("base_url", "key", "protocol"),
    [
        ("", "", None),
        ("", "k", "responses"),
        ("https://eu.api.openai.com/v1", "k", "responses"),
        ("http://127.0.0.1:11434/v1", "", "chat-completions"),
    ],
)
def test_the_address_chooses_the_protocol(settings, base_url, key, protocol):
    settings.CHAT_BASE_URL, settings.CHAT_API_KEY = base_url, key
    assert getattr(configured_endpoint(), "protocol", None) == protocol


def test_responses_stores_nothing_and_gets_its_reasoning_and_phase_back_after_a_card(run, model, settings):
    settings.CHAT_PROTOCOL = "responses"
    script = model.script(call("create_ticket", "One moment.", title="T", description="D"), say("It is open."))
    progress = run(script.marker)
    assert (progress.task.answer, progress.steps[0].input_tokens) == ("One moment.\n\nIt is open.", 100)
    assert all(request["store"] is False and "temperature" not in request for request in script.requests)
    assert {tool["strict"] for tool in script.requests[0]["tools"]} == {False}
    _, reasoning, message, proposed, result = script.requests[1]["input"]
    assert (reasoning["encrypted_content"], message["phase"]) == ("whole", "commentary")
    assert (result["call_id"], json.loads(result["output"])["status"]) == (proposed["call_id"], "ok")


@pytest.mark.parametrize(
    ("parts", "arguments"),
    [
        ([search('{"query": "a"}', id="1"), search('{"query": "b"}', id="2")], [{"query": "a"}, {"query": "b"}]),
        ([search('{"query": "a"}', id=""), search('{"query": "b"}', id="")], [{"query": "a"}, {"query": "b"}]),
        ([search('{"query"', id="1"), search(': "a"}', id="1")], [{"query": "a"}]),
        ([search("", id="1")], [{}]),
        ([search({"query": "a"}, id="1")], [{"query": "a"}]),
    ],
    ids=["two calls with index 0", "empty ids", "the name in every part", "empty arguments", "an object"],
)
def test_streamed_calls_are_read_as_they_were_meant(run, model, parts, arguments):
    script = model.script(raw_calls(*parts), say("Done."))
    assert [(one.status, one.arguments) for one in run(script.marker).calls] == [
        ("succeeded", one) for one in arguments
    ]
    _, _, proposed, *results = script.requests[1]["messages"]
    ids = [one["id"] for one in proposed["tool_calls"]]
    assert ids == [one["tool_call_id"] for one in results]
    assert len(set(filter(None, ids))) == len(arguments)


@pytest.mark.parametrize("name", ["reasoning_content", "reasoning"])
def test_reasoning_goes_back_under_its_own_name_after_a_card(run, model, name):
    ticket = {
        "index": 0,
        "id": "1",
        "function": {"name": "create_ticket", "arguments": {"title": "T", "description": "D"}},
    }
    script = model.script(raw_calls(ticket, **{name: "Let me think."}), say("Done."))
    assert run(script.marker).task.answer == "Done."
    assert script.requests[1]["messages"][2][name] == "Let me think."


@pytest.mark.parametrize("protocol", ["chat-completions", "responses"])
@pytest.mark.parametrize("broken", ["empty", "stops"])
def test_an_empty_or_broken_reply_is_tried_again_and_never_passes_for_success(run, model, settings, protocol, broken):
    settings.CHAT_PROTOCOL = protocol
    half = chunk(content="Half") | {"type": "response.output_text.delta", "delta": "Half"}
    bad = Turn() if broken == "empty" else Turn(raw=[half])
    assert run(model.script(bad, say("Whole.")).marker).task.answer == "Whole."
    task = run(model.script(bad).marker).task
    assert (task.state, task.reason, "Half" in task.answer) == ("failed", "model-error", False)


def test_a_rejected_key_is_named_and_direct_mode_still_gives_passages(run, model):
    task = run(f"How often are laptops replaced? {model.script(Turn(status=401)).marker}").task
    assert (task.state, task.reason) == ("failed", "model-error")
    assert "rejected the API key" in task.notice
    assert "sk-" not in task.notice
    assert "36 months" in task.answer


def test_a_model_that_is_down_is_named(run, settings):
    settings.CHAT_BASE_URL = f"http://127.0.0.1:{free_port()}/v1"
    assert "cannot be reached" in run("Hello").task.notice


def test_a_model_that_fails_after_a_write_leaves_the_write_on_record(run, model):
    progress = run(model.script(call("create_ticket", title="T", description="D"), Turn(status=400)).marker)
    assert (progress.task.reason, [one.status for one in progress.calls]) == ("model-error", ["succeeded"])


@pytest.mark.parametrize(
    ("tool", "arguments", "told"),
    [
        ("create_ticket", {"title": "T"}, "description: Field required"),
        ("create_ticket", {"title": "T", "description": "D", "urgent": 1}, "the arguments are: title, description"),
        ("create_ticket", '{"title": "T", ', "one JSON object"),
        ("search_tickets", '{"page": NaN}', "one JSON object"),
        ("search_tickets", "[" * 5000, "one JSON object"),
        ("delete everything\0", {}, "The nearest that you have are: "),
    ],
)
def test_a_bad_call_goes_back_to_the_model_with_what_was_wrong(run, model, tool, arguments, told):
    script = model.script(Turn(calls=[(tool, arguments)]), say("Sorry.\0"))
    progress = run(script.marker)
    assert (progress.task.answer, progress.cards) == ("Sorry.", [])
    *_, proposed, result = script.requests[1]["messages"]
    assert told in result["content"]
    assert isinstance(json.loads(proposed["tool_calls"][0]["function"]["arguments"]), dict)


def test_a_call_that_comes_as_text_is_never_shown_as_an_answer(run, model):
    task = run(model.script(say('<tool_call>{"name": "create_ticket"}</tool_call>')).marker).task
    assert ("turn on tool calling" in task.notice, "tool_call" in task.answer) == (True, False)


def test_no_schema_is_sent_with_a_length_that_a_grammar_cannot_hold(run, model):
    script = model.script(say("Fine."))
    run(f"Open a ticket and write a mail {script.marker}")
    lengths = [int(length) for length in re.findall(r'"max(?:Length|Items)": (\d+)', script.sent)]
    assert ("create_ticket" in tools_in(script.requests[0]), max(lengths) <= 300) == (True, True)


def test_no_schema_is_sent_with_a_pattern_that_a_grammar_cannot_hold(run, model):
    script = model.script(say("Fine."))
    run(f"Find free time in my calendar and move an event {script.marker}")
    patterns = re.findall(r'"pattern": "(.*?)"', script.sent)
    assert "find_free_time" in tools_in(script.requests[0])
    assert patterns and not any("\\" in pattern for pattern in patterns)


def test_one_connection_serves_request_after_request(settings):
    ports = []

    class KeptOpen(JsonHandler):
        protocol_version = "HTTP/1.1"

        def do_POST(self):
            self.body()
            ports.append(self.client_address[1])
            event = json.dumps(chunk("stop", content="One\u2028two"), ensure_ascii=False)
            sent = f"data: {event}\n\ndata: [DONE]\n\n".encode()
            self.send_response(200)
            self.send_header("Transfer-Encoding", "chunked")
            self.end_headers()
            self.wfile.write(b"%x\r\n%b\r\n0\r\n\r\n" % (len(sent), sent))

    with serving(KeptOpen) as settings.CHAT_BASE_URL:
        settings.CHAT_MODEL = "any"
        adapter = connect(configured_endpoint())
        said = [adapter.reply(Prompt("", [], []), len, lambda: None).text for _ in range(2)]
        adapter.server.idle.pop().client.close()
    assert (said, len(set(ports))) == (["One\u2028two"] * 2, 1)
