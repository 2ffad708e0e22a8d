"""Every URL, asked for with no rights, with some, and with all that it takes. A new one fails until it is listed."""

import re
import subprocess
import sys
import uuid
from datetime import timedelta
from pathlib import Path

import pytest
from django.contrib import admin
from django.test import Client
from django.urls import get_resolver
from django.utils import timezone

from permissions.models import ApiToken, Department, Label, User
from permissions.sign_in.accounts import issue_token
from tests.support import automation
from tools.models import Connection, Notice, StandingApproval

PUBLIC = {"healthz", "readyz", "sign-in/", "sign-in/code/", "sign-in/returned/", "sign-in/with/<int:pk>/", "sign-out/"}
PUBLIC |= {"admin/login/", "admin/logout/", "admin/password_change/", "api/v1/schema/"}
PUBLIC |= {"api/v1/webhooks/<uuid:pk>/", "welcome/<uidb64>/<token>/"}  # Each takes a signature instead.
LISTS = ("collections", "documents", "conversations", "tasks", "confirmations", "preferences", "notices", "tools")
LISTS += ("playbooks", "schedules", "standing-approvals", "requests")
SIGNED_IN = {"", "preferences/", "accounts/", "accounts/returned/", "api/v1/search/", "api/v1/files/"}
SIGNED_IN |= {"security/", "security/password/", "security/second-factor/", *(f"api/v1/{name}/" for name in LISTS)}
SIGNED_IN |= {"conversations/", "commands/", "inbox/", "knowledge/", "settings/", "playbooks/", "playbooks/new/"}
SIGNED_IN |= {"schedules/", "requests/"}
PUBLIC |= {"metrics"}  # It takes a token of its own.
LABELLED = {"audit/"}
METHODS = ("GET", "POST", "PATCH", "DELETE")


def routes(patterns=None, prefix=""):
    for one in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(one.pattern).removeprefix("^")
        yield from routes(one.url_patterns, route) if hasattr(one, "url_patterns") else [route]


def filled(route, value):
    route = route.replace("(?P<kind>csv|json)", "csv").replace("<int:number>", "1").replace(r"\Z", "").replace("$", "")
    return "/" + re.sub(r"\(\?P<\w+>[^)]*\)|<[\w:]+>", str(value), route)


def signed_in(user):
    (client := Client()).force_login(user)
    return client


def is_turned_away(answer):
    return answer.status_code in (401, 403, 405) or answer.get("Location", "").startswith(
        ("/sign-in/", "/admin/login/")
    )


@pytest.fixture(scope="module")
def of_admin(stack):
    owner = stack.api("admin")
    task, collection = owner.use("create_ticket", title="Mine", description="Mine"), owner.collection()
    return {
        "tasks": task["id"],
        "c": task["conversation"],
        "conversations": task["conversation"],
        "confirmations": task["confirmations"][0]["id"],
        "calls": task["calls"][0]["id"],
        "collections": collection,
        "knowledge": collection,
        "sources": owner.use("get_leave_balance")["id"],
        "documents": owner.indexed(owner.upload(collection, "mine.txt", b"Mine."))["id"],
        "files": owner.post("files/", files={"file": ("a.txt", b"Mine.")}).json()["reference"],
        "results": owner.use("get_leave_balance")["calls"][0]["result"]["reference"],
    }, {"decision": "reject", "digest": task["confirmations"][0]["digest"], "text": "x", "arguments": {}}


@pytest.fixture
def owned(db, of_admin):
    """By the first part of a path: one of the administrator's own things."""
    owner = User.objects.get(username="admin")
    issue_token(owner, can_approve=False, acting_user=None)
    oauth = {"sign_in": "oauth", "authorize_url": "https://id.example/", "per_person": True, "is_restricted": True}
    connection = Connection.objects.create(system="mail", name="Private", base_url="imaps://a.example", **oauth)
    connection.roles.set(owner.roles.filter(name="Web researcher"))
    playbook = automation.stored(owner, {"id": "found", "tool": "search_tickets"})
    request = owner.requests.create(call=uuid.uuid4(), tool="start_stock_order", title="Mine", details={})
    limits = {"fixed": {}, "times_a_day": 1, "ends_at": timezone.now() + timedelta(1)}
    return of_admin[0] | {
        "playbooks": playbook.pk,
        "schedules": automation.schedule_of(owner, playbook.pk).pk,
        "standing-approvals": StandingApproval.objects.create(user=owner, **limits).pk,
        "requests": request.pk,
        "request-steps": request.steps.create(name="Mine", manager=owner).pk,
        "preferences": owner.preferences.create(text="Mine.").pk,
        "notices": Notice.objects.create(pk=uuid.uuid4(), sender=owner, recipient=owner, text="Mine.").pk,
        "security": ApiToken.objects.filter(user=owner).latest("pk").pk,
        "accounts": connection.pk,
    }


def missing(value):
    return 10**9 if isinstance(value, int) else f"{value[:2]}{'0' * 10}" if str(value)[1] == "-" else uuid.uuid4()


@pytest.mark.parametrize("route", [one for one in routes() if one not in PUBLIC and not one.startswith("admin/")])
def test_a_page_or_endpoint(owned, of_admin, make_user, route):
    owner, colleague = (signed_in(User.objects.get(username=name)) for name in ("admin", "director"))
    value = owned.get("sources" if "/sources/" in route else route.removeprefix("api/v1/").partition("/")[0], "")

    def answers(client, value=value):
        asked = {"data": of_admin[1], "content_type": "application/json"}
        return [getattr(client, one.lower())(filled(route, value), **asked if one != "GET" else {}) for one in METHODS]

    assert all(map(is_turned_away, answers(Client())))
    if route in SIGNED_IN:
        assert not all(map(is_turned_away, theirs := answers(signed_in(make_user()))))
        assert max(one.status_code for one in theirs) < 500
        assert not [one for one in owned.values() if len(str(one)) > 9 and str(one) in colleague.get(f"/{route}").text]
    elif route in LABELLED:
        assert [client.get(f"/{route}").status_code for client in (colleague, owner)] in ([403, 403], [404, 404])
        assert signed_in(make_user(labels=Label.objects.values("name"))).get(f"/{route}").status_code == 200
    else:
        assert "<" in route, "List this URL above."
        forbidden, absent = answers(colleague), answers(colleague, missing(value))
        assert {one.status_code for one in forbidden} <= {404, 405}
        assert [one.status_code for one in forbidden] == [one.status_code for one in absent]
        statuses = {one.status_code for one in answers(owner)}
        assert (bool(statuses & {200, 202, 204, 302, 400, 409}), max(statuses) < 500) == (True, True)


def test_every_admin_page(db, make_user, of_admin):
    head = make_user(department="Support", administers=Department.objects.get(name="Support"), is_staff=True)
    people = (User.objects.get(username="director"), head, User.objects.get(username="admin"))
    employee, department_admin, administrator = map(signed_in, people)
    models = {f"admin/{one._meta.app_label}/{one._meta.model_name}/": one for one in admin.site._registry}
    stranger, open_to_head = Client(), set()
    for route in (one for one in routes() if one.startswith("admin/") and one not in PUBLIC):
        model = next((model for prefix, model in models.items() if route.startswith(prefix)), None)
        row = model and model._meta.managed and model._default_manager.order_by("pk").first()
        path = filled(route, row.pk if row else 1)
        assert all(map(is_turned_away, (stranger.get(path), employee.get(path), employee.post(path)))), path
        assert administrator.get(path).status_code < 500, path
        if department_admin.get(path).status_code == 200:
            open_to_head.add(path)
    lists = {f"/admin/permissions/{name}/{page}" for name in ("user", "department") for page in ("", "add/")}
    lists |= {
        f"/admin/console/{page}/"
        for page in ("dashboard", "dashboard/tasks", "report", "review", "gaps", "cost", "switches")
    }
    lists |= {"/admin/permissions/pilot/"}
    assert open_to_head == {"/admin/", "/admin/jsi18n/", "/admin/search/", "/admin/password_change/done/", *lists}


@pytest.mark.slow
def test_schemathesis_finds_no_server_error(live, make_user, api_of, model, tmp_path):
    """With real ids too, so that requests get past the look-up and into each endpoint."""
    api = api_of(make_user(department="Support", labels=["collections.create"]))
    task, collection = api.use("create_ticket", title="T", description="D"), api.collection()
    ids = {"tasks": task["id"], "confirmations": task["confirmations"][0]["id"], "calls": task["calls"][0]["id"]}
    ids["documents"] = api.upload(collection, "a.txt", b"Words.")["id"]
    ids["playbooks"] = automation.save(api, {"id": "found", "tool": "search_tickets"}, inputs=[{"name": "a"}])["id"]
    known = [
        f'[[operations]]\ninclude-path-regex = "/{name}/."\nparameters = {{id = "{one}"}}' for name, one in ids.items()
    ]
    (tmp_path / "schemathesis.toml").write_text("\n".join(known))
    command = [Path(sys.executable).with_name("st"), "run", f"{live.url}/api/v1/schema/", "--checks=not_a_server_error"]
    command += ["--phases=coverage,fuzzing", "--max-examples=10", "--seed=1", "--suppress-health-check=all"]
    command += ["--header", f"Authorization: {api.headers['Authorization']}", "--exclude-path-regex=/events/"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout[-6000:]
    assert int(re.search(r"(\d+) generated", done.stdout)[1]) > 300
