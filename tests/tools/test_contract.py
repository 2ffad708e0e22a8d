"""What every registered tool must do, checked through the API of a company of its own."""

import json
from contextlib import contextmanager
from functools import cache

import jsonschema
import pytest

from tests.support import migrated
from tests.support.examples import company_in
from tests.support.stack import free_port
from tools.catalogue.checks import problems_of
from tools.catalogue.registry import coded_tools
from tools.gateway.trimming import MAX_DATA_BYTES

SHIPPED = ("tools.builtin", "demo.tools")
BUILT_IN = {name: tool for name, tool in coded_tools().items() if tool.function.__module__.startswith(SHIPPED)}
NAMES = [
    *(name for name, tool in coded_tools().items() if not tool.steers),
    "imported_read",
    "imported_write",
    "start_stock_order",
]
ENVELOPE = {"status", "data", "evidence", "next_actions", "truncated"}


@pytest.fixture(scope="module")
def company(new_home):
    with company_in(migrated.copy_into(new_home()), WORKMATE_SPEECH_MODEL="openai/whisper-tiny") as company:
        company.offered = {tool["name"]: tool for tool in company.api.get("tools/").json()["results"]}
        company.arguments_for = cache(company.arguments_for)  # Making some of them writes, which is done once.
        yield company


def error_of(task):
    [call] = task["calls"]
    assert (call["status"], task["confirmations"], set(call["result"])) == ("failed", [], {*ENVELOPE, "error"})
    assert all(call["result"]["next_actions"])
    return call["result"]["error"]


@pytest.mark.parametrize("name", NAMES)
def test_the_contract(company, name):
    assert set(company.offered) == set(NAMES)
    tool = company.offered[name]
    jsonschema.Draft202012Validator.check_schema(tool["parameters"])
    assert "$ref" not in json.dumps(tool["parameters"])
    assert "Use when: " in tool["description"]
    assert "Cannot: " in tool["description"]

    arguments = company.arguments_for(name)
    assert error_of(company.stack.api("nobody").use(name, **arguments))["code"] == "unknown_tool"
    refusal = error_of(refused := company.api.use(name, **arguments, surprise=1))
    assert refusal["code"] == "invalid_arguments"
    assert all(known in refusal["message"] for known in tool["parameters"]["properties"])

    task = company.api.ask(name, tool=name, arguments=arguments, conversation=refused["conversation"])
    cards = [card["status"] for card in task["confirmations"] if card["tool"] == name]
    assert cards == ["pending"] * (tool["effect"] == "write")
    if tool["effect"] == "write":
        preview = task["confirmations"][0]["preview"]
        assert (bool(preview["action"]), bool(preview["affects"]), task["calls"][0]["result"]) == (True, True, None)
        task = company.api.approve(task)
        assert set(task["calls"][0]["result"]["write"]) == {
            "actor",
            "object",
            "time",
            "before",
            "after",
            "audit_id",
            "needs_review",
        }
    result = task["calls"][0]["result"]
    assert set(result) >= ENVELOPE
    assert len(json.dumps(result["data"], ensure_ascii=False, separators=",:").encode()) <= MAX_DATA_BYTES
    assert result["status"] == "ok"
    assert company.api.get(f"results/{result['reference']}/json/").json().keys() == result["data"].keys()


@contextmanager
def systems_down(company):
    connections, saved = "from tools.models import Connection", company.stack.home / "addresses.json"
    company.shell(f"""{connections}
import json, pathlib, re
pathlib.Path({str(saved)!r}).write_text(json.dumps(list(Connection.objects.values_list("pk", "base_url"))))
for one in Connection.objects.all():
    one.base_url = re.sub(r":\\d+", ":{free_port()}", one.base_url).replace(".sqlite", ".gone")
    one.save()
""")
    try:
        yield
    finally:
        company.shell(f"""{connections}
for pk, address in {json.loads(saved.read_text())}:
    Connection.objects.filter(pk=pk).update(base_url=address)
""")


def test_with_its_system_down_every_tool_gives_a_classed_error_and_changes_nothing(company):
    needing = [name for name, tool in coded_tools().items() if tool.system] + ["imported_read", "imported_write"]
    calls = {name: company.arguments_for(name) for name in needing}
    with systems_down(company):
        started = {name: company.api.start(name, tool=name, arguments=arguments) for name, arguments in calls.items()}
        outcomes = {}
        for name, task in started.items():
            task = company.api.settled(task)
            [call] = (company.api.approve(task) if task["confirmations"] else task)["calls"]
            outcomes[name] = (call["status"], call["result"].get("error", {}).get("code"))
    from_workmate_alone = {"describe_database": ("succeeded", None), "draft_mail": ("succeeded", None)}
    assert outcomes == dict.fromkeys(needing, ("failed", "upstream")) | from_workmate_alone


@pytest.mark.parametrize("tool", BUILT_IN.values(), ids=BUILT_IN)
def test_a_built_in_tool_is_well_declared_and_named_in_both_languages(tool):
    assert list(problems_of(tool)) == []
    assert {alias.isascii() for alias in tool.aliases} == {True, False}
