import csv
import io

import openpyxl
from playwright.sync_api import expect

from chat.rendering import export
from knowledge.models import Document
from permissions.models import Label
from tests.support.fake_model import call, last_result, say


def exported(page, task):
    """The file, opened in a tab that notes whatever it loads."""
    text = page.request.get(f"/c/{task['conversation']}/export/").text()
    tab, loaded = page.context.new_page(), []
    tab.on("request", lambda request: loaded.append(request.url))
    tab.set_content(text)
    assert [url for url in loaded if not url.startswith("data:")] == []
    return tab


def saved(tab, name):
    with tab.expect_download() as download:
        tab.get_by_role("link", name=name).click()
    return download.value.path().read_bytes()


def test_an_export_holds_tables_charts_files_and_card_values(live, model, page_of):
    api = live.api("director")
    note = api.post("files/", files={"file": ("note.txt", b"Mine.")}).json()["reference"]
    chart = {"kind": "bar", "title": "By region", "label_column": "region", "value_columns": ["count"]}
    script = model.script(
        call("search_orders"),
        lambda request: call("summarise_result", result=last_result(request)["reference"], group_by=["region"]),
        lambda request: call("make_chart", result=last_result(request)["reference"], **chart),
        call("create_ticket", title="Printer", description="It jams on page two."),
        say("Here."),
    )
    task = api.approve(api.ask(f"{script.marker}\n[note.txt, {note}]"))
    orders = task["calls"][0]["result"]
    sheet = {"tool": "make_spreadsheet", "arguments": {"title": "Orders", "results": [orders["reference"]]}}
    api.ask("Sheet", conversation=task["conversation"], **sheet)

    tab = exported(page_of("director"), task)
    steps = tab.locator("section")
    expect(steps.nth(0).locator("tbody td:first-child")).to_have_text([one["id"] for one in orders["data"]["orders"]])
    expect(steps.nth(0).locator("mark")).to_have_text("One page")
    expect(steps.nth(1).locator(".bars rect")).to_have_count(4)
    assert tab.get_by_alt_text("By region.svg").evaluate("picture => picture.naturalWidth") > 0
    expect(steps.nth(3)).to_contain_text("It jams on page two.")
    assert saved(tab, "note.txt") == b"Mine."
    assert openpyxl.load_workbook(io.BytesIO(saved(tab, "Orders.xlsx"))).active.max_row == 61


def test_an_export_holds_all_of_a_large_result_and_nothing_of_one_that_has_closed(clerk, target, page_of):
    clerk.user.roles.get().labels.add(Label.objects.get(name="reports.make"))
    target.accounts += [{"id": f"canary-{number}", "region": "east"} for number in range(2000)]
    task = clerk.use("list_accounts")
    later = {"conversation": task["conversation"]}
    sheet = {"title": "T", "results": [task["calls"][0]["result"]["reference"]]}
    clerk.ask("Sheet", tool="make_spreadsheet", arguments=sheet, **later)
    clerk.ask("Limit", tool="set_limit", arguments={"account": "A-east", "limit": 98765}, **later)
    tab = exported(page := page_of(clerk.user), task)
    assert len(list(csv.DictReader(io.StringIO(saved(tab, "list_accounts.csv").decode("utf-8-sig"))))) == 2001
    expect(tab.locator("section").last).to_contain_text("98765")

    clerk.user.roles.get().domain_grants.all().delete()
    tab = exported(page, task)
    expect(tab.locator("section")).to_contain_text(["you can no longer open it"] * 3)
    assert [one for one in ("canary", "98765", "base64") if one in tab.content()] == []


def test_a_file_that_does_not_fit_into_the_export_is_named(run, client, monkeypatch):
    first = run("/search_orders", "director")
    run(f"/make_spreadsheet title=Orders results={first.calls[0].reference}", "director", after=first)
    monkeypatch.setattr(export, "MAX_FILE_MEGABYTES", 0)
    client.force_login(first.task.user)
    text = client.get(f"/c/{first.task.conversation_id}/export/").text
    assert "Orders.xlsx <small>It is too large to include." in text and "base64" not in text


def test_an_export_does_not_quote_a_document_that_has_closed(run, model, client):
    script = model.script(call("search_knowledge", query="How often are laptops replaced?"), say("See [1]."))
    task = run(script.marker).task
    client.force_login(task.user)
    assert "36 months" in client.get(path := f"/c/{task.conversation_id}/export/").text
    Document.objects.filter(filename="it-equipment.md").update(published=False)
    assert "36 months" not in client.get(path).text
