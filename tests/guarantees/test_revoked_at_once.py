"""The agent has no rights of its own: what was read with a right is taken back when the right goes."""

import json

import pytest
from django.db import connection

from agents.models import Task
from knowledge.models import Collection
from permissions.models import Department, User
from tests.support.fake_model import Turn, call, last_result, say
from tests.support.waiting import eventually
from tools.models import Connection

REVOCATIONS = {
    "label": lambda user: user.roles.get().labels.clear(),
    "rows": lambda user: User.objects.filter(pk=user.pk).update(department=Department.objects.get(name="Sales South")),
    "field": lambda user: user.roles.get().field_policies.all().delete(),
    "connection": lambda user: Connection.objects.filter(system="target").update(is_restricted=True),
}


@pytest.fixture
def reader(make_user, api_of, target):
    rights = {"rows": [("accounts", "region")], "fields": [("accounts", "iban", "show")]}
    user = make_user(department="Sales East", labels=["accounts.use"], **rights)
    api = api_of(user)
    api.user = user
    return api


def repeats_it(request):
    ticket = {"title": "T", "description": last_result(request)["data"]["accounts"][0]["iban"]}
    echoes = [("run_python", {"code": repr(ticket["description"])}), ("search_tickets", {ticket["description"]: 1})]
    return Turn(say=ticket["description"], calls=[("create_ticket", ticket), *echoes])


@pytest.mark.parametrize("revoke", REVOCATIONS.values(), ids=REVOCATIONS)
def test_an_old_result_and_all_said_about_it_reach_neither_the_model_nor_a_download(reader, model, revoke):
    first = reader.ask(model.script(call("list_accounts"), say("It is canary-iban-1234.")).marker)
    later = {"conversation": first["conversation"]}
    reader.ask(model.script(say("Once more: canary-iban-1234.")).marker, **later)
    result = first["calls"][0]["result"]["reference"]
    export = reader.use("make_spreadsheet", title="T", results=[result])["calls"][0]["result"]["files"][0]["reference"]
    script = model.script(call("list_accounts"), repeats_it, say("Done."))
    waiting = reader.ask(script.marker, **later)
    downloads = (
        f"results/{result}/json/",
        f"files/{export}/",
        f"results/{waiting['calls'][2]['result']['reference']}/json/",
    )
    assert [reader.get(path).status_code for path in downloads] == [200] * 3

    revoke(reader.user)
    reader.decide(waiting["confirmations"][0], "reject")
    reader.settled(waiting)
    assert ["canary" in json.dumps(request) for request in script.requests] == [True, True, False]
    assert [reader.get(path).status_code for path in downloads] == [404] * 3
    assert reader.use("read_result", result=result)["calls"][0]["status"] == "failed"


def test_losing_an_unrelated_right_takes_nothing_back(reader, model):
    first = reader.ask(model.script(call("search_tickets"), say("No tickets, canary.")).marker)
    reader.user.roles.clear()
    script = model.script(say("Fine."))
    reader.ask(script.marker, conversation=first["conversation"])
    assert "canary" in script.sent


@pytest.mark.parametrize("how", ["unshared", "unpublished", "deleted"])
def test_a_passage_is_taken_back_with_its_document(live, model, make_user, api_of, unique, how):
    admin, user = live.api("admin"), make_user(labels=["knowledge.search"])
    collection = Collection.objects.get(pk=admin.collection())
    collection.users.add(user)
    document = admin.indexed(admin.upload(str(collection.pk), "a.txt", f"The {unique} code is canary-77.".encode()))
    api, script = (
        api_of(user),
        model.script(call("search_knowledge", query=unique), say("It is canary-77 [1]."), say("Fine.")),
    )
    later = {"conversation": api.ask(script.marker)["conversation"]}
    api.ask(script.marker, **later)
    {
        "unshared": collection.users.clear,
        "unpublished": lambda: admin.patch(f"documents/{document['id']}/", json={"published": False}),
        "deleted": lambda: admin.delete(f"documents/{document['id']}/"),
    }[how]()
    api.ask(script.marker, **later)
    assert ["canary-77" in json.dumps(request) for request in script.requests] == [False, True, True, False]


def test_a_task_stops_before_its_next_step_once_the_account_is_disabled(reader, model, live):
    def disable(_):
        User.objects.filter(pk=reader.user.pk).update(is_active=False)
        connection.close()
        return call("list_accounts")

    script = model.script(disable, say("Never."))
    task = Task.objects.filter(pk=reader.start(script.marker)["id"])
    eventually(lambda: task.filter(state="failed", reason="cancelled").exists())
    assert len(script.requests) == 1
