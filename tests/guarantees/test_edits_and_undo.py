"""No unapproved write, and no repeated one, when a card is edited or a write is taken back."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from audit.models import Event
from tests.support.examples import monday_in
from tests.support.fake_model import call, last_result, say
from tests.support.pages import send
from tests.support.writing import edit


def undo(api, task):
    return api.post(f"calls/{task['calls'][-1]['id']}/undo/")


def test_an_edit_is_previewed_again_and_only_the_new_card_can_be_approved(propose, clerk, target):
    task = propose(clerk, "set_limit", account="A-east", limit=5)
    [old] = task["confirmations"]
    new = edit(clerk, old, account="A-east", limit="7").json()
    assert (new["preview"]["after"]["limit"], new["digest"] == old["digest"]) == (7, False)
    assert clerk.decide(old).status_code == clerk.decide(new | {"digest": old["digest"]}).status_code == 409
    assert (clerk.settled(task)["state"], target.writes) == ("awaiting-confirmation", [])
    clerk.approve(clerk.task(task))
    assert target.writes == [{"account": "A-east", "limit": 7}]
    actions = Event.objects.filter(target=f"call:{new['call']}").values_list("action", flat=True)
    assert list(actions.reverse()) == [
        "call.awaiting",
        "call.edited",
        "call.approved",
        "call.executing",
        "call.succeeded",
    ]


@pytest.mark.parametrize(
    ("change", "cause"), [({"limit": "many"}, "valid integer"), ({"account": "A-south"}, "no such record")]
)
def test_an_edit_that_is_invalid_or_forbidden_leaves_the_card_as_it_was(clerk, target, change, cause):
    task = clerk.use("set_limit", account="A-east", limit=5)
    refusal = edit(clerk, task["confirmations"][0], **{"account": "A-east", "limit": 6} | change)
    assert (refusal.status_code, cause in refusal.text) == (400, True)
    clerk.approve(clerk.task(task))
    assert target.writes == [{"account": "A-east", "limit": 5}]


def test_editing_takes_the_owner_and_the_approve_scope(clerk, api_of, live):
    [card] = clerk.use("set_limit", account="A-east", limit=5)["confirmations"]
    others = (api_of(clerk.user, can_approve=False), live.api("admin"))
    assert [edit(api, card, account="A-east", limit=6).status_code for api in others] == [403, 404]


def test_a_mail_is_edited_on_its_card_and_the_model_is_told(live, model, sign_in, unique):
    script = model.script(
        call("draft_mail", to=["west@larkspur.example"], subject=unique, body="Pay now."),
        lambda request: call("send_mail", draft=last_result(request)["reference"]),
        say("It is sent."),
    )
    page = sign_in(live, "director")
    send(page, script.marker)
    page.get_by_text("Edit", exact=True).click()
    page.get_by_label("Body").fill("Please pay by Friday.\n谢谢。")
    page.get_by_role("button", name="Check the changes").click()
    expect(page.locator(".card dd", has_text="Please pay by Friday.")).to_be_visible()
    page.get_by_role("button", name="Approve").click()
    expect(page.locator(".turn")).to_have_attribute("data-state", "done")
    expect(page.locator(".on-record")).not_to_contain_text("Not sent")
    west = live.api("west")
    [mail] = west.use("search_mail", query=unique)["calls"][0]["result"]["data"]["mails"]
    assert (
        west.use("read_mail", mail_id=mail["id"])["calls"][0]["result"]["data"]["text"]
        == "Please pay by Friday.\n谢谢。"
    )
    assert last_result(script.requests[-1])["edited_by_the_employee_to"]["body"].startswith("Please pay")


def test_the_reason_for_a_rejection_reaches_the_model(clerk, model):
    script = model.script(call("set_limit", account="A-east", limit=5), say("Understood."))
    task = clerk.ask(script.marker)
    decision = {"decision": "reject", "digest": task["confirmations"][0]["digest"], "reason": "Make it nine."}
    clerk.post(f"confirmations/{task['confirmations'][0]['id']}/decision/", json=decision).raise_for_status()
    clerk.settled(task)
    assert "Make it nine." in last_result(script.requests[1])["next_actions"][0]


def test_an_undo_waits_for_its_card_and_happens_once_however_often_it_is_asked_for(clerk, target, live):
    done = clerk.approve(clerk.use("set_limit", account="A-east", limit=5))
    assert undo(live.api("admin"), done).status_code == 404
    with ThreadPoolExecutor() as pool:
        replies = list(pool.map(lambda _: undo(clerk, done), range(6)))
    assert sorted(reply.status_code for reply in replies) == [202] + [409] * 5
    undoing = clerk.settled(next(reply.json() for reply in replies if reply.is_success))
    assert (len(target.writes), edit(clerk, undoing["confirmations"][0], account="A-east", limit=9).status_code) == (
        1,
        409,
    )
    undoing = clerk.approve(undoing)
    assert [write["limit"] for write in target.writes] == [5, 1]
    assert clerk.task(done)["calls"][0]["status"] == "undone"
    assert (undo(clerk, done).status_code, undo(clerk, undoing).status_code) == (409, 409)


def test_an_undo_warns_of_a_later_change_and_can_be_tried_again_after_a_rejection(clerk, target):
    done = clerk.approve(clerk.use("set_limit", account="A-east", limit=5))
    first = clerk.settled(undo(clerk, done).json())
    assert "changed again" not in str(first["confirmations"])
    clerk.decide(first["confirmations"][0], "reject")
    clerk.settled(first)
    target.accounts[0]["limit"] = 8
    assert "changed again" in str(clerk.settled(undo(clerk, done).json())["confirmations"])


def test_an_undo_needs_the_rights_of_today(clerk, target):
    done = clerk.approve(clerk.use("set_limit", account="A-east", limit=5))
    clerk.user.roles.clear()
    assert (clerk.settled(undo(clerk, done).json())["calls"][0]["status"], len(target.writes)) == ("failed", 1)


WEEK = {"first_day": monday_in(30), "last_day": monday_in(32)}


@pytest.mark.parametrize(
    ("user", "reading", "tool", "arguments"),
    [
        (
            "south",
            ("get_customer", {"customer_id": "CU-2003"}),
            "update_opportunity",
            {"opportunity_id": "OP-500106", "stage": "lost", "amount": 5},
        ),
        (
            "support",
            ("search_tickets", {"query": "TK-100014"}),
            "update_ticket",
            {"ticket_id": "TK-100014", "status": "done"},
        ),
        (
            "admin",
            ("list_events", WEEK),
            "create_event",
            {"title": "New", "start": f"{monday_in(30)} 15:00", "repeat": "daily"},
        ),
        (
            "admin",
            ("list_events", WEEK),
            "update_event",
            {
                "scope": "series",
                "start": f"{monday_in(30)} 16:30",
                "title": "X",
                "description": "Y",
                "clear": ["location"],
            },
        ),
        (
            "finance",
            ("list_events", WEEK),
            "update_event",
            {"scope": "occurrence", "start": f"{monday_in(30)} 09:00", "time_zone": "Europe/London"},
        ),
    ],
)
def test_a_built_in_undo_puts_back_what_was_there(live, user, reading, tool, arguments):
    api = live.api(user)

    def state():
        return api.use(reading[0], **reading[1])["calls"][0]["result"]["data"]

    before = state()
    chosen = {"event_id": before["events"][0]["id"]} if tool == "update_event" else {}
    done = api.approve(api.use(tool, **arguments, **chosen))
    assert (done["confirmations"][0]["preview"]["reversible"], state() == before) == (True, False)
    api.approve(api.settled(undo(api, done).json()))
    assert state() == before


def test_undo_is_a_button_on_the_receipt(live, sign_in, unique):
    page = sign_in(live, "west")
    send(page, f"/create_event title={unique} start={monday_in(40)} 10:00")
    page.get_by_role("button", name="Approve").click()
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".card.awaiting")).to_contain_text(f"Cancel “{unique}”")
    page.get_by_role("button", name="Approve").click()
    expect(page.locator(".card .badge")).to_have_text(["Undone", "Done"])
    expect(page.get_by_role("button", name="Undo")).to_have_count(0)
