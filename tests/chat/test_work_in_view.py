"""Steps, results and cited sources."""

import csv
import re

from playwright.sync_api import expect

from tests.knowledge.parsers.samples import new_pdf
from tests.support.fake_model import Turn, call, say
from tests.support.pages import press, send, settled


def test_each_step_has_its_state_and_time_and_a_result_sorts_charts_and_downloads(page_of, model):
    script = model.script(
        Turn(calls=[("get_sales_report", {}), ("get_shipment", {"order_id": "SO-999999"})]), say("See [1].")
    )
    page = page_of("director")
    send(page, script.marker)
    report, failure = settled(page).locator(".action").all()
    expect(report.locator("summary")).to_have_text(re.compile(r"Sales report\s+done\s+Rows: 4.*\d\.\d s", re.S))
    expect(failure.locator("summary")).to_contain_text("failed There is no such record.")
    expect(report.locator("table")).to_be_hidden()
    report.locator("summary").click()
    press(report, "Amount")
    amounts = [float(text.replace(",", "")) for text in report.locator("td:nth-child(3)").all_inner_texts()]
    assert amounts == sorted(amounts)
    widths = (
        report.locator(".bars", has_text="Amount")
        .locator("rect")
        .evaluate_all("all => all.map(one => one.getBBox().width)")
    )
    assert [round(width / max(widths), 1) for width in sorted(widths)] == [
        round(one / amounts[-1], 1) for one in amounts
    ]
    with page.expect_download() as download:
        report.get_by_role("link", name="CSV").click()
    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert sorted(float(row["amount"]) for row in rows) == amounts
    page.locator("a.citation").click()
    expect(page.locator("#source tbody tr")).to_have_count(4)


def test_a_citation_opens_its_document_at_the_passage_and_page_while_it_may_be_read(page_of, make_user, api_of, model):
    user, pdf = make_user(department="Support", labels=["collections.create"]), new_pdf()
    for number in range(1, 31):
        if number > 1:
            pdf.add_page()
        topic = "The quokka allowance is 77 euros." if number == 17 else f"Clause {number} is about stationery."
        pdf.multi_cell(0, 8, topic + f" Staff number {number} keep their receipts in the blue folder." * 14)
    api, reader = api_of(user), make_user(department="Support")
    api.indexed(api.upload(api.collection(), "rules.pdf", bytes(pdf.output())))
    reader.shared_collections.add(user.own_collections.get())
    page = page_of(reader)
    send(page, model.script(call("search_knowledge", query="quokka allowance"), say("It is 77 euros [1].")).marker)
    citation, panel = settled(page).locator("a.citation"), page.get_by_role("complementary", name="Source")
    citation.press("Enter")
    expect(panel.get_by_role("mark")).to_contain_text("quokka allowance is 77")
    expect(panel.get_by_role("mark")).to_be_in_viewport()
    expect(panel.locator("header")).to_contain_text("rules.pdf, page 17")
    expect(citation).to_be_in_viewport()
    panel.get_by_role("link", name="Earlier in the document").click()
    expect(panel).to_contain_text("Clause 1 is")
    page.keyboard.press("Escape")
    expect(citation).to_be_focused()

    page.set_viewport_size({"width": 390, "height": 800})
    citation.click()
    expect(panel).to_be_visible()
    page.go_back()
    expect(panel).to_be_hidden()

    reader.shared_collections.clear()
    citation.click()
    expect(panel).to_contain_text("no longer shared with you")
    expect(panel.locator(".text")).to_have_count(1)
