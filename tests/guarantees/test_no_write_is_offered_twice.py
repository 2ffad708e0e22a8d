"""No repeated write: a sent draft is refused, and any other card says that its write was, or may have been, done."""

from agents.after_restore import prevent_repeated_writes
from agents.conversations import cards
from agents.conversations.tasks import start_task
from agents.runtime import loop
from agents.runtime.progress import Progress
from audit.chain import record
from tests.support.fake_model import call, say
from tests.support.writing import WEST, drafted, edit, mailing, mails_to_west, retry

RAISE = {"account": "A-east", "limit": 50}


def warnings_on(task):
    return " ".join(task["confirmations"][-1]["warnings"])


def reworded(api, task, subject, body="Better words."):
    edit(api, task["confirmations"][-1], to=[WEST], subject=subject, body=body).raise_for_status()
    return api.settled(task)


def test_a_draft_that_was_edited_and_sent_is_refused_on_a_retry(live, unique):
    north = live.api("north")
    sent = north.approve(reworded(north, north.use("send_mail", draft=drafted(north, unique)), unique))
    again = retry(north, sent)
    assert (again["confirmations"], again["calls"][0]["result"]["error"]["code"]) == ([], "conflict")
    assert mails_to_west(live, unique) == ["Better words."]


def test_a_model_that_drafts_the_same_mail_on_a_retry_is_refused_and_is_warned_of_later(live, model, unique):
    north, script = live.api("north"), model.script(*[*mailing(unique), say("So.")] * 3)
    again = retry(north, north.approve(reworded(north, north.ask(script.marker), unique)))
    assert (again["confirmations"], again["calls"][1]["result"]["error"]["code"]) == ([], "conflict")
    asked_anew = north.ask(script.marker, conversation=again["conversation"])
    assert "You edited this, and it was done on" in warnings_on(asked_anew)
    assert mails_to_west(live, unique) == ["Better words."]


def test_of_two_open_cards_for_one_draft_only_one_sends_however_they_were_edited(live, unique):
    north = live.api("north")
    draft = drafted(north, unique)
    first, second = (north.use("send_mail", draft=draft) for _ in range(2))
    first, second = reworded(north, first, unique, "One."), reworded(north, second, unique, "Two.")
    assert [north.approve(one)["calls"][0]["status"] for one in (first, second)] == ["succeeded", "failed"]
    assert mails_to_west(live, unique) == ["One."]


def test_words_that_were_edited_away_do_not_come_back_after_a_rejection(live, unique):
    north = live.api("north")
    task = reworded(north, north.use("send_mail", draft=drafted(north, unique)), unique)
    north.decide(task["confirmations"][-1], "reject")
    assert retry(north, north.settled(task))["confirmations"][0]["preview"]["after"]["body"] == "Better words."


def test_a_card_says_when_the_same_write_was_done(propose, clerk, target):
    first = clerk.use("set_limit", **RAISE)
    assert warnings_on(first) == ""
    clerk.approve(first)
    assert "This was already done on" in warnings_on(propose(clerk, "set_limit", **RAISE))
    assert warnings_on(clerk.use("set_limit", **RAISE | {"limit": 51})) == ""


def test_a_card_says_when_the_same_write_may_have_been_done(clerk, target):
    target.status = 504
    clerk.approve(clerk.use("set_limit", **RAISE))
    assert "This may already have been done on" in warnings_on(clerk.use("set_limit", **RAISE))


def test_a_write_that_failed_or_was_undone_is_not_warned_of(clerk, target):
    target.status = 409
    clerk.approve(clerk.use("set_limit", **RAISE))
    target.status, target.accounts[0]["limit"] = 200, 1
    second = clerk.use("set_limit", **RAISE)
    assert warnings_on(second) == ""
    clerk.approve(clerk.settled(clerk.post(f"calls/{clerk.approve(second)['calls'][0]['id']}/undo/").json()))
    assert warnings_on(clerk.use("set_limit", **RAISE)) == ""


def test_a_retry_names_the_finished_ticket_even_if_the_model_words_it_differently(live, model, unique):
    turns = [
        one
        for text in ("It jams.", "Jammed.")
        for one in (call("create_ticket", title=unique, description=text), say("So."))
    ]
    intern = live.api("intern")
    done = intern.approve(intern.ask(model.script(*turns).marker))
    assert done["calls"][0]["result"]["write"]["object"] in warnings_on(retry(intern, done))


def test_a_card_that_was_open_while_the_same_write_was_done_asks_again(live, unique):
    intern = live.api("intern")
    first, second = (intern.use("create_ticket", title=unique, description="Once") for _ in range(2))
    intern.approve(first)
    second = intern.approve(second)
    assert (second["state"], len(intern.tickets(unique))) == ("awaiting-confirmation", 1)
    assert "This was already done on" in warnings_on(second)
    assert (intern.approve(second)["state"], len(intern.tickets(unique))) == ("done", 2)


def test_after_a_restore_the_cards_of_earlier_work_say_that_it_may_have_been_done(target, db, make_user):
    user = make_user(department="Sales East", labels=["accounts.use"], rows=[("accounts", "region")])

    def start(limit):
        return start_task(f"/set_limit account=A-east limit={limit}", acting_user=user)

    def card_of(task):
        loop.run_task(task.pk)
        return Progress.of(task).cards[-1]

    waiting, queued = start(5), start(6)
    card_of(waiting)
    prevent_repeated_writes()
    record("backup.restore", "home:backup", {}, actor=None)
    card = card_of(waiting)
    edited = cards.edit(card.pk, arguments=RAISE, digest=card.digest, acting_user=user)
    said = [" ".join(one.warnings) for one in (card, edited, card_of(queued), card_of(start(7)))]
    assert ["restored from a backup" in one for one in said] == [True, True, True, False]
