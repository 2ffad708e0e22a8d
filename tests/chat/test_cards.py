from datetime import timedelta

import pytest
from django.template.loader import render_to_string
from django.utils import timezone
from playwright.sync_api import expect

from agents.models import Task
from chat.rendering.tool_forms import filled_form
from tests.support.examples import monday_in
from tests.support.fake_model import Turn, call, last_result, say
from tests.support.pages import assert_a_reload_shows_the_same, press, send, settled
from tools.models import Confirmation


def test_a_card_shows_before_and_after_and_the_receipt_undoes_it(clerk, target, page_of):
    page = page_of(clerk.user)
    send(page, "/set_limit account=A-east limit=7")
    expect(page.locator(".changes tbody tr")).to_have_text(["Limit17"])
    expect(page.locator(".reach")).to_contain_text(
        "One account. Reversible It can be undone. Risk Low", use_inner_text=True
    )
    page.get_by_text("Edit", exact=True).click()
    expect(page.get_by_role("button", name="Approve")).to_be_hidden()
    page.context.expected.append("400")
    page.get_by_label("The new limit").fill("many")
    press(page, "Check the changes")
    expect(page.locator(".card").get_by_role("alert")).to_contain_text("limit")
    page.get_by_label("The new limit").fill("9")
    press(page, "Check the changes")
    expect(page.locator("ins")).to_have_text("9")
    press(page, "Approve")
    press(page.locator(".on-record"), "Undo")
    settled(page, "awaiting-confirmation", turns=2)
    press(page, "Approve")
    settled(page)
    expect(page.locator(".on-record .badge")).to_have_text(["Undone", "Done"])
    assert [write["limit"] for write in target.writes] == [9, 1]
    assert_a_reload_shows_the_same(page)


def test_a_mail_to_the_outside_lists_every_recipient_and_is_high_risk(page_of, model):
    draft = call("draft_mail", to=["a@partner.example"], bcc=["west@larkspur.example"], subject="S", body="c@d.example")
    script = model.script(draft, lambda request: call("send_mail", draft=last_result(request)["reference"]))
    page = page_of("south")
    send(page, script.marker)
    expect(page.locator(".reach dd").first).to_have_text("a@partner.example, west@larkspur.example")
    expect(page.locator(".reach dd").last).to_have_text("High · It leaves the company.")
    assert not {"{", "["} & set(page.locator(".card").inner_text())


def test_the_reason_for_a_rejection_reaches_the_model_and_typing_it_survives_another_decision(page, model):
    tickets = [("create_ticket", {"title": title, "description": "D"}) for title in "AB"]
    script = model.script(Turn(calls=tickets), say("Understood."))
    send(page, script.marker)
    expect(page.locator(".card.awaiting")).to_have_count(2)
    first, second = page.locator(".card").all()
    second.get_by_text("Say why not").click()
    second.get_by_label("Why not").fill("Ask facilities")
    press(first, "Reject")
    expect(first.locator(".badge")).to_have_text("Rejected")
    expect(first).to_be_focused()
    press(second, "Reject with this reason")
    settled(page)
    expect(second).to_contain_text("The reason given: Ask facilities")
    assert "Ask facilities" in last_result(script.requests[-1])["next_actions"][0]


@pytest.mark.parametrize(("button", "outcome"), [("Approve all 3", "Done"), ("Reject all", "Rejected")])
def test_a_batch_is_decided_at_once(page, model, unique, button, outcome):
    tickets = [("create_ticket", {"title": f"{unique} {n}", "description": "D"}) for n in range(3)]
    send(page, model.script(Turn(calls=tickets), say("So.")).marker)
    press(page, button)
    expect(settled(page).locator(".card .badge")).to_have_text([outcome] * 3)


def test_a_decided_or_expired_card_says_so_in_every_tab(page, person):
    send(page, "/create_ticket title=Decided description=D")
    settled(page, "awaiting-confirmation")
    other = page.context.new_page()
    other.goto(page.url)
    press(other, "Reject")
    settled(page)
    send(page, "/create_ticket title=Left description=D")
    settled(page, "awaiting-confirmation", turns=2)
    past = timezone.now() - timedelta(seconds=1)
    Confirmation.objects.filter(call__user=person, status="pending").update(expires_at=past)
    Task.objects.filter(user=person, finished_at=None).update(due_at=past)
    for tab in (page, other):
        expect(tab.locator(".card .badge")).to_have_text(["Rejected", "Expired"])
        expect(tab.get_by_role("button", name="Approve")).to_have_count(0)


def test_editing_one_field_leaves_a_time_given_in_another_zone_where_it_was(page_of, live, unique):
    task = live.api("south").use("create_event", title=unique, start=f"{monday_in(30)}T01:30:00Z")
    page = page_of("south", f"/c/{task['conversation']}/")
    page.get_by_text("Edit", exact=True).click()
    expect(page.get_by_label("Start In the time zone Asia/Shanghai")).to_have_value(f"{monday_in(30)}T09:30")
    page.get_by_label("Location").fill("Room 2")
    press(page, "Check the changes")
    expect(page.locator(".card dl").first).to_contain_text("Room 2")
    expect(page.locator(".card dl").first).to_contain_text("09:30 to 10:30 Asia/Shanghai")


def test_nested_arguments_are_edited_as_fields_and_come_back_as_they_were(page):
    line = {"type": "object", "properties": {"sku": {"type": "string"}, "count": {"type": "integer"}}}
    parts = {"lines": {"type": "array", "items": line}, "extra": {"type": "object"}, "urgent": {"type": "boolean"}}
    parts |= {"tags": {"type": "array", "items": {"type": "string"}}, "owners": {"type": "array"}, "any": {}}
    values = {"lines": [{"sku": "A", "count": 2}], "extra": {"n": 1.5, "deep": {"on": True}}, "urgent": False}
    values |= {"tags": ["two\nlines", "b"], "owners": [], "any": [1, {"a": "b"}]}
    offer = type("Offer", (), {"schema": {"type": "object", "properties": parts}, "tool": None})
    html = "".join(
        render_to_string("chat/turn/field.html", {"field": one}) for one in filled_form(offer, values).fields
    )
    page.locator("#welcome").evaluate("(place, html) => place.innerHTML = `<form>${html}</form>`", html)
    form = page.locator("#welcome form")

    def read():
        return form.evaluate("async form => (await import('/static/chat/js/lib/forms.js')).argumentsOf(form)")

    assert (read(), "{" in form.inner_text()) == (values, False)
    lines = form.get_by_role("group", name="Lines")
    press(lines, "Add")
    page.keyboard.type("B")
    press(lines.locator(".one-of-many").first, "Remove")
    assert read() == values | {"lines": [{"sku": "B"}]}


def test_a_card_rates_every_notice_that_goes_outside_whatever_the_address_looks_like(live, unique):
    south, guest = live.api("south"), "o'brien@partner.example"
    made = south.use("create_event", title=unique, start=f"{monday_in(31)} 10:00", attendees=[guest])
    event = south.approve(made)["calls"][0]["result"]["write"]["object"]
    later = [
        south.use("update_event", event_id=event, remove_attendees=[guest]),
        south.use("cancel_event", event_id=event),
    ]
    previews = [task["confirmations"][0]["preview"] for task in (made, *later)]
    assert [(guest in one["recipients"], one["goes_outside"]) for one in previews] == [(True, True)] * 3
