"""No invented success, and no invented doubt: a write is reported as what came of it."""

import json
from dataclasses import replace

import pytest
from django.core.files.storage import default_storage
from django.db import OperationalError
from playwright.sync_api import expect

from agents.conversations import cards
from agents.conversations.tasks import start_task
from agents.runtime import loop
from agents.runtime.progress import Progress
from permissions.models import User
from tests.support import automation
from tests.support.fake_model import call, last_result, say
from tests.support.writing import WEST, drafted, mailing, mails_to_west
from tools.catalogue.labels import declare_labels
from tools.gateway import ledger, pipeline
from tools.imported import changes
from tools.imported.definitions import JSON, Definition, Parameter
from tools.imported.importing import import_tools
from tools.models import Connection
from tools.plugin import File
from tools.testing import Reply, json_server

NOBODY = "nobody@larkspur.example"
SIGN_OFF = "Purchases above 50,000 need sign-off from the director"


def test_a_mail_refused_for_one_recipient_is_partly_done_everywhere(live, model, page_of, unique):
    north, said = live.api("north"), "I sent it, but one address was refused."
    script = model.script(*mailing(unique, to=[WEST, NOBODY]), say(said))
    task = north.approve(north.ask(script.marker))
    receipt, told = task["receipt"], last_result(script.requests[-1])
    assert (task["calls"][1]["status"], receipt["done"], len(receipt["partly_done"])) == ("partly-done", [], 1)
    assert f"Not sent to {NOBODY}" in receipt["not_done"][0]
    assert (told["status"], NOBODY in json.dumps(told), len(told["not_done"])) == ("partly-done", False, 1)
    assert (task["answer"], mails_to_west(live, unique)) == (said, ["First words."])
    page = page_of("north", f"/c/{task['conversation']}/")
    expect(page.locator(".card .badge, .on-record .badge")).to_have_text(["Partly done"] * 2)
    expect(page.locator(".on-record")).to_contain_text(f"Not sent to {NOBODY}")


def test_a_partly_done_step_stops_its_playbook(live, unique):
    north = live.api("north")
    send = {"id": "send", "tool": "send_mail", "arguments": {"draft": drafted(north, unique, to=[WEST, NOBODY])}}
    playbook = automation.stored(User.objects.get(username="north"), send, answer="Everyone has it.")
    task = north.approve(automation.run(north, {"id": playbook.pk}))
    assert (task["reason"], f"Not sent to {NOBODY}" in task["notice"], task["answer"]) == ("step-failed", True, "")


@pytest.fixture
def buying(live, make_user, api_of, unique):
    """Gives an employee, and an imported write whose system gives the answer that a test chooses."""
    admin = User.objects.get(username="admin")
    answers = {}

    def set_up(reply, **restricted):
        answers["POST /purchases"] = reply
        item = Parameter(name="item", sent_as="item", place="field", shape={"type": "string"}, description="What.")
        where = {"method": "POST", "path": "/purchases", "media_type": JSON, "parameters": [item]}
        [row] = import_tools(connection, [Definition(key="POST /purchases", name="buy", **where)], acting_user=admin)
        assert not changes.change(row, enabled=True, **restricted, acting_user=admin)
        declare_labels()
        user = make_user(department="Sales East", rows=[(unique, "region")] if restricted else [])
        changes.grant([row], user.roles.all(), acting_user=admin)
        return user, api_of(user), row.name

    with json_server(answers) as server:
        connection = Connection.objects.create(system="http", name=unique, base_url=server.address)
        yield set_up
    connection.delete()
    declare_labels()


def test_an_answer_that_says_it_failed_is_not_done_and_can_be_read(buying, page_of):
    user, api, tool = buying(Reply({"success": False, "message": "The budget is closed."}, 201))
    task = api.approve(api.use(tool, item="Desk"))
    assert (task["calls"][0]["status"], task["receipt"]["done"], len(task["receipt"]["not_done"])) == ("failed", [], 1)
    assert "may already have been done" in api.use(tool, item="Desk")["confirmations"][0]["warnings"][0]
    expect(page_of(user, f"/c/{task['conversation']}/").get_by_text("The budget is closed.")).to_be_visible()


def test_a_write_s_answer_is_shown_without_forbidden_rows_and_fields_or_secrets(buying, page_of, unique):
    rows = [
        {"region": "east", "name": "Standing desk", "cost": "canary-1", "api_key": "canary-2"},
        {"region": "south", "name": "canary-3"},
    ]
    user, api, tool = buying({"lines": rows}, domain=unique, region_keys="region", sensitive_keys="cost")
    task = api.approve(api.use(tool, item="Desk"))
    page = page_of(user, f"/c/{task['conversation']}/")
    expect(page.get_by_text("Standing desk")).to_be_visible()
    assert "canary" not in page.content()


@pytest.mark.parametrize("status", [400, 409])
def test_the_person_reads_a_refusal_in_the_system_s_words_and_the_model_does_not(buying, model, page_of, status):
    user, api, tool = buying(Reply({"error": f"{SIGN_OFF}. password=canary-secret1"}, status))
    script = model.script(call(tool, item="Desk"), say("It was refused."))
    task = api.approve(api.ask(script.marker))
    assert task["calls"][0]["reason"].startswith(SIGN_OFF)
    assert "“the”" not in task["calls"][0]["result"]["error"]["message"]
    assert "Purchases above" not in script.sent
    assert "canary" not in json.dumps(task)
    expect(page_of(user, f"/c/{task['conversation']}/").get_by_text(SIGN_OFF)).to_be_visible()


@pytest.mark.parametrize("keys", ["region_keys", "sensitive_keys"])
def test_a_refusal_s_words_are_kept_from_someone_who_may_not_see_all_the_records(buying, unique, keys):
    _, api, tool = buying(Reply({"error": "It clashes with canary-1"}, 400), domain=unique, **{keys: "region"})
    task = api.approve(api.use(tool, item="Desk"))
    assert ("canary" in json.dumps(task), "withheld" in task["calls"][0]["reason"]) == (False, True)


@pytest.fixture
def approved(target, live, make_user):
    """A write that is approved, and that only this process carries out."""
    user = make_user(department="Sales East", labels=["accounts.use"], rows=[("accounts", "region")])

    def carry_out():
        task = start_task("/set_limit account=A-east limit=5", acting_user=user)
        loop.run_task(task.pk)
        [card] = Progress.of(task).cards
        cards.decide(card.pk, approve=True, digest=card.digest, acting_user=user)
        loop.run_task(task.pk)
        task.refresh_from_db()
        return task, Progress.of(task).calls[0]

    return carry_out


def test_a_write_whose_file_cannot_be_stored_is_still_done(db, approved, target, monkeypatch):
    def execute(validated, execute=pipeline.stages.execute):
        executed = execute(validated)
        return replace(executed, result=replace(executed.result, files=(File("receipt.txt", b"Paid"),)))

    def full_disk(*_, **__):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(pipeline.stages, "execute", execute)
    monkeypatch.setattr(default_storage, "save", full_disk)
    task, write = approved()
    assert (task.state, write.status, write.can_be_undone, len(target.writes)) == ("done", "succeeded", True, 1)
    assert (write.result["data"]["limit"], "could not be kept" in write.result["notice"]) == (5, True)


def test_a_write_is_recorded_as_done_once_the_database_answers_again(db, approved, target, monkeypatch):
    faults = [OperationalError("The connection was lost.")]

    def advance(write, status, advance=ledger.advance, **more):
        if status == "succeeded" and faults:
            raise faults.pop()
        return advance(write, status, **more)

    monkeypatch.setattr(ledger, "advance", advance)
    task, write = approved()
    assert (task.state, write.status, len(target.writes)) == ("done", "succeeded", 1)
