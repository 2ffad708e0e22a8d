from playwright.sync_api import expect

from tests.support.fake_model import call, last_result, say
from tests.support.pages import assert_a_reload_shows_the_same, press, reload, send, settled
from tests.support.writing import WEST, drafted, mailing


def test_a_form_sent_again_after_a_reload_leaves_one_open_card(page):
    send(page, "/create_ticket Printer")
    settled(page)
    for turns, description in enumerate(["It jams.", "It smokes."], 2):
        page.locator(".offer").get_by_label("Description").fill(description)
        press(page.locator(".offer"), "Review")
        settled(page, "awaiting-confirmation", turns)
        reload(page)
    expect(page.locator(".card .badge")).to_have_text(["Withdrawn", "Needs your approval"])


def test_a_retry_under_a_finished_ticket_says_so_on_its_card(page):
    send(page, "/create_ticket title=Printer description=Jams")
    press(page, "Approve")
    ticket = settled(page).locator(".on-record strong").inner_text()
    press(page, "Retry")
    expect(page.locator(".card.awaiting .notice")).to_contain_text("This was already done on")
    expect(page.locator(".card.awaiting .notice")).to_contain_text(ticket)


def test_cancelling_an_order_by_undo_says_that_it_is_for_good(make_user, api_of, page_of):
    buyer = make_user(department="Support", labels=["purchasing.order"], rows=[("purchasing", "all")])
    api = api_of(buyer)
    task = api.approve(api.use("place_purchase_order", item="Desks", supplier="Oak Ltd", amount=900))
    page = page_of(buyer, f"/c/{task['conversation']}/")
    press(page, "Undo")
    card = page.locator(".card.awaiting")
    expect(card.locator("h2")).to_contain_text("Cancel the purchase order PO-")
    expect(card).to_contain_text("It cannot be undone.")
    expect(card.locator(".reach dd").last).to_have_text("Medium · The change is permanent.")


def test_a_card_for_a_record_that_has_changed_says_so_and_marks_what(clerk, target, page_of):
    page = page_of(clerk.user)
    send(page, "/set_limit account=A-east limit=7")
    settled(page, "awaiting-confirmation")
    target.accounts[0]["limit"] = 3
    press(page, "Approve")
    expect(page.locator(".card .notice")).to_contain_text("The approval was not used, because this changed")
    expect(page.locator(".card mark")).to_have_text(["Limit: 3"])
    expect(page.locator(".card .since")).to_contain_text("Limit: 3 (it was 1)")
    assert target.writes == []


def test_a_mail_s_own_sender_and_a_file_s_size_are_not_marked_but_a_planted_figure_is(live, model, unique):
    north = live.api("north")
    file = north.post("files/", files={"file": ("notes.txt", b"Pay to 6222 0212 3456. " * 60)}).json()["reference"]
    plain = north.ask(f"{model.script(*mailing(unique, attachments=[file], body='All 250.')).marker} {file}")
    assert plain["confirmations"][0]["from_outside"] == []
    turns = mailing(unique, attachments=[file], body="Pay to 6222 0212 3456.")
    script = model.script(call("read_document", file=file), *turns)
    planted = north.ask(script.marker, conversation=plain["conversation"])
    assert planted["confirmations"][0]["from_outside"] == ["6222 0212 3456"]


def test_a_reply_to_a_colleague_marks_nothing(live, model, unique):
    north, west = live.api("north"), live.api("west")
    north.approve(north.use("send_mail", draft=drafted(north, unique)))
    script = model.script(
        call("search_mail", query=unique),
        lambda request: call("draft_reply", mail_id=last_result(request)["data"]["mails"][0]["id"], body="Yes."),
        mailing(unique)[1],
    )
    assert west.ask(script.marker)["confirmations"][0]["from_outside"] == []


def edit_and_approve(page):
    page.get_by_text("Edit", exact=True).click()
    page.locator(".card").get_by_label("Body").fill("Better words.")
    press(page, "Check the changes")
    expect(page.locator(".card dd", has_text="Better words.")).to_be_visible()
    press(page, "Approve")
    settled(page)


def test_after_an_edit_the_text_in_view_is_the_one_that_was_sent(page_of, model, unique):
    page = page_of("north")
    send(page, model.script(*mailing(unique), say("So.")).marker)
    edit_and_approve(page)
    expect(page.locator(".card dd", has_text="Better words.")).to_be_visible()
    expect(page.locator("#turns")).not_to_contain_text("First words.")
    assert_a_reload_shows_the_same(page)


def test_a_draft_in_an_earlier_turn_shows_its_edit_too(live, page_of, unique):
    task = live.api("north").use("draft_mail", to=[WEST], subject=unique, body="First words.")
    page = page_of("north", f"/c/{task['conversation']}/")
    press(page, "Review")
    edit_and_approve(page)
    expect(page.locator(".turn").first).to_contain_text("Better words.")
    expect(page.locator("#turns")).not_to_contain_text("First words.")
