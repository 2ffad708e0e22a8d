import dataclasses
import json
from typing import Annotated, Literal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import BaseModel, Field, create_model

from agents.conversations.slash_commands import read_command
from agents.models.commands import ToolCommand
from tests.support.plugins import list_accounts, set_limit
from tests.support.stack import free_port
from tools.approvals.confirmations import digest_of
from tools.catalogue.checks import problems_of
from tools.gateway import trimming
from tools.models import Call, Connection
from tools.plugin import Aliases, Arguments, Mark


class Unguarded(BaseModel):
    salary: Annotated[int, Mark.SENSITIVE]


def taking(annotation, field):
    return {"input": create_model("Poor", __base__=Arguments, value=(annotation, field))}


@pytest.mark.parametrize(
    ("tool", "change", "number"),
    [
        (list_accounts, {"cannot": ""}, 3),
        (list_accounts, {"effect": "delete"}, 4),
        (set_limit, {"preview": None}, 5),
        (list_accounts, {"input": None}, 6),
        (list_accounts, {"output": Unguarded}, 8),
        (list_accounts, {"answers_questions": True}, 9),
        (list_accounts, {"version": 2}, 10),
        (list_accounts, {"system": "target"}, 11),
        (list_accounts, {"sends_out": "query"}, 12),
        (list_accounts, {"connection_argument": "name"}, 13),
        (list_accounts, taking(str, Field(max_length=9)), 7),
        (list_accounts, taking(str, Field(description="Unbounded.")), 14),
        (list_accounts, taking(list[int], Field(max_length=9, description="Unbounded items.")), 14),
        (list_accounts, taking(str, Field(pattern="^A$", examples=["B"], description="A code.")), 15),
        (list_accounts, taking(Annotated[Literal["a", "b"], Aliases(a=["B"])], Field(description="Two ways.")), 16),
    ],
)
def test_a_poor_declaration_fails_its_check(tool, change, number):
    assert [found for found, _ in problems_of(dataclasses.replace(tool, **change))] == [number]


def test_arguments_are_normalised_and_a_wrong_choice_lists_the_right_ones(stack):
    director = stack.api("director")
    [call] = director.use("search_orders", region=" North ", status="", query=None, page="1")["calls"]
    assert (call["status"], call["arguments"]) == ("succeeded", {"region": "north"})
    assert "east, south, north, west (did you mean north?)" in director.use("search_orders", region="nort")["answer"]


def test_paging_reaches_every_order_once(stack):
    pages = [stack.api("director").use("search_orders", page=page)["calls"][0]["result"] for page in (1, 2, 3)]
    assert [page["truncated"] for page in pages] == [True, True, True]
    assert ["Ask for page" in str(page["next_actions"]) for page in pages] == [True, True, False]
    assert len({order["id"] for page in pages for order in page["data"]["orders"]}) == 60


def test_a_system_that_is_down_or_changed_gets_a_classed_error(clerk, target):
    target.accounts = [{"number": 1}]
    assert clerk.use("list_accounts")["calls"][0]["result"]["error"]["code"] == "changed_format"
    Connection.objects.filter(system="target").update(base_url=f"http://127.0.0.1:{free_port()}")
    error = clerk.use("list_accounts")["calls"][0]["result"]["error"]
    assert (error["code"], error["retryable"]) == ("upstream", True)


def test_a_write_that_the_system_refuses_has_failed_and_is_not_unknown(clerk, target):
    target.status = 422
    assert clerk.approve(clerk.use("set_limit", account="A-east", limit=-1))["calls"][0]["status"] == "failed"


def test_a_tool_without_a_connection_is_not_offered(make_user, api_of):
    assert api_of(make_user(labels=["accounts.use"])).get("tools/").json()["results"] == []


def test_a_card_made_for_an_older_version_is_previewed_again(clerk, target):
    task = clerk.use("set_limit", account="A-east", limit=5)
    call = Call.objects.get(pk=task["calls"][0]["id"])
    call.version = 0
    call.save()
    call.confirmations.update(digest=digest_of(call))
    task = clerk.approve(clerk.task(task))
    assert ([card["status"] for card in task["confirmations"]], target.writes) == (["approved", "pending"], [])
    assert (clerk.approve(task)["state"], len(target.writes)) == ("done", 1)


JSON = st.recursive(
    st.none() | st.integers() | st.builds(lambda size: "x" * size, st.integers(0, 30_000)),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=5), inner, max_size=4),
    max_leaves=15,
)


@settings(derandomize=True, database=None, max_examples=150, deadline=None)
@given(JSON)
def test_any_result_is_trimmed_to_fit_and_says_so_only_if_it_was(value):
    before = json.dumps({"value": value}, ensure_ascii=False)
    trimmed = {"data": json.loads(before), "evidence": [], "truncated": False, "next_actions": [], "reference": "r"}
    trimming.trim(trimmed)
    after = json.dumps(trimmed["data"], ensure_ascii=False)
    assert len(json.dumps(trimmed["data"], ensure_ascii=False, separators=",:").encode()) <= trimming.MAX_DATA_BYTES
    assert trimmed["truncated"] == (after != before)


@pytest.mark.parametrize(
    ("message", "arguments"),
    [
        ("/t", {}),
        ("/t it's 请假", {"query": "it's 请假"}),
        ("/t title=Broken screen description=It is dark", {"title": "Broken screen", "description": "It is dark"}),
        ('/t title="set a=b" description="Quoted" and more', {"title": "set a=b", "description": '"Quoted" and more'}),
        ("/etc/hosts is wrong", None),
    ],
)
def test_slash_commands(message, arguments, live, make_user):
    expected = None if arguments is None else ToolCommand(tool="t", arguments=arguments)
    assert read_command(message, make_user()) == expected
