"""Suggestions, slash commands and scenarios."""

import pytest
from playwright.sync_api import expect

from permissions.models import User
from tests.support.fake_model import say, tools_in
from tests.support.pages import press, reload, send, settled


def test_the_empty_page_suggests_only_what_this_person_can_do(page_of, make_user):
    page = page_of(make_user(labels=["tickets.read", "logs.read", "orders.read"]))
    expect(page.locator("#welcome button:visible")).to_contain_text(["latest orders", "tickets are still open"])
    expect(page.locator("#welcome button")).to_have_count(2)
    expect(page.get_by_label("Scenario").locator("option")).to_have_text(["All tools", "Sales", "Service desk"])
    page.get_by_role("button", name="tickets are still open").click()
    expect(settled(page).locator(".message")).to_have_text("Which tickets are still open?")
    expect(page_of(make_user()).locator("#welcome")).to_contain_text("not been given any tools")


def test_a_command_is_completed_by_keyboard_down_to_its_choices(page):
    box, options = page.get_by_label("Message"), page.get_by_role("listbox").get_by_role("option")
    box.fill("/订单")
    expect(options.first).to_contain_text("Search orders")
    page.keyboard.press("Enter")
    expect(box).to_have_value("/search_orders ")
    page.keyboard.type("reg")
    page.keyboard.press("Tab")
    expect(options).to_contain_text(["east", "south", "north", "west"])
    page.keyboard.press("ArrowDown")
    expect(page.locator(f"#{box.get_attribute('aria-activedescendant')}")).to_contain_text("south")
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(settled(page).locator(".message")).to_have_text("/search_orders region=south")
    expect(page.locator("td", has_text="SO-").first).to_be_visible()
    box.fill("/get_sales_report")
    expect(options).to_have_count(0)


def test_a_command_that_lacks_arguments_gives_its_form_with_what_was_typed(page):
    send(page, "/create_ticket")
    expect(settled(page).get_by_label("Title")).to_be_visible()
    expect(page.locator(".action")).to_have_count(0)
    send(page, "/create_ticket title=Printer")
    turn = settled(page, turns=2)
    expect(turn.get_by_label("Title")).to_have_value("Printer")
    turn.get_by_label("Description").fill("It jams.")
    press(turn, "Review")
    expect(page.locator(".card")).to_contain_text("It jams.")


def test_a_scenario_narrows_suggestions_commands_and_the_models_tools_and_is_kept(page, model):
    page.get_by_label("Scenario").select_option("service desk")
    expect(page.locator("#welcome button:visible .muted")).to_have_text(["Service desk"] * 2)
    page.get_by_label("Message").fill("/search")
    expect(page.locator("#commands code")).to_have_text(["/search_service_logs", "/search_tickets"])
    script = model.script(say("Fine."))
    send(page, f"Find my orders {script.marker}")
    settled(page)
    shown = tools_in(script.requests[0])
    assert ("search_tickets" in shown, "search_orders" in shown) == (True, False)
    reload(page)
    expect(page.get_by_label("Scenario")).to_have_value("service desk")


@pytest.mark.parametrize(
    "arguments",
    [{"start": "9999-12-31T23:00:00-05:00"}, {"time_zone": [], "attendees": {"a": 1}}, {"title": "x" * 70_000}],
    ids=["beyond the calendar", "wrong types", "too large"],
)
def test_the_form_for_refused_arguments_opens_whatever_they_were(live, client, arguments):
    task = live.api("north").ask("/create_event", tool="create_event", arguments=arguments)
    client.force_login(User.objects.get(username="north"))
    assert 'data-tool="create_event"' in client.get(f"/c/{task['conversation']}/").text


def test_a_form_that_is_sent_again_withdraws_its_first_card(page):
    send(page, "/create_ticket Printer")
    expect(settled(page).get_by_label("Title")).to_have_value("Printer")
    form = page.locator(".offer")
    for turns, description in enumerate(["It jams.", "It smokes."], 2):
        form.get_by_label("Description").fill(description)
        press(form, "Review")
        settled(page, "awaiting-confirmation", turns)
        form.locator("summary").click()
    expect(page.locator(".card .badge")).to_have_text(["Withdrawn", "Needs your approval"])


def test_a_refused_command_gives_its_form_back_with_what_was_understood(page_of):
    send(page := page_of("north"), "/search_orders region=华北 status=lost")
    expect(settled(page).get_by_label("Region")).to_have_value("north")
    expect(settled(page).get_by_text("the choices are").locator("visible=true")).to_have_count(1)


def test_a_record_and_a_result_lead_to_the_tools_that_take_them(page_of):
    send(page := page_of("north"), "/list_unread_mail")
    subject = settled(page).locator("td").nth(1).inner_text()
    page.locator("td button").first.click()
    press(page, "Read a mail")
    press(settled(page, turns=2), "Draft a reply")
    settled(page, turns=3).get_by_label("Body").fill("Thank you.")
    press(settled(page), "Run")
    expect(settled(page, turns=4).locator(".facts")).to_contain_text(subject)

    send(page, "/search_orders")
    press(settled(page, turns=5), "Use this result")
    press(page, "Make a chart")
    column = settled(page, turns=6).get_by_label("Label column")
    assert {"customer", "amount"} < set(column.evaluate("box => [...box.list.options].map(one => one.value)"))


def test_a_command_for_a_forbidden_tool_looks_like_one_for_no_tool(page_of, make_user):
    page, shown = page_of(make_user()), []
    for turns, name in enumerate(["read_mail", "read_pail"], 1):
        send(page, f"/{name} it")
        parts = settled(page, turns=turns).locator(".action summary > span:not(.muted), .action dl, .answer")
        shown.append(" ".join(parts.all_text_contents()).replace(name, ""))
    assert shown[0] == shown[1]
