"""Streaming, stopping, retrying, rewording, and coming back."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from playwright.sync_api import expect

from agents.models import Task
from tests.support.fake_model import Turn, call, say
from tests.support.pages import assert_a_reload_shows_the_same, press, reload, send, settled
from tests.support.waiting import eventually

TABLE = "| Region | Rate |\n|---|---|\n| b | 1,200.5 |\n| =cmd() | -3 |\n| a | 90 |\n"


def test_markdown_shows_as_it_streams_and_a_reload_in_mid_answer_shows_all_text_once(page, model):
    first, second = threading.Event(), threading.Event()
    script = model.script(say("**注意：**内容\n\n- one\n- two\n\nThen\n\nmore ", first, "words", second, " at last."))
    send(page, script.marker)
    partial = page.locator(".partial")
    expect(partial.locator("strong")).to_have_text("注意：")
    expect(partial.locator("li")).to_have_text(["one", "two"])
    first.set()
    expect(partial).to_have_text("注意：内容 one two Then more words", use_inner_text=True)
    reload(page)
    expect(partial).to_have_text("注意：内容 one two Then more words", use_inner_text=True)
    second.set()
    expect(settled(page).locator(".answer").first).to_have_text(
        "注意：内容 one two Then more words at last.", use_inner_text=True
    )
    expect(page.locator("#announcer")).to_contain_text("at last.")
    assert_a_reload_shows_the_same(page)


def test_tables_sort_and_tables_code_and_answers_are_copied(page, model):
    page.context.grant_permissions(["clipboard-read"])
    send(page, model.script(say(f"Rates:\n\n{TABLE}\n```py\nif a < b:\n    go()\n```")).marker)
    settled(page)

    def copied(within):
        press(page.locator(within), "Copy")
        return page.evaluate("navigator.clipboard.readText()")

    press(page, "Rate")
    expect(page.locator("td:last-child")).to_have_text(["-3", "90", "1,200.5"])
    press(page, "Rate")
    expect(page.get_by_role("columnheader", name="Rate")).to_have_attribute("aria-sort", "descending")
    assert copied(".frame.table") == "Region\tRate\nb\t1,200.5\na\t90\n'=cmd()\t-3"
    assert copied(".frame.code") == "if a < b:\n    go()"
    assert copied("footer").startswith("Rates:\n\nRegion")


def test_stop_keeps_the_text_so_far_and_retry_replaces_it_for_the_model_too(page, model):
    never = threading.Event()
    script = model.script(say("A poor start", never), say("A better answer."))
    send(page, script.marker)
    expect(page.locator(".partial")).to_have_text("A poor start")
    press(page, "Stop")
    expect(settled(page, "failed")).to_contain_text("You stopped this.")
    never.set()
    press(page, "Retry")
    expect(settled(page, turns=2)).to_contain_text("A better answer.")
    expect(page.locator(".replaced .message")).to_be_hidden()
    assert [one["role"] for one in script.requests[-1]["messages"]] == ["system", "user"]
    assert_a_reload_shows_the_same(page)


def test_rewording_replaces_what_follows_but_a_change_stays_on_record(page, model, unique):
    kept, dropped, again = (model.script(say(word)) for word in ("Kept.", "Dropped.", "Again."))
    write = model.script(call("create_ticket", title=unique, description="D"), say("Opened."))
    for number, script in enumerate((kept, dropped), 1):
        send(page, script.marker)
        settled(page, turns=number)
    send(page, write.marker)
    press(page, "Approve")
    settled(page, turns=3)
    send(page, "/create_ticket title=Waiting description=D")
    settled(page, "awaiting-confirmation", turns=4)

    press(page.locator(".turn").nth(1), "Reword")
    expect(page.get_by_label("New wording")).to_have_value(dropped.marker)
    page.get_by_label("New wording").fill(again.marker)
    page.keyboard.press("Enter")
    settled(page, turns=5)
    expect(page.locator(".replaced")).to_have_count(3)
    expect(page.locator(".replaced > .on-record")).to_contain_text(unique)
    expect(page.locator(".card.awaiting")).to_have_count(0)
    assert [word in again.sent for word in ("Kept.", "Dropped.", unique, "Waiting")] == [True, False, True, False]


@pytest.mark.parametrize("key", [{"isComposing": True}, {"keyCode": 229}, {"shiftKey": True}])
def test_enter_that_ends_a_composition_does_not_send(page, person, key):
    box = page.get_by_label("Message")
    box.fill("ni hao")
    box.dispatch_event("keydown", {"key": "Enter", "bubbles": True, "cancelable": True} | key)
    box.fill("你好")
    page.keyboard.press("Enter")
    settled(page)
    assert list(Task.objects.filter(user=person).values_list("message", flat=True)) == ["你好"]


def test_a_refused_message_stays_in_the_box_with_the_reason(page):
    page.context.expected.append("400")
    send(page, "x" * 20_001)
    expect(page.get_by_role("alert")).to_contain_text("The limit is 20,000")
    assert len(page.get_by_label("Message").input_value()) == 20_001


def test_a_message_whose_reply_was_lost_is_not_started_twice(page, person):
    page.context.expected.append("ERR_FAILED")
    page.route("**/api/v1/tasks/", lambda route: route.fetch() and route.abort(), times=1)
    send(page, "Only once")
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    press(page, "Send")
    settled(page)
    assert Task.objects.filter(user=person).count() == 1


@pytest.mark.parametrize("has_arrived", [True, False])
def test_a_message_after_a_lost_first_one_is_followed_whether_or_not_that_arrived(page, person, has_arrived):
    page.context.expected.append("ERR_FAILED")
    page.route("**/api/v1/tasks/", lambda route: (has_arrived and route.fetch(), route.abort()), times=1)
    send(page, "Lost")
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    expect(page.locator(".turn")).to_have_count(int(has_arrived))
    send(page, "Another")
    expect(page.locator(".turn .message")).to_have_text(["Lost"] * has_arrived + ["Another"])
    settled(page)
    assert page.url.endswith(f"/c/{Task.objects.get(user=person, message='Another').conversation_id}/")
    expect(page.locator("#welcome")).to_have_count(0)


def test_a_lost_connection_recovers_and_keeps_the_half_typed_message(page, model, live):
    page.context.expected += ["WebSocket connection", "ERR_CONNECTION"]
    go_on = threading.Event()
    send(page, model.script(say("Before", go_on, " and after.")).marker)
    expect(page.locator(".partial")).to_have_text("Before")
    page.get_by_label("Message").fill("Half a thought")
    live.kill("web")
    expect(page.get_by_text("Reconnecting")).to_be_visible()
    go_on.set()
    expect(settled(page).locator(".answer").first).to_have_text("Before and after.")
    expect(page.get_by_text("Reconnecting")).to_be_hidden()
    reload(page)
    expect(page.get_by_label("Message")).to_have_value("Half a thought")


def test_opening_500_messages_takes_no_more_queries_or_bytes_than_12(talked, person):
    (client := Client()).force_login(person)
    costs = []
    for one in [talked(*((f"Question {n:03}", TABLE) for n in range(turns))) for turns in (6, 250)]:
        with CaptureQueriesContext(connection) as queries:
            costs.append((len(client.get(f"/c/{one.pk}/").content), len(queries)))
    assert costs[1] <= costs[0]


def test_earlier_messages_load_on_the_way_up_and_a_link_reaches_any_of_them(talked, page_of, person):
    conversation = talked(*((f"Question {n}", "An answer.\n\n" * 4) for n in range(60)))
    page = page_of(person, f"/c/{conversation.pk}/")
    expect(page.get_by_text("Question 59")).to_be_in_viewport()
    expect(page.locator(".turn")).to_have_count(5)
    page.locator("#scroller").evaluate("scroller => scroller.scrollTop = 0")
    expect(page.locator(".turn")).to_have_count(25)
    expect(page.get_by_text("Question 55")).to_be_in_viewport()
    page.goto(f"{page.url}#task-{conversation.tasks.get(message='Question 2').pk}")
    expect(page.get_by_text("Question 2", exact=True)).to_be_in_viewport()
    press(page.locator(".turn").nth(2), "Good result")
    expect(page.locator("[aria-pressed=true]")).to_have_count(1)
    expect(page.locator(".message")).to_have_text([f"Question {n}" for n in range(60)])


def test_markup_stays_text_wherever_it_comes_from(page_of, make_user, api_of, model, unique):
    markup = f'<img src=x onerror="document.title=1">{unique}<script>document.title=1</script>'
    name = "<img src=x onerror=alert(1)>.txt"
    user = make_user(department="Support", labels=["collections.create"], name=markup)
    api = api_of(user)
    collection = api.collection(markup)
    api.indexed(api.upload(collection, name, f"The zebra rule {unique} is {markup}".encode()))
    api.approve(api.use("create_ticket", title=markup, description=markup))
    api.approve(api.use("notify_colleague", colleague=user.username, text=markup))
    script = model.script(
        Turn(calls=[("search_knowledge", {"query": f"zebra rule {unique}"}), ("search_tickets", {"query": unique})]),
        call("create_ticket", f"{markup} [1]", title=markup, description=markup),
    )
    page = page_of(user)

    def holds_it_as_text(*parts):
        for part in parts:
            expect(page.locator(part).first).to_contain_text("<img src=x")
        assert page.locator("img[src=x], body script:not(#words)").count() == 0

    page.locator("#picker").set_input_files({"name": name, "mimeType": "text/plain", "buffer": b"Words."})
    expect(page.locator("#attachments [data-reference]")).to_have_count(1)
    holds_it_as_text("#attachments", ".account")
    send(page, f"{markup} {script.marker}")
    page.locator("a.citation").click()
    holds_it_as_text(".message", ".asked .chip", ".answer", ".action:has(table)", ".card", ".sources", "#title")
    holds_it_as_text("#source .cited", "#source header", "#conversations a", ".edit textarea")
    page.get_by_label("Search conversations").fill("onerror")
    holds_it_as_text("#conversations li:has(mark)")
    with page.expect_download() as download:
        page.evaluate("location.assign(location.pathname + 'export/')")
    assert "<img" not in download.value.path().read_text()
    for path, part in (("/inbox/", "#notices"), ("/knowledge/", ".rows"), (f"/knowledge/{collection}/", "#documents")):
        page.goto(path)
        holds_it_as_text(part)


def test_retrying_sending_and_deleting_at_once_never_deadlock(person, api_of):
    api = api_of(person)
    for _ in range(8):
        task = api.use("create_ticket", title="T", description="D")
        asked = [("POST", f"tasks/{task['id']}/retry/", {})] * 2
        asked += [("POST", "tasks/", {"message": "/search_tickets", "conversation": task["conversation"]})] * 2
        asked += [("DELETE", f"conversations/{task['conversation']}/", {})]
        with ThreadPoolExecutor(len(asked)) as pool:
            statuses = list(pool.map(lambda one: api.request(*one[:2], json=one[2]).status_code, asked))
        assert (max(statuses) < 500, statuses[:2] != [202, 202]) == (True, True)
    assert not Task.objects.filter(user=person, finished_at=None).exists()


def test_a_message_sent_before_the_scripts_have_loaded_is_kept_and_stays_out_of_the_address(page_of, person, live):
    page, held = page_of(person, "about:blank"), []
    page.route("**/composer.js", lambda route: held.append(route))
    page.goto("/", wait_until="commit")
    page.get_by_label("Message").fill("Early")
    page.locator("#composer").evaluate("form => form.requestSubmit()")
    expect(page.locator("#send")).to_be_disabled()
    eventually(lambda: page.wait_for_timeout(10) or held)[0].continue_()
    assert page.url == f"{live.url}/"
    page.locator("#send").click()
    expect(settled(page).locator(".message")).to_have_text("Early")
