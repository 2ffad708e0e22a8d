"""An employee asks for a rule and a ticket, in a real browser."""

import threading

import pytest
from playwright.sync_api import expect

from audit.models import Event
from tests.support.fake_model import Turn, call, say
from tests.support.pages import assert_a_reload_shows_the_same, reload, send
from tests.support.stack import Stack

pytestmark = pytest.mark.slow

QUESTION = "What is our rule on replacing laptops, and open a ticket about it"


def test_with_a_model_the_answer_streams_cites_and_makes_one_ticket(live, model, sign_in, unique):
    go_on = threading.Event()
    ticket = {"title": f"Replace laptop {unique}", "description": "It is four years old."}
    script = model.script(
        call("search_knowledge", query="How often are laptops replaced?"),
        Turn(say=["Laptops are replaced", go_on, " every **36 months** [1]."], calls=[("create_ticket", ticket)]),
        say("The ticket is open."),
    )
    first_event = Event.objects.first().number
    page = sign_in(live, "intern")
    send(page, f"{QUESTION} {script.marker}")

    expect(page.locator(".action")).to_contain_text("Search company knowledge")
    expect(page.locator(".partial")).to_have_text("Laptops are replaced")
    reload(page)
    expect(page.locator(".partial")).to_have_text("Laptops are replaced")
    go_on.set()

    card = page.locator(".card")
    for shown in (
        "create_ticket",
        "Open a service desk ticket",
        "four years old",
        "one new ticket",
        "cannot be undone",
    ):
        expect(card).to_contain_text(shown)
    expect(page.locator(".answer").first).to_have_text("Laptops are replaced every 36 months 1.")
    page.locator("a.citation").click()
    expect(page.locator("#source .cited")).to_contain_text("36 months")
    assert live.api("support").tickets(unique) == []

    card.get_by_role("button", name="Approve").dblclick()
    expect(page.locator(".turn")).to_have_attribute("data-state", "done")
    [made] = live.api("support").tickets(unique)
    assert (made["title"], made["requester"]) == (ticket["title"], "intern")
    expect(page.locator(".receipt")).to_contain_text(made["id"])

    assert_a_reload_shows_the_same(page)

    recorded = Event.objects.filter(number__gt=first_event, actor="intern").reverse().values_list("action", flat=True)
    ledger = ["call.succeeded", "call.awaiting", "call.approved", "call.executing", "call.succeeded"]
    assert list(recorded) == ["sign-in", "task.start", *ledger]
    assert live.run("audit", "verify").returncode == 0


def test_in_direct_mode_it_takes_passages_and_a_form_and_a_second_start_keeps_it(tmp_path, sign_in):
    # The space and the length make the launcher put its sockets elsewhere.
    with Stack(tmp_path / f"a home {'x' * 60}", "--demo") as stack:
        assert "direct mode" in stack.output
        page = sign_in(stack, "east")
        expect(page.locator("main > header")).to_contain_text("Direct mode")
        send(page, QUESTION)
        expect(page.locator(".answer").first).to_contain_text("36 months")
        expect(page.locator(".sources")).to_contain_text("it-equipment.md")
        page.get_by_label("Title").fill("Replace my laptop")
        page.get_by_role("button", name="Review").click()
        expect(page.locator(".card")).to_contain_text(QUESTION)

        page.context.expected += ["ERR_CONNECTION_REFUSED", "WebSocket connection"]
        assert stack.stop() == 0
        stack.start()
        page.get_by_role("button", name="Approve").click()
        expect(page.locator(".receipt")).to_contain_text("TK-")
        assert len(stack.api("east").tickets("Replace my laptop")) == 1

        page.goto("/")
        page.get_by_label("Scenario").select_option("approvals")
        page.get_by_role("button", name="Leave balance").click()
        expect(page.locator(".action.succeeded")).to_contain_text("Leave balance")
        send(page, "Open a ticket for my leave")
        expect(page.locator(".offer").first).to_be_visible()
        assert "Create a ticket" not in page.locator(".offers").inner_text()


def test_east_sees_no_south_order_on_the_page(live, model, sign_in):
    south = live.api("south").use("search_orders")["calls"][0]["result"]["data"]["orders"]
    script = model.script(Turn(calls=[("search_orders", {"region": "south"}), ("search_orders", {})]), say("Here."))
    page = sign_in(live, "east")
    send(page, f"Show every order {script.marker}")
    expect(page.locator(".turn")).to_have_attribute("data-state", "done")
    assert "SO-" in page.content()
    assert south
    assert not [order for order in south if order["id"] in page.content() or order["customer"] in page.content()]


def test_an_open_page_stops_receiving_once_its_account_is_disabled(live, sign_in, make_user):
    user = make_user(labels=["tickets.create"], password="a long password")
    page = sign_in(live, user.username, "a long password")
    send(page, "/create_ticket title=Soon gone description=Yes")
    expect(page.locator(".turn")).to_have_attribute("data-state", "awaiting-confirmation")
    page.context.expected.append("WebSocket connection")
    user.is_active = False
    user.save()
    expect(page.get_by_role("button", name="Sign in")).to_be_visible()
