"""From an empty install to a live finance pilot, as the admin guide tells it."""

import csv
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.fake_model import call, say
from tests.support.pages import press, reload, send, settled
from tests.support.stack import Stack
from tests.support.waiting import eventually
from tools.models import Connection

pytestmark = pytest.mark.slow

PEOPLE = "用户名,姓名,邮箱,部门\nmei,林梅,mei@example.com,Finance\ntom,Tom Hale,tom@example.com,Sales\n"
POLICY = "# Expenses\n\nA taxi fare above 300 yuan needs the controller's approval."


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def choose(page, field, text):
    """In one of admin's boxes that search."""
    page.locator(f"#id_{field} + .select2").click()
    page.keyboard.type(text)
    expect(page.locator(".select2-results__option--highlighted")).to_contain_text(text)
    page.keyboard.press("Enter")


def upload(field, name, text):
    field.set_input_files({"name": name, "mimeType": "text/plain", "buffer": text.encode()})


def look(page):
    found = Axe().run(page, context=".console").response["violations"]
    assert [(one["id"], one["nodes"][0]["html"]) for one in found if one["impact"] in ("serious", "critical")] == []


def set_up(page, model, tickets):
    """Gives each person's invitation link."""
    expect(page.locator("[data-state=to-do]")).to_have_count(5)
    follow(page, "Add a model")
    page.get_by_label("Name").first.fill("Main")
    page.get_by_label("Address").fill(model.url)
    press(page, "Save")

    follow(page, "Set-up checklist")
    follow(page, "Import people")
    upload(page.get_by_label("CSV or XLSX file"), "people.csv", PEOPLE)
    press(page, "Preview")
    expect(page.get_by_text("New departments: Finance, Sales")).to_be_visible()
    look(page)
    press(page, "Import")
    with page.expect_download() as download:
        press(page, "Download invitation links")
    links = {
        row["Username"]: row["Link"]
        for row in csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    }

    follow(page, "Add a collection")
    page.get_by_label("Name").first.fill("Finance rules")
    upload(page.locator("#file-picker"), "expenses.md", POLICY)
    choose(page, "departments", "Finance")
    press(page, "Save")
    page.wait_for_url("**/knowledge/document/**")

    follow(page, "Set-up checklist")
    follow(page, "Add a connection")
    follow(page, "Service desk")
    page.locator("#id_name").fill("Tickets")
    page.locator("#id_base_url").fill(tickets.base_url)
    page.locator("#id_new_token").fill(tickets.token)
    press(page, "Save")
    return links


def start_pilot(page):
    follow(page, "Set-up checklist")
    follow(page, "Add a pilot")
    choose(page, "department", "Finance")
    for group in ("Knowledge", "Service desk"):
        page.get_by_label(group, exact=True).check()
    page.locator("#id_profile").select_option("Main")
    press(page, "Save")
    expect(page.locator(".notes .bad")).to_contain_text("tickets.create")

    follow(page, "Set-up checklist")
    page.locator("#connections").get_by_role("link", name="Roles").click()
    follow(page, "Employee")
    choose(page, "labels", "tickets.create")
    page.locator("#domain_grants-group .add-row").last.click()
    page.locator("#id_domain_grants-0-domain").select_option("tickets")
    page.locator("#id_domain_grants-0-scope").select_option("own")
    press(page, "Save")


def accept(page, link):
    page.goto(link)
    for name in ("new_password1", "new_password2"):
        page.locator(f"[name={name}]").fill("a long pass phrase")
    press(page, "Start")
    return page


def test_a_finance_pilot_goes_live(live, model, tmp_path, sign_in, new_page, unique):
    model.script(call("ping")).marker = "Call the tool ping."
    with Stack(tmp_path / "home", WORKMATE_TOOL_MODULES="demo.tools") as stack:
        admin = sign_in(stack, "admin")
        admin.goto("/admin/")
        links = set_up(admin, model, Connection.objects.get(name="tickets"))
        start_pilot(admin)
        follow(admin, "Set-up checklist")
        eventually(lambda: reload(admin).get_by_text("Documents that are ready: 1").count())
        press(admin, "Try everything now")
        expect(admin.locator("#model")).to_contain_text("It answers and calls tools")
        look(admin)

        tom = accept(new_page(stack), links["tom"])
        expect(tom.get_by_text("not open to you yet")).to_be_visible()
        mei = accept(new_page(stack), links["mei"])
        turns = (
            call("search_knowledge", query="taxi"),
            call("create_ticket", title=unique, description="D"),
            say("See [1]."),
        )
        send(mei, model.script(*turns).marker)
        expect(settled(mei).locator(".card")).to_contain_text("Preview only")
        expect(mei.locator(".sources")).to_contain_text("expenses.md")
        assert live.api("support").tickets(unique) == []

        admin.locator("#pilot").get_by_role("link", name="Pilots").click()
        follow(admin, "Finance")
        admin.locator("#id_stage").select_option("Live")
        press(admin, "Save")
        send(mei, model.script(*turns).marker)
        press(settled(mei, "awaiting-confirmation", turns=2), "Approve")
        expect(settled(mei).locator(".receipt")).to_contain_text("TK-")

        follow(admin, "Dashboard")
        eventually(lambda: "n = 2 tasks" in reload(admin).locator("[data-figure=completion]").inner_text())
        expect(admin.locator("[data-figure=active]")).to_contain_text(re.compile(r"100%.*n = 1 ", re.S))
        look(admin)
        for name in ("Pilot report", "Cost", "Stop switches", "Tool health", "Evaluations", "Explain access"):
            follow(admin, name)
            look(admin)
        for page in (admin, mei, tom):
            page.close()
