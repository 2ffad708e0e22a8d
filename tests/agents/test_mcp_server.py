import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest
from django.core.exceptions import ValidationError
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

from permissions.sign_in.accounts import issue_token
from tests.support.automation import mcp_call, mcp_token
from tests.support.pages import press, settled
from tests.support.stack import Api


def with_client(stack, token, work):
    async def session():
        async with (
            httpx2.AsyncClient(headers={"Authorization": f"Bearer {token}"}, trust_env=False, timeout=60) as http,
            Client(streamable_http_client(f"{stack.url}/mcp", http_client=http)) as client,
        ):
            return await work(client)

    with ThreadPoolExecutor() as pool:  # A browser's event loop may be running in this thread.
        return pool.submit(asyncio.run, session()).result()


def test_the_official_client_searches_and_proposes_a_write(employee, live, page_of, unique):
    token = mcp_token((api := employee("Sales East")).user)

    async def work(client):
        names = {tool.name for tool in (await client.list_tools()).tools}
        assert ({"search_orders", "create_ticket"} <= names, {"update_ticket", "hand_over"} & names) == (True, set())
        found = await client.call_tool("search_knowledge", {"query": "How often are laptops replaced?"})
        assert "36 months" in found.content[0].text
        orders = (await client.call_tool("search_orders")).structured_content["data"]["orders"]
        assert (await client.call_tool("search_orders", {"region": "mars"})).is_error
        return (
            await client.call_tool("create_ticket", {"title": unique, "description": orders[0]["contact"]})
        ).structured_content

    waiting = with_client(live, token, work)
    assert (waiting["status"], api.tickets(unique)) == ("waiting", [])
    contact = api.use("search_orders")["calls"][0]["result"]["data"]["orders"][0]["contact"]
    card = api.task({"id": waiting["task"]})["confirmations"][0]
    assert (card["arguments"]["description"], Api(live.url, token).decide(card).status_code) == (contact, 403)
    press(page := page_of(api.user, waiting["url"]), "Approve")
    settled(page)
    outcome = with_client(live, token, lambda client: client.call_tool("workmate_outcome", {"task": waiting["task"]}))
    assert outcome.structured_content["write"]["object"] == api.tickets(unique)[0]["id"]
    assert contact not in mcp_call(live, token, "search_orders").text + json.dumps(
        outcome.structured_content, ensure_ascii=False
    )


def test_it_takes_its_own_kind_of_token_and_the_label(employee, live, make_user):
    api = employee()
    tokens = ["wm_unknown", api.headers["Authorization"].split()[1], mcp_token(make_user(labels=["tickets.read"]))]
    assert [mcp_call(live, token, "search_tickets").status_code for token in tokens] == [401] * 3
    assert Api(live.url, token := mcp_token(api.user)).get("tasks/").status_code == 403
    assert "no such task" in mcp_call(live, token, "workmate_outcome", task=api.use("search_tickets")["id"]).text
    assert "unknown_tool" in mcp_call(live, token, "hand_over", specialist="data", task="T").text
    with pytest.raises(ValidationError):
        issue_token(api.user, can_approve=True, scopes=["mcp"], acting_user=None)
