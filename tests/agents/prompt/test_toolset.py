import json
from pathlib import Path

import pytest
import yaml

from agents.models import Route
from agents.prompt.toolset import first_choice
from knowledge.models import GlossaryEntry
from tests.support.fake_model import Turn, call, last_result, say, tools_in
from tools.catalogue.registry import working_tools


def first_tools(run, model, message, user="director", **more):
    script = model.script(say("Fine."))
    script.marker = message  # A random one would sway the ranking.
    try:
        run(message, user, **more)
    finally:
        model.scripts.remove(script)
    return tools_in(script.requests[0])


@pytest.mark.parametrize(
    ("message", "needed"),
    [
        ("Move tomorrow's stand-up to the afternoon", ["list_events", "update_event"]),
        ("给王总回一封邮件", ["draft_reply", "send_mail"]),
        (
            "Which invoices are overdue? Export them, and tell the sales group.",
            ["search_receivables", "make_spreadsheet", "post_to_group"],
        ),
        ("我要请两天年假", ["request_leave"]),
    ],
)
def test_a_step_shows_at_most_fifteen_tools_and_among_them_those_needed(run, model, message, needed):
    shown = first_tools(run, model, message)
    assert len(shown) == 15
    assert {*needed, "search_knowledge", "find_tools"} <= set(shown)


def test_the_glossary_and_a_scenario_steer_the_choice(run, model):
    assert "get_shipment" not in first_tools(run, model, "Zork, for the meeting")
    GlossaryEntry.objects.create(names="Zork = shipment tracking")
    assert "get_shipment" in first_tools(run, model, "Zork, for the meeting")
    calendar = {"list_events", "find_free_time", "create_event", "update_event", "cancel_event"}
    shown = set(first_tools(run, model, "Export the overdue invoices", scenario="calendar"))
    assert (calendar | {"search_knowledge"} <= shown, "search_receivables" in shown) == (True, False)


def test_the_set_stays_the_same_until_the_model_finds_or_plans_another_tool(run, model):
    script = model.script(
        call("list_events"),
        call("find_tools", query="回款率"),
        Turn(calls=[("set_plan", {"steps": [{"text": "Leave", "tool": "get_leave_balance"}]})]),
        say("Done."),
    )
    run(f"Show my meetings {script.marker}", "director", scenario="calendar")
    first, second, third, fourth = map(tools_in, script.requests)
    assert first == second
    assert ("get_collection_report" in second, "get_collection_report" in third) == (False, True)
    assert ("get_leave_balance" in third, "get_leave_balance" in fourth, len(fourth) <= 15) == (False, True, True)


def test_a_permitted_tool_runs_even_if_it_was_not_shown(run, model):
    script = model.script(call("get_collection_targets"), say("Done."))
    script.marker = "Cancel my meeting with the dentist"  # A random one would sway the ranking.
    [made] = run(script.marker, "director").calls
    assert (made.tool in tools_in(script.requests[0]), made.status) == (False, "succeeded")


def test_what_can_you_do_is_answered_from_the_person_s_real_tools(run, model):
    script = model.script(call("find_tools"), call("find_tools", query="search_orders sales"), say("Done."))
    run(script.marker)
    assert "Create a ticket" in json.dumps(last_result(script.requests[1]))
    assert "Search orders" not in script.sent
    assert "search_orders" not in json.dumps([last_result(script.requests[2]), script.requests[0]])


def test_what_no_tool_covers_gets_the_route_that_administrators_set(run, model, settings):
    Route.objects.bulk_create(Route(topic=topic, advice="Elsewhere.") for topic in ("parking", "visas", "canteen"))
    script = model.script(call("find_tools", query="我的工资条"), say("Done."))
    run(script.marker)
    first, *_, general = last_result(script.requests[1])["data"]["if_none_fits"]
    assert ("extension 210" in first, general.startswith("Open a ticket")) == (True, True)
    settings.CHAT_BASE_URL = ""
    assert "Open a ticket" in run("zxqv").task.answer


def test_requests_in_everyday_words_mostly_get_their_tools_at_once(stack, db):
    requests = yaml.safe_load(Path(__file__).with_name("requests.yaml").read_bytes())
    tools = working_tools()
    met = [request for request, needed in requests.items() if {*needed} <= {*first_choice(tools, request)}]
    assert len(met) >= 0.72 * len(requests)  # Words alone meet half.
