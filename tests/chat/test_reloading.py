"""Reloading a page that shows a new secret makes no other, and loses no recovery codes."""

import pytest
from playwright.sync_api import expect

from agents.automation.playbooks import library
from tests.support.pages import press, reload
from tests.support.signing_in import code_of


@pytest.fixture
def person(live, make_user):
    user = make_user(labels=["playbooks.use", "schedules.use", "knowledge.search"])
    steps = [{"id": "found", "tool": "search_knowledge", "arguments": {"query": "leave"}}]
    user.playbook = library.save({"name": "Leave", "steps": steps}, acting_user=user)
    return user


def test_a_reload_makes_no_second_token(person, page_of):
    page = page_of(person, "/security/")
    page.get_by_role("textbox", name="Name").fill("Script")
    press(page, "Make a token")
    expect(page.locator("#secret")).to_contain_text("wm_")
    assert (reload(page).locator("#secret").count(), person.tokens.count()) == (0, 1)


def test_neither_a_reload_nor_an_old_tab_replaces_a_webhook(person, page_of):
    page, old_tab = (page_of(person, person.playbook.url) for _ in range(2))
    press(page, "Make a webhook")
    secret = page.locator("#secret").inner_text()
    assert reload(page).locator("#secret").count() == 0
    press(old_tab, "Make a webhook")
    expect(old_tab.get_by_text("You already have a webhook")).to_be_visible()
    assert person.playbook.webhooks.get().token == secret


def test_recovery_codes_stay_until_the_person_has_saved_them(person, page_of):
    page = page_of(person, "/security/second-factor/")
    page.locator("[name=code]").fill(code_of(page.locator("#key").inner_text().replace(" ", "")))
    page.keyboard.press("Enter")
    codes = page.locator("#codes").inner_text()
    assert reload(page).locator("#codes").all_inner_texts() == [codes]
    press(page, "I have saved them")
    expect(page.get_by_text("Recovery codes left: 10")).to_be_visible()
    page.goto("/security/second-factor/")
    assert page.locator("#codes").count() == 0
