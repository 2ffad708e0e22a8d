import csv
import io

import pytest
from playwright.sync_api import expect

from agents.automation.playbooks import library
from permissions.models import User
from tests.support.automation import stored
from tests.support.fake_model import call, say
from tests.support.pages import send, settled
from tools.builtin.analysis.actions import make_chart, make_report, make_spreadsheet, run_python, summarise_result
from tools.builtin.documents.actions import read_document
from tools.models import ToolSwitch
from tools.results import paging
from tools.testing import Bench


def rows_in(download):
    return list(csv.DictReader(io.StringIO(download.content.decode("utf-8-sig"))))


def result_of(api, tool, **arguments):
    return api.use(tool, **arguments)["calls"][0]["result"]


@pytest.mark.parametrize("page", [1, 3])
def test_a_download_and_all_that_is_worked_out_cover_every_page(live, page):
    api = live.api("director")
    orders = [one for number in (1, 2, 3) for one in result_of(api, "search_orders", page=number)["data"]["orders"]]
    reference = result_of(api, "search_orders", page=page)["reference"]

    download = api.get(f"results/{reference}/csv/")
    assert [row["id"] for row in rows_in(download)] == [one["id"] for one in orders]
    assert download.headers["Content-Disposition"] == 'attachment; filename="search_orders.csv"'
    assert api.get(f"results/{reference}/json/").json() == {"orders": orders}
    summary = result_of(api, "summarise_result", result=reference, sum=["amount"])
    assert summary["data"]["rows"] == [{"count": 60, "sum_amount": pytest.approx(sum(one["amount"] for one in orders))}]
    assert not summary["truncated"] and "all 60 rows" in summary["next_actions"][0]
    assert result_of(api, "run_python", code="len(rows)", results=[reference])["data"]["value"] == 60
    top = result_of(api, "read_result", result=reference, sort_by="amount", descending=True, limit=1)
    assert top["data"]["showing"] == "rows 1 to 1 of 60"
    assert result_of(api, "make_spreadsheet", title="T", results=[reference])["data"] == {
        "file": "T.xlsx",
        "row_count": 60,
    }
    chart = {"kind": "line", "title": "T", "label_column": "id", "value_columns": ["amount"]}
    assert result_of(api, "make_chart", result=reference, **chart)["data"] == {"file": "T.svg", "row_count": 60}


def test_a_list_that_cannot_be_fetched_whole_says_so_in_the_step_and_the_file_name(run, model):
    def export(request):
        return call("make_spreadsheet", title="Orders", results=[first.reference], format="csv")

    [first] = run("/search_orders", "director").calls
    ToolSwitch.objects.update_or_create(name="search_orders", defaults={"enabled": False})
    [made] = run(model.script(export, say("Here.")).marker, "director").calls
    assert made.result["data"] == {"file": "Orders (partial).csv", "row_count": 25}
    assert made.result["partial"] == "limit" and "incomplete" in made.result["next_actions"][0]


def test_fetching_stops_at_a_limit_and_the_download_is_named_partial(run, client, monkeypatch):
    [first] = run("/search_orders", "director").calls
    monkeypatch.setattr(paging, "MAX_PAGES", 2)
    client.force_login(first.user)
    download = client.get(f"/api/v1/results/{first.reference}/csv/")
    assert len(rows_in(download)) == 50
    assert download.headers["Content-Disposition"] == 'attachment; filename="search_orders (partial).csv"'


def test_a_playbook_reports_the_total_of_all_pages_or_stops(run, monkeypatch):
    director = User.objects.get(username="director")
    total = {"id": "total", "tool": "summarise_result", "arguments": {"result": "{{ orders.reference }}"}}
    playbook = stored(director, {"id": "orders", "tool": "search_orders"}, total, answer="{{ total.rows.0.count }}")
    command = library.command_for(playbook, {}, director)
    assert run("Count", director, command=command).task.answer == "60"
    monkeypatch.setattr(paging, "MAX_PAGES", 2)
    assert "only a part of the data" in run("Count", director, command=command).task.notice


def test_pages_are_joined_without_their_own_figures_or_a_row_that_slipped_onto_the_next():
    first = {"total": 3, "page_sum": 2, "columns": ["id"], "found": {"rows": [{"id": 1}, {"id": 2}], "more": True}}
    second = {"total": 3, "page_sum": 1, "columns": ["id"], "found": {"rows": [{"id": 2}, {"id": 3}]}}
    assert paging._joined([first, {}, second]) == {
        "total": 3,
        "columns": ["id"],
        "found": {"rows": [{"id": 1}, {"id": 2}, {"id": 3}]},
    }


def test_a_page_does_not_look_whole_on_screen(page_of):
    send(page := page_of("director"), "/search_orders")
    expect(settled(page).locator(".action > summary")).to_contain_text("One page")
    expect(page.locator(".action")).to_contain_text("Downloads, totals and charts fetch all of its pages")
    page.set_viewport_size({"width": 1280, "height": 900})
    send(page, "/search_orders region=west")
    expect(page.locator(".action")).to_have_count(2)
    expect(settled(page).locator(".action").last).not_to_contain_text("One page")


def test_a_document_s_outline_is_not_taken_for_its_rows(db):
    bench = Bench()
    text = "".join(f"# Part {number}\n\n{'Some words. ' * 400}\n\n" for number in range(9))
    read = bench.run(read_document, file=bench.attach("long.md", text.encode()))
    assert read["data"]["outline"]
    one, many = {"result": read["reference"]}, [read["reference"]]
    answers = [
        bench.run(summarise_result, **one),
        bench.run(make_chart, **one, kind="bar", title="T", label_column="heading", value_columns=["part"]),
        bench.run(make_spreadsheet, title="T", results=many),
        bench.run(make_report, title="T", text="T", tables=many),
        bench.run(run_python, code="len(rows)", results=many),
    ]
    assert ["is text to read" in answer.get("error", {}).get("message", "") for answer in answers] == [True] * 5
