import json

import pytest


def orders(task):
    return task["calls"][0]["result"]["data"]["orders"]


@pytest.mark.parametrize("arguments", [{}, {"region": "south"}])
def test_east_never_sees_a_south_order(propose, live, arguments):
    south = orders(live.api("south").use("search_orders"))
    task = propose(live.api("east"), "search_orders", **arguments)
    with live.api("east").events(task) as events:
        everything = json.dumps([task, [event.data for event in events]], ensure_ascii=False)
    assert {order["region"] for order in south} == {"south"}
    assert not [order for order in south if order["id"] in everything or order["customer"] in everything]
    assert {order["region"] for order in orders(task)} == (set() if arguments else {"east"})


def test_a_forbidden_order_looks_like_a_missing_one(live):
    south = orders(live.api("south").use("search_orders"))[0]["id"]
    results = [live.api("east").use("search_orders", query=one)["calls"][0]["result"] for one in (south, "SO-000000")]
    assert results[0] == results[1]
    assert results[0]["status"] == "empty"


@pytest.mark.parametrize(("username", "sees_cost"), [("director", True), ("support", False)])
def test_cost_and_margin_follow_the_field_policy(propose, live, username, sees_cost):
    task = propose(live.api(username), "search_orders")
    assert {order["region"] for order in orders(task)} == {"east", "south", "north", "west"}
    assert {("cost" in order, "margin" in order) for order in orders(task)} == {(sees_cost, sees_cost)}
    assert sees_cost or "margin" not in task["sent"]


def test_the_gateway_filters_what_a_careless_tool_returns(propose, clerk):
    task = propose(clerk, "list_accounts")
    assert [account["id"] for account in task["calls"][0]["result"]["data"]["accounts"]] == ["A-east"]
    assert "canary" not in json.dumps(task)
    assert "A-south" not in json.dumps(task)


def test_a_preview_and_a_write_s_result_are_filtered_too(propose, clerk):
    task = clerk.approve(propose(clerk, "set_limit", account="A-east", limit=9))
    assert task["calls"][0]["result"]["write"]["after"]["limit"] == 9
    assert "canary" not in json.dumps(task)


def test_a_document_reaches_only_those_it_is_shared_with(propose, live):
    question = {"query": "Who may approve a discount of 15%?"}
    assert "discount-authority.md" in json.dumps(propose(live.api("east"), "search_knowledge", **question))
    assert "Discount Authority" not in json.dumps(propose(live.api("intern"), "search_knowledge", **question))
