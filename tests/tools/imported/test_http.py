import json

import httpx2
import pytest

from tests.tools.imported.support import GUARDED, PARTS, as_tool, running, shop
from tools.gateway.envelopes import changed_nothing
from tools.imported.answers.parsing import WITHHELD, data_of
from tools.imported.catalogue import tool_of
from tools.imported.models import Argument, ImportedTool
from tools.imported.openapi.documents import read_document
from tools.imported.openapi.operations import operations_of
from tools.imported.systems import HTTP_API
from tools.models import Connection
from tools.plugin import Mark, Marks, RowScope
from tools.testing import Bench, Reply, json_server

PART = {"id": 1, "body_id": 7, "name": "Bolt"}


@pytest.fixture(scope="module")
def app():
    with running(app := shop()) as app.state.address:
        yield app


@pytest.fixture(scope="module")
def offered(app):
    document = read_document(httpx2.get(f"{app.state.address}/openapi.json", trust_env=False).content)
    return {one.name: one for one in operations_of(document, app.state.address)}


@pytest.fixture
def bench(app):
    app.state.writes.clear()
    return Bench(app.state.address, secret="shared", rows={"parts": RowScope(regions=frozenset(["east"]))})


def test_even_a_get_counts_as_a_write_until_it_is_declared_a_read(bench, offered):
    assert as_tool(offered["list_parts"]).effect == "write"
    assert bench.run(as_tool(offered["list_parts"], effect="read"))["data"] == {"items": PARTS}


def test_a_card_says_where_the_request_goes_and_sends_nothing(app, bench, offered):
    card = bench.preview(as_tool(offered["replace_part"]), **PART)
    assert f"PUT {app.state.address}/parts/1." in card["affects"][0]
    assert not app.state.writes


def test_a_write_sends_normalised_json_and_an_idempotency_key_only_if_declared(app, bench, offered):
    result = bench.run(as_tool(offered["replace_part"]), **PART, due="2031年2月3日", kind="NUT")
    bench.run(as_tool(offered["replace_part"], idempotent=True), **PART)
    first, second = app.state.writes
    assert first == {"id": 1, "part": {"id": 7, "name": "Bolt", "due": "2031-02-03", "kind": "nut"}, "key": ""}
    assert (result["data"], bool(second["key"])) == ({"id": 7}, True)


def test_a_form_is_sent_and_a_file_upload_is_not_offered(bench, offered):
    values = {"text": "a&b=c 华东", "tags": ["x", "y"]}
    assert bench.run(as_tool(offered["add_note"]), **values)["data"] == values
    assert "multipart/form-data" in offered["add_picture"].refusal


@pytest.mark.parametrize("word", ["a?b=c#d", "100%2F", "..;x", "华东 1"])
def test_values_stay_text(bench, offered, word):
    data = bench.run(as_tool(offered["echo"], effect="read"), word=word, q="1&admin=1", x_note="a: b")["data"]
    assert data == {"word": word, "query": [["q", "1&admin=1"]], "note": "a: b", "as": "Bearer shared"}


@pytest.mark.parametrize(
    "values",
    [{"word": ".."}, {"word": "../parts"}, {"word": "a\\b"}, {"word": ""}, {"word": "a", "x_note": "a\r\nCookie: b"}],
)
def test_values_that_would_escape_are_refused(bench, offered, values):
    assert bench.run(as_tool(offered["echo"], effect="read"), **values)["error"]["code"] == "invalid_arguments"


def test_an_endpoint_s_arguments_may_have_pydantic_s_own_names(bench):
    wording = dict.fromkeys(["name", "title", "does", "use_when", "cannot", "label"], "echo")
    row = ImportedTool(connection=Connection(name="Shop"), path="/echo/{schema}", effect="read", **wording)
    arguments = [
        Argument(name="schema", place="path"),
        Argument(name="copy", type="boolean"),
        Argument(name="model_config", type="integer", choices="1, 2"),
    ]
    data = bench.run(tool_of(row, arguments), schema="s", copy="是", model_config="2")["data"]
    assert (data["word"], data["query"]) == ("s", [["copy", "true"], ["model_config", "2"]])


@pytest.mark.parametrize("form", ["json", "text", "nested", "csv", "png"])
def test_restricted_rows_and_keys_leak_in_no_form_of_answer(bench, offered, form):
    said = json.dumps(bench.run(as_tool(offered["list_parts"], effect="read", **GUARDED), **{"as": form}))
    assert ("canary" in said, "Tom" in said) == (False, False)
    assert ("Mei" in said) == (form not in ("csv", "png"))


@pytest.mark.parametrize("text", ["{'Cost': 5}", '{"cost": 5, "cut', "<cost>5</cost>", "cost=5"])
def test_a_text_field_that_spells_out_a_sensitive_key_is_withheld(text):
    answer = {"log": text, "remark": "The cost is agreed."}
    assert data_of([answer], Marks("parts", {Mark.SENSITIVE: ["cost"]})) == answer | {"log": WITHHELD}


@pytest.mark.parametrize(
    ("relation", "note"), [("next", "There are more"), ('"last Next"', "There are more"), ("prev", "no later page")]
)
def test_a_link_to_another_page_makes_the_result_partial(offered, relation, note):
    with json_server({"GET /parts": Reply(PARTS, headers={"Link": f"</parts?page=2>; rel={relation}"})}) as server:
        page = Bench(server.address).run(as_tool(offered["list_parts"], effect="read"))
    assert page["truncated"] and note in page["next_actions"][0]


def test_a_write_s_object_is_not_a_sensitive_id(bench, offered):
    def object_of(**declared):
        tool = as_tool(offered["replace_part"], **declared)
        return tool.function(tool.input(**PART), bench.context(tool)).object

    assert (object_of(), object_of(domain="parts", sensitive_keys="id")) == ("7", "")


def test_a_refusal_says_what_is_wrong_but_repeats_no_value(bench, offered):
    tool = as_tool(offered["replace_part"])
    assert "name field required" in bench.run(tool, **PART, inside=[{"id": 2}])["error"]["message"]
    message = bench.run(tool, **PART, status=400)["error"]["message"]
    assert "name already exists" in message
    assert not any(value in message.lower() for value in ("canary", "tom", "south", "2"))


@pytest.mark.parametrize(("status", "is_known"), [(400, True), (409, True), (303, False), (500, False), (504, False)])
def test_only_a_refused_write_counts_as_having_changed_nothing(bench, offered, status, is_known):
    tool = as_tool(offered["replace_part"])
    with pytest.raises(Exception) as raised:
        tool.function(tool.input(**PART, status=status), bench.context(tool))
    assert changed_nothing(raised.value) == is_known


def test_the_probe_claims_access_only_with_a_test_path(app, offered):
    def probe(path):
        return HTTP_API.probe(Bench(app.state.address, options={"test_path": path}).context(as_tool(offered["echo"])))

    assert (probe("").can_read, probe("/parts").can_read) == (None, True)
    with pytest.raises(httpx2.HTTPStatusError):
        probe("/nothing")
