import json

import pytest
from playwright.sync_api import expect

from agents.models import Exchange, Task
from tests.support.automation import run, save
from tests.support.fake_model import call, last_result, say
from tests.support.pages import assert_a_reload_shows_the_same, press, send, settled
from tools.testing import json_server

RAISE_ALL = (
    {"id": "found", "tool": "list_accounts"},
    {
        "id": "raised",
        "for_each": "found.accounts",
        "only_if": ["item.limit < floor"],
        "tool": "set_limit",
        "arguments": {"account": "{{ item.id }}", "limit": "{{ floor }}"},
    },
)
FLOOR = [{"name": "floor", "type": "number"}]


@pytest.fixture
def banker(employee, target):
    return employee(labels=["accounts.use"], rows=[("accounts", "all")])


def test_typed_inputs_a_loop_and_a_condition_call_no_model(banker, target):
    playbook = save(banker, *RAISE_ALL, inputs=FLOOR, answer="Raised *{{ raised.count }}*.")
    refusal = banker.post(f"playbooks/{playbook['id']}/run/", json={"inputs": {"floor": "lots"}})
    assert (refusal.status_code, "floor" in refusal.text) == (400, True)
    task = banker.approve(run(banker, playbook, inputs={"floor": "2"}))
    assert (task["state"], task["answer"], target.writes) == (
        "done",
        r"Raised \*1\*.",
        [{"account": "A-east", "limit": 2}],
    )
    assert not Exchange.objects.filter(task=task["id"]).exists()


def test_a_dry_run_shows_its_cards_and_none_can_be_approved(banker, target):
    told = {"id": "told", "tool": "create_ticket", "arguments": {"title": "T", "description": "{{ raised.object }}"}}
    task = run(banker, save(banker, *RAISE_ALL, told, inputs=FLOOR), inputs={"floor": 9}, dry_run=True)
    assert [(one["status"], one["preview"]["after"]["limit"]) for one in task["confirmations"]] == [
        ("previewed", 9)
    ] * 2
    assert (task["state"], "needs the result of a write" in task["answer"]) == ("done", True)
    assert (banker.decide(task["confirmations"][0]).status_code, target.writes) == (409, [])


def test_a_failure_or_a_rejection_ends_the_run(banker, target):
    limit = {"id": "limit", "tool": "set_limit", "arguments": {"account": "A-east", "limit": 5}}
    lost = {"id": "lost", "tool": "get_shipment", "arguments": {"order_id": "SO-999999"}}
    task = run(banker, save(banker, lost, limit))
    assert (task["state"], task["reason"], len(task["calls"])) == ("failed", "step-failed", 1)
    task = run(banker, save(banker, limit, lost))
    banker.decide(task["confirmations"][0], "reject")
    task = banker.settled(task)
    assert ("was rejected" in task["answer"], len(task["calls"])) == (True, 1)


def test_a_loop_over_a_first_page_is_refused(banker):
    each = {
        "id": "each",
        "for_each": "found.orders",
        "tool": "get_shipment",
        "arguments": {"order_id": "{{ item.id }}"},
    }
    assert "only one page" in run(banker, save(banker, {"id": "found", "tool": "search_orders"}, each))["notice"]


def test_a_model_step_gets_masked_results_and_no_tools(banker, model, target):
    script = model.script(call("set_limit", account="A-east", limit=3), say("Three are open [1]."))
    steps = (
        {"id": "found", "tool": "search_orders", "arguments": {"status": "open"}},
        {"id": "text", "model": f"Sum up {{{{ found }}}} {script.marker}"},
        {"id": "ticket", "tool": "create_ticket", "arguments": {"title": "T", "description": "{{ text }}"}},
    )
    task = run(banker, save(banker, *steps))
    order = task["calls"][0]["result"]["data"]["orders"][0]
    assert (order["id"] in script.sent, order["contact"] in script.sent, script.requests[0].get("tools")) == (
        True,
        False,
        None,
    )
    assert [one["arguments"]["description"] for one in task["confirmations"]] == ["Three are open."]
    assert task["usage"]["input_tokens"] == 200


def test_a_shared_playbook_runs_with_the_runners_rights_and_only_its_owner_changes_it(employee):
    owner, colleague, outsider = employee("Sales East"), employee("Sales South"), employee()
    playbook = save(owner, {"id": "found", "tool": "search_orders"})
    path = f"playbooks/{playbook['id']}/"
    assert owner.post(f"{path}share/", json={"department": "Finance"}).status_code == 400
    owner.post(f"{path}share/", json={"department": "Sales"}).raise_for_status()
    assert {one["region"] for one in run(colleague, playbook)["calls"][0]["result"]["data"]["orders"]} == {"south"}
    changed = {"yaml": playbook["yaml"] + "answer: Done.\n"}
    assert (outsider.get(path).status_code, colleague.put(path, json=changed).status_code) == (404, 404)
    assert [owner.put(path, json=changed).json()["version"] for _ in range(2)] == [2, 2]
    owner.delete(path)


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ({"tool": "search_receivables"}, "No tool named search_receivables"),
        ({"tool": "run_playbook", "arguments": {"playbook": "x"}}, "No tool named run_playbook"),
        ({"tool": "get_shipment", "arguments": {"order_id": ""}}, "needs the argument order_id"),
        ({"model": "x", "only_if": ["today < 60%"]}, "two numbers or two dates"),
        ({"tool": "search_orders", "arguments": {"colour": 1}}, "has no argument colour"),
        ({"model": "{{ later.rows }}"}, "later.rows is not an input"),
        ({"model": "{{ item }}"}, "item is not an input"),
        ({"model": "x", "tool": "search_orders"}, "either a tool"),
        ({"model": "x", "id": "today"}, "already taken"),
    ],
)
def test_a_faulty_playbook_is_not_saved(live, step, cause):
    reply = live.api("support").post("playbooks/", json={"definition": {"name": "N", "steps": [{"id": "a"} | step]}})
    assert (reply.status_code, cause in reply.json()["detail"]) == (400, True)


def test_the_model_runs_a_playbook_whose_card_is_in_the_same_task(banker, model, target):
    playbook = save(banker, *RAISE_ALL, inputs=FLOOR)
    script = model.script(call("run_playbook", playbook=playbook["name"], inputs={"floor": 2}), say("Raised."))
    task = banker.approve(banker.ask(script.marker))
    assert (task["answer"], len(task["receipt"]["done"]), len(target.writes)) == ("Raised.", 1, 1)
    assert last_result(script.requests[-1])["data"]["changed"] == task["receipt"]["done"]


def test_a_finished_task_is_saved_edited_exported_imported_and_run(employee, page_of, model, tmp_path):
    page = page_of((api := employee("Sales East")).user)
    script = model.script(
        call("get_sales_report", to_date="yesterday"),
        lambda request: call("make_spreadsheet", title="Sales", results=[last_result(request)["reference"]]),
        call("post_to_group", group="Sales team", text="Old figures."),
        say("Posted."),
        say("New figures."),
    )
    send(page, script.marker)
    press(settled(page, "awaiting-confirmation"), "Approve")
    press(settled(page), "Save as playbook")
    expect(page.locator(".steps > li")).to_contain_text(
        ["{{ yesterday }}", "{{ get_sales_report.reference }}", "Model step", "{{ text }}"]
    )

    page.get_by_role("link", name="Edit").click()
    steps = page.locator("[data-name=steps]")
    steps.locator("> [data-add-row]").click()
    added = steps.locator("> .one-of-many").last
    added.get_by_label("Tool").first.select_option("get_shipment")
    added.locator("[data-name=value] input").fill("SO-204149")
    added.locator("[data-name=tool] select").select_option("search_tickets")
    press(added, "Move up")
    press(page, "Save")
    expect(page.locator(".steps > li").nth(3)).to_contain_text("Search tickets")
    with page.expect_download() as download:
        page.get_by_role("link", name="Export").click()
    text = download.value.path().read_text().replace("name: ref", "name: 副本 ref")
    (file := tmp_path / "copy.yaml").write_bytes(text.replace("\n", "\r\n").encode("utf-16"))
    page.goto("/playbooks/")
    page.locator("[name=file]").set_input_files(file)
    expect(page.locator("h1")).to_contain_text("副本")
    copy, first = [api.get(f"playbooks/{one['id']}/").json() for one in api.get("playbooks/").json()["results"][:2]]
    assert json.dumps(copy["definition"]["steps"]) == json.dumps(first["definition"]["steps"])

    press(page, "Dry run")
    expect(settled(page).locator(".card")).to_contain_text("Would ask you")
    expect(page.locator(".card dd").nth(1)).to_have_text("New figures.")
    assert_a_reload_shows_the_same(page)


def test_two_reads_may_coincide_and_an_earlier_turns_result_becomes_a_step(employee):
    api, read = employee("Sales East"), {"tool": "get_sales_report"}
    task = run(api, save(api, read | {"id": "a"}, read | {"id": "b"}))
    sheet = api.use("make_spreadsheet", title="T", results=[task["calls"][1]["result"]["reference"]])
    steps = api.post(f"tasks/{sheet['id']}/playbook/").json()["definition"]["steps"]
    assert [(one["tool"], one.get("arguments", {}).get("results")) for one in steps] == [
        ("get_sales_report", None),
        ("make_spreadsheet", ["{{ get_sales_report.reference }}"]),
    ]


def test_an_address_in_a_colleagues_playbook_takes_a_card(employee):
    owner, colleague = employee(labels=["web.read"]), employee(labels=["web.read"])
    with json_server({}, "127.0.0.2") as site:
        fetch = {"id": "page", "tool": "parse_webpage", "arguments": {"url": "{{ url }}"}}
        playbook = save(owner, fetch, inputs=[{"name": "url", "default": f"{site.address}/a"}])
        owner.post(f"playbooks/{playbook['id']}/share/", json={"department": "Support"})
        assert (run(colleague, playbook)["calls"][0]["status"], site.requests) == ("awaiting", [])
        assert (run(owner, playbook)["confirmations"], len(site.requests)) == ([], 1)
    owner.delete(f"playbooks/{playbook['id']}/")


def test_a_specialists_unanswered_question_ends_the_run(employee, model):
    api, asks = employee(), model.script(call("ask_employee", question="Which?", options=["A", "B"]))
    ticket = {"id": "ticket", "tool": "create_ticket", "arguments": {"title": "T", "description": "Said: {{ text }}"}}
    task = run(api, save(api, {"id": "text", "model": asks.marker, "specialist": "data"}, ticket))
    api.ask("Something else", conversation=task["conversation"])
    task = api.settled(task)
    assert (task["notice"], task["confirmations"]) == ("Its question was not answered.", [])


def test_a_saved_day_gets_the_name_of_the_period_that_the_call_is_about(employee):
    api = employee("Finance")
    task = api.use("get_collection_report", quarter_of="2026-12-31")
    Task.objects.filter(pk=task["id"]).update(created_at="2027-01-01T08:00Z")
    saved = api.post(f"tasks/{task['id']}/playbook/").json()["definition"]
    assert (saved["name"], saved["steps"][0]["arguments"]) == (
        "Collection report",
        {"quarter_of": "{{ last_quarter_end }}"},
    )
