import io
import json
import threading
import uuid

import pytest
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command

from agents.conversations.deletion import remove_conversations
from agents.models import Conversation, Task
from audit.chain import record
from audit.models import Event
from audit.verifying import verify
from insights.retention.erasure import CannotErase, erase_person
from knowledge.models import Collection
from permissions.models import Department, Label, User
from tests.support.canaries import places_holding
from tests.support.fake_model import call, say
from tests.support.waiting import eventually
from tools.connections.links import connect_account
from tools.models import Connection, Notice


@pytest.fixture
def erase(monkeypatch):
    def through_the_command(username, typed):
        monkeypatch.setattr("sys.stdin", io.StringIO(f"{typed}\n"))
        call_command("erase", username, stdout=(out := io.StringIO()))
        return out.getvalue()

    return through_the_command


def test_nothing_that_a_person_put_in_is_left_anywhere(live, model, target, make_user, api_of, client, erase):
    canary, kept = (f"canary{uuid.uuid4().int % 10**6}{letter}" for letter in "xy")
    labels = Label.objects.values_list("name", flat=True)
    person = make_user(labels=labels, rows=[("accounts", "all")], name=f"Kim {canary}", email=f"{canary}@firm.example")
    colleague = make_user(labels=labels)
    api, other = api_of(person), api_of(colleague)
    client.force_login(person)
    session = client.session.session_key

    target.accounts += [{"id": f"{canary}-{number}", "region": "east"} for number in range(400)]
    script = model.script(call("list_accounts"), call("make_report", title=canary, text=canary), say(canary, " it is."))
    thread = api.ask(f"{script.marker} {canary}")["conversation"]
    Conversation.objects.filter(pk=thread).update(summary=canary)
    api.approve(api.use("set_limit", account=f"{canary}-1", limit=5))
    api.approve(api.use("remember_preference", preference=canary))
    api.approve(api.use("notify_colleague", colleague=colleague.username, text=canary))
    other.approve(other.use("remember_preference", preference=kept))
    Notice.objects.create(pk=uuid.uuid4(), sender=colleague, recipient=person, text=canary)
    waiting = api.use("set_limit", account=f"{canary}-2", limit=6)
    api.post("files/", files={"file": (f"{canary}.txt", canary)}).raise_for_status()
    api.indexed(api.upload(api.collection(canary), f"{canary}.md", f"# {canary}\n\nAll about {canary}."))
    connect_account(Connection.objects.get(system="target"), username=canary, secret="s", acting_user=person)
    record("admin.change", f"user:{person.pk}", {"after": {"name": canary}}, actor=colleague)
    record("token.issue", "apitoken:0", {"user": person.username, "note": canary}, actor=None)
    client.get("/audit/", {"actor": canary})

    assert places_holding(canary) >= {
        *(f"agents_{name}" for name in ("conversation", "task", "step", "taskevent", "exchange", "preference")),
        *(f"tools_{name}" for name in ("call", "confirmation", "fullresult", "storedfile", "notice", "account")),
        *(f"knowledge_{name}" for name in ("collection", "document", "chunk", "postingblock")),
        *("permissions_user", "audit_payload", "files/work", "files/documents"),
    }
    kept_in = places_holding(kept)
    assert "1  Private collections" in erase(person.username, person.username)

    assert places_holding(canary) == set()
    assert places_holding(kept) == kept_in
    assert api.get("tasks/").status_code == 401
    assert not person.tokens.exists()
    assert not Session.objects.filter(pk=session).exists()
    assert not User.objects.get(pk=person.pk).is_active
    assert Event.objects.filter(target=f"call:{waiting['calls'][0]['id']}").first().action == "call.expired"
    erasure = Event.objects.get(action="user.erase", target=f"user:{person.pk}")
    assert json.loads(erasure.payload.json)["removed"]["Conversations"] == 5
    assert verify().erased_payloads > 20


def test_details_go_even_after_retention_has_removed_their_calls(clerk, unique):
    task = clerk.use("set_limit", account=unique, limit=5)
    record("call.expired", f"call:{task['calls'][0]['id']}", {"arguments": unique}, actor=None)
    remove_conversations(clerk.user.conversations.all())
    assert places_holding(unique) == {"audit_payload"}
    erase_person(clerk.user, acting_user=None)
    assert places_holding(unique) == set()


def test_erasure_is_refused_while_a_write_is_in_flight(clerk, target):
    answered = threading.Event()
    target.after_write = lambda: answered.wait(60)
    task = clerk.use("set_limit", account="A-east", limit=5)
    clerk.decide(task["confirmations"][0])
    eventually(lambda: target.writes)
    try:
        with pytest.raises(CannotErase, match="in flight"):
            erase_person(clerk.user, acting_user=None)
    finally:
        answered.set()
    assert clerk.settled(task)["calls"][0]["status"] == "succeeded"
    erase_person(clerk.user, acting_user=None)
    assert not Task.objects.filter(user=clerk.user).exists()


def test_what_belongs_to_others_stays(db, make_user):
    person, colleague = make_user(), make_user()
    Collection.objects.create(name="For one", owner=person).users.add(colleague)
    Collection.objects.create(name="For a role", owner=person).roles.set(colleague.roles.all())
    Collection.objects.create(name="For all", owner=person, everyone=True)
    Collection.objects.create(name="Private", owner=person).users.add(person)
    theirs = record("call.awaiting", f"call:{uuid.uuid4()}", {"arguments": {"user": person.username}}, actor=colleague)
    record("call.approved", theirs.target, {}, actor=person)
    person.administers = Department.objects.first()
    person.save()
    person.grantable_roles.set(colleague.roles.all())
    erase_person(person, acting_user=None)
    assert not (User.objects.get(pk=person.pk).administers or person.grantable_roles.exists())
    assert {one.name for one in person.own_collections.all()} == {"For one", "For a role", "For all"}
    assert [hasattr(one, "payload") for one in Event.objects.filter(target=theirs.target)] == [False, True]


def test_the_command_erases_nothing_unconfirmed_and_never_the_last_administrator(db, make_user, erase):
    person = make_user()
    User.objects.exclude(username="admin").update(is_superuser=False)
    for username, typed, refusal in (
        (person.username, "yes", "Nothing was erased"),
        ("nobody", "nobody", "no user"),
        ("admin", "admin", "only administrator"),
    ):
        with pytest.raises(CommandError, match=refusal):
            erase(username, typed)
    assert User.objects.filter(username__in=[person.username, "admin"], is_active=True).count() == 2


def test_an_administrator_erases_after_a_page_that_says_what_will_go(db, admin_client, admin_user, client, make_user):
    person = make_user(name="Kim Lee")
    Conversation.objects.create(user=person, title="Mine")
    chosen = admin_client.post("/admin/permissions/user/", {"action": "erase", "_selected_action": [person.pk]})
    assert "<td>Conversations</td><td>1</td>" in admin_client.get(chosen.url).text
    client.force_login(make_user(is_staff=True))
    assert client.post(chosen.url, {"username": person.username}).status_code == 404
    assert "Nothing was erased" in admin_client.post(chosen.url, {"username": "kim"}).text
    own_page = f"/admin/permissions/user/{admin_user.pk}/erase/"
    assert "Another administrator" in admin_client.post(own_page, {"username": "admin"}).text
    assert person.conversations.exists()

    assert admin_client.post(chosen.url, {"username": person.username}).status_code == 302
    assert (person.conversations.count(), User.objects.get(pk=person.pk).name) == (0, "")
    assert (Event.objects.first().actor, Event.objects.first().action) == ("admin", "user.erase")
