import json
from difflib import get_close_matches

import pytest

from audit.models import Event
from tools.catalogue.registry import all_tools
from tools.models import ToolSwitch

RAISE = {"account": "A-east", "limit": 50}


def test_a_forbidden_tool_is_not_offered_and_looks_like_a_missing_one(propose, live):
    intern = live.api("intern")
    forbidden, missing = propose(intern, "search_orders", region="mars"), propose(intern, "search_ledgers")
    results = [task["calls"][0]["result"] for task in (forbidden, missing)]
    # The suggestions depend on the name asked for and the person's own tools, and on nothing else.
    offered = [tool["name"] for tool in intern.get("tools/").json()["results"]]
    if forbidden["origin"] in ("subtask", "mcp"):
        offered = [name for name in offered if not all_tools()[name].starts_a_task]
    for name, result in zip(("search_orders", "search_ledgers"), results, strict=True):
        nearest = ", ".join(get_close_matches(name, offered, n=8, cutoff=0))
        assert result.pop("next_actions") == [f"The nearest that you have are: {nearest}."]
    said = [json.dumps(result) for result in results]
    assert said[0] == said[1].replace("search_ledgers", "search_orders")
    assert "Lists sales orders" not in forbidden["sent"]
    assert Event.objects.get(target=f"call:{forbidden['calls'][0]['id']}").action == "call.denied"


def test_no_grant_means_no_tool_even_for_an_administrator(make_user, api_of):
    api = api_of(make_user(is_superuser=True))
    assert api.get("tools/").json()["results"] == []
    assert api.use("search_knowledge", query="leave")["calls"][0]["result"]["error"]["code"] == "unknown_tool"


@pytest.mark.parametrize("revoked", ["label", "rows"])
def test_a_right_that_is_revoked_while_a_card_waits_stops_the_write(propose, clerk, target, revoked):
    task = propose(clerk, "set_limit", **RAISE)
    role = clerk.user.roles.get()
    role.labels.clear() if revoked == "label" else role.domain_grants.all().delete()
    assert (clerk.approve(task)["calls"][0]["status"], target.writes) == ("failed", [])


def test_a_tool_that_is_switched_off_while_a_card_waits_does_not_run(clerk, target):
    task, switch = clerk.use("set_limit", **RAISE), ToolSwitch.objects.filter(name="set_limit")
    switch.update(enabled=False)
    task = clerk.approve(task)
    switch.update(enabled=True)
    assert (task["calls"][0]["status"], target.writes) == ("failed", [])


def test_a_write_to_a_row_that_the_person_cannot_see_gets_no_card(propose, clerk):
    task = propose(clerk, "set_limit", account="A-south", limit=50)
    assert (task["calls"][0]["result"]["error"]["code"], task["confirmations"]) == ("not_found", [])
