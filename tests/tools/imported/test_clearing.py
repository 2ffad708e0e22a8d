"""An imported write can clear a field, and its card says so."""

import json

import pytest
from playwright.sync_api import expect

from permissions.models import User
from tests.support.automation import run, save
from tests.support.pages import press, settled
from tests.support.servers import JsonHandler, serving
from tests.tools.imported.support import as_tool, running, workshop
from tools.catalogue.labels import declare_labels
from tools.catalogue.schemas import for_model
from tools.imported import changes
from tools.imported.catalogue import tool_of
from tools.imported.importing import import_tools
from tools.imported.mcp.tools import tools_of
from tools.imported.models import Argument, ImportedTool
from tools.imported.openapi.operations import operations_of
from tools.models import Confirmation, Connection, StandingTool
from tools.plugin import Link
from tools.testing import Bench

TEXT = {"type": "string"}
FIELDS = {
    "subject": TEXT,
    "remark": TEXT,
    "ends": {"type": "string", "format": "date", "nullable": True},
    "size": {"type": "integer"},
    "state": {"type": ["string", "null"], "enum": ["open", None]},
    "site": {"type": "object", "properties": {"room": {"anyOf": [TEXT, {"type": "null"}]}, "floor": TEXT}},
    "tags": {"type": "array", "items": TEXT},
}


def operation(method="patch", kind="application/json", **more):
    body = {"content": {kind: {"schema": {"type": "object", "properties": FIELDS, **more}}}}
    given = {"operationId": "change", "parameters": [{"in": "query", "name": "mode"}], "requestBody": body}
    return operations_of({"openapi": "3.0.3", "paths": {"/visits/{id}": {method: given}}}, "https://x.example")[0]


@pytest.fixture
def system():
    class Handler(JsonHandler):
        received = []

        def do_PATCH(self):
            self.received.append(self.rfile.read(int(self.headers["Content-Length"])).decode())
            self.answer({"id": 1})

        do_PUT = do_POST = do_PATCH

    with serving(Handler) as Handler.address:
        yield Handler


def cleared_on(card):
    return next((one.partition(": ")[2].rstrip(".") for one in card["affects"] if "clears" in one), "")


@pytest.mark.parametrize(
    ("given", "sent", "shown"),
    [
        ({"ends": None}, {"ends": None}, "ends"),
        ({"ends": "null", "state": None}, {"ends": None, "state": None}, "ends, state"),
        ({"remark": ""}, {"remark": ""}, "remark"),
        ({"tags": []}, {"tags": []}, "tags"),
        ({"site": {"room": None, "floor": None}}, {"site": {"room": None}}, "site.room"),
        ({"subject": "A", "remark": None, "size": "", "tags": None, "mode": ""}, {"subject": "A"}, ""),
        ({"subject": "A", "remark": "", "ends": None}, {"subject": "A", "remark": "", "ends": None}, "remark, ends"),
    ],
)
def test_what_is_cleared_is_sent_and_named_on_the_card(system, given, sent, shown):
    bench, tool = Bench(system.address), as_tool(operation())
    assert cleared_on(bench.preview(tool, id="1", **given)) == shown
    bench.run(tool, id="1", **given)
    assert json.loads(*system.received) == sent


def test_a_change_of_nothing_is_refused(system):
    answer = Bench(system.address).run(as_tool(operation()), id="1", size=None)
    assert ("would change nothing" in answer["error"]["message"], system.received) == (True, [])


def test_a_required_field_that_is_sent_as_null_is_named_too(system):
    card = Bench(system.address).preview(as_tool(operation("put", required=["ends", "remark"])), id="1", remark="")
    assert cleared_on(card) == "remark, ends"


def test_a_form_and_a_merge_patch_clear_in_their_own_ways(system):
    bench = Bench(system.address)
    bench.run(as_tool(operation(kind="application/x-www-form-urlencoded")), id="1", remark="", ends=None)
    bench.run(as_tool(operation(kind="application/merge-patch+json")), id="1", size=None)
    assert system.received == ["remark=&ends=", '{"size": null}']


def test_a_single_endpoint_can_clear_too(system):
    row = ImportedTool(connection=Connection(name="Visits"), method="PATCH", path="/visit")
    row.name = row.title = row.does = row.use_when = row.cannot = row.label = "change"
    Bench(system.address).run(tool_of(row, [Argument(name="ends", place="field", type="date")]), ends=None)
    assert system.received == ['{"ends": null}']


def test_for_a_read_null_still_means_left_out(system):
    Bench(system.address).run(as_tool(operation("post"), effect="read"), id="1", ends=None, remark="")
    assert system.received == ["{}"]


def test_an_mcp_argument_whose_default_is_null_is_left_out():
    def move(bench: str, note: str | None = None):
        return ""

    (server := workshop()).add_tool(move)
    with running(server.streamable_http_app()) as address:
        [found] = [one for one in tools_of(Link(name="", address=f"{address}/mcp")) if one.key == "move"]
    bench, tool = Bench(address), as_tool(found, "mcp")
    assert [cleared_on(bench.preview(tool, bench="B1", note=note)) for note in (None, "")] == ["", "note"]


@pytest.fixture
def planner(system, make_user, api_of, unique):
    user, admin = make_user(labels=["playbooks.use"]), User.objects.get(username="admin")
    connection = Connection.objects.create(system="http", name=unique, base_url=system.address)
    [row] = import_tools(connection, [operation()], acting_user=admin)
    changes.grant([row], user.roles.all(), acting_user=admin)
    changes.change(row, enabled=True, acting_user=admin)
    api = api_of(user)
    api.user, api.tool = user, row.name
    yield api
    connection.delete()
    declare_labels()


def test_the_model_is_told_which_fields_take_null():
    parts = for_model(as_tool(operation()).schema)["properties"]
    assert (parts["remark"], parts["ends"]) == (TEXT, {"anyOf": [TEXT | {"format": "date"}, {"type": "null"}]})


def test_a_standing_approval_lets_a_text_vary_but_not_be_wiped(system, planner):
    def target_of(remark):
        step = {"id": "change", "tool": planner.tool, "arguments": {"id": "1", "remark": remark}}
        playbook = save(planner, step, name=f"Remark {remark}")
        card = run(planner, playbook, dry_run=True)["confirmations"][0]
        return Confirmation.objects.get(pk=card["id"]).reach["target"]

    allowed = StandingTool.objects.create(tool=planner.tool, may_vary="remark")
    first, second, wiping = map(target_of, ["A", "B", ""])
    allowed.delete()
    assert first == second != wiping


def test_a_person_sees_what_would_be_cleared_and_changes_it_on_the_card(system, planner, page_of):
    task = planner.use(planner.tool, id="1", subject="A", remark="", ends=None)
    page = page_of(planner.user, f"/c/{task['conversation']}/")
    expect(page.locator(".card")).to_contain_text("clears any value that they have: remark, ends.")
    page.locator(".card summary", has_text="Edit").click()
    page.get_by_label("Clear Remark").uncheck()
    page.get_by_label("Clear State").check()
    press(page, "Check the changes")
    expect(page.locator(".card").last).to_contain_text("they have: ends, state.")
    press(page, "Approve")
    settled(page)
    assert json.loads(*system.received) == {"subject": "A", "ends": None, "state": None}
