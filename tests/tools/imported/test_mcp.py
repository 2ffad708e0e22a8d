import json

import mcp_types
import pytest
from mcp.server.lowlevel import Server

from tests.support.servers import JsonHandler, serving
from tests.support.stack import free_port
from tests.tools.imported.support import GUARDED, PARTS, as_tool, running, workshop
from tools.gateway.envelopes import changed_nothing
from tools.imported.mcp import client as mcp_client
from tools.imported.mcp.tools import OutcomeUnknown, tools_of
from tools.plugin import Link, RowScope, ToolError
from tools.testing import Bench


@pytest.fixture(scope="module")
def server():
    server = workshop()
    with running(server.streamable_http_app()) as address:
        server.address = f"{address}/mcp"
        yield server


@pytest.fixture(scope="module")
def tool(server):
    offered = {one.key: one for one in tools_of(Link(name="test", address=server.address))}
    return lambda name, **declared: as_tool(offered[name], "mcp", **declared)


@pytest.fixture
def bench(server):
    server.bookings.clear()
    return Bench(server.address, rows={"parts": RowScope(regions=frozenset(["east"]))})


def test_a_name_is_mapped_and_a_read_only_hint_waives_no_card(bench, tool):
    listing = tool("parts.list")
    assert (listing.name, listing.effect) == ("shop_parts_list", "write")
    assert "the tool parts.list of the MCP server at 127.0.0.1" in bench.preview(listing)["affects"][0]
    assert bench.run(listing)["data"] == {"result": PARTS}


def test_text_is_kept_and_a_picture_is_said_to_be_left_out(bench, tool):
    result = bench.run(tool("with_picture", effect="read"))
    assert (result["data"], "left out" in result["next_actions"][0]) == ({"text": "A bolt."}, True)


def test_json_that_comes_as_text_is_filtered_and_prose_is_withheld(bench, tool):
    guarded = tool("as_text", effect="read", **GUARDED)
    assert bench.run(guarded)["data"] == {"items": [{"id": 1, "region": "east", "buyer": "Mei Example"}]}
    assert "canary" not in json.dumps(bench.run(guarded, prose=True))
    assert "canary" in bench.run(tool("as_text", effect="read"), prose=True)["data"]["text"]


def test_a_write_whose_arguments_were_refused_failed_and_says_why(server, bench, tool):
    error = bench.run(tool("book"), bench="canary")["error"]
    assert (error["code"], server.bookings) == ("invalid_arguments", [])
    assert "bench string should match pattern" in error["message"]


def test_a_read_s_error_repeats_no_record(bench, tool):
    message = bench.run(tool("book", effect="read"), bench="B1", then="fail")["error"]["message"]
    assert ("bench is locked" in message, "canary" in message, "Tom" in message) == (True, False, False)


@pytest.mark.parametrize("then", ["fail", "stall"])
def test_a_write_that_breaks_off_has_an_unknown_outcome(server, bench, tool, monkeypatch, then):
    monkeypatch.setattr(mcp_client, "MAX_ANSWER_SECONDS", 2)
    book = tool("book")
    with pytest.raises(OutcomeUnknown) as raised:
        book.function(book.input(bench="B1", then=then), bench.context(book))
    assert (changed_nothing(raised.value), server.bookings) == (False, ["B1"])


def test_a_write_to_a_server_that_is_down_failed(tool):
    error = Bench(f"http://127.0.0.1:{free_port()}/mcp").run(tool("book"), bench="B1")["error"]
    assert error["message"] == "The system cannot be reached."


def test_an_answer_past_the_limit_is_refused(bench, tool, monkeypatch):
    monkeypatch.setattr(mcp_client, "MAX_BYTES", 2000)
    assert "larger than" in bench.run(tool("book", effect="read"), bench="B" * 3000)["error"]["message"]


@pytest.mark.parametrize(("status", "words"), [(401, "refused the credentials"), (307, "moved"), (404, "MCP server")])
def test_a_refusal_is_explained_and_no_redirect_leaves_the_host(server, status, words):
    tokens = set()

    class Handler(JsonHandler):
        def do_POST(self):
            self.body()
            tokens.add(self.headers["Authorization"])
            self.send_response(status)
            self.send_header("Location", server.address)
            self.end_headers()

    with serving(Handler) as address, pytest.raises(ToolError, match=words):
        tools_of(Link(name="test", address=address, sign_in="token", read_secret=lambda: "secret"))
    assert tokens == {"Bearer secret"}


def test_every_page_of_tools_is_listed():
    async def list_tools(context, params):
        page = int(params.cursor or 0)
        listed = mcp_types.Tool(name=f"tool{page}", input_schema={"type": "object"})
        return mcp_types.ListToolsResult(tools=[listed], next_cursor=str(page + 1) if page < 2 else None)

    with running(Server("paged", on_list_tools=list_tools).streamable_http_app()) as address:
        assert [one.key for one in tools_of(Link(name="test", address=f"{address}/mcp"))] == ["tool0", "tool1", "tool2"]
