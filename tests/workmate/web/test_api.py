import re
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import httpx2
import pytest
from django.core.management import call_command
from django.utils import timezone
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from permissions.models import User
from tests.support.fake_model import call, say
from tests.support.stack import text_of
from workmate.web import rest


def test_the_schema_is_valid_and_served(stack, tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", file=str(tmp_path / "schema.yaml"))
    paths = stack.api("intern").get("schema/").json()["paths"]
    assert {"/api/v1/tasks/{id}/events/", "/api/v1/confirmations/{id}/decision/", "/api/v1/search/"} <= paths.keys()


def test_a_message_cannot_be_added_to_someone_else_s_conversation(stack):
    theirs = stack.api("admin").use("get_leave_balance")["conversation"]
    assert stack.api("intern").post("tasks/", json={"message": "Hi", "conversation": theirs}).status_code == 404


def test_a_token_stops_working_when_it_expires_or_its_account_is_disabled(make_user, api_of):
    expired, disabled = make_user(), make_user()
    apis = [api_of(expired), api_of(disabled)]
    assert [api.get("tasks/").status_code for api in apis] == [200, 200]
    expired.tokens.update(expires_at=timezone.now() - timedelta(seconds=1))
    User.objects.filter(pk=disabled.pk).update(is_active=False)
    assert [api.get("tasks/").status_code for api in apis] == [401, 401]


def test_only_demo_users_get_the_approve_scope_unasked(live, make_user):
    user = make_user()
    live.run("token", user.username)
    live.run("token", user.username, "--approve")
    assert list(user.tokens.order_by("pk").values_list("can_approve", flat=True)) == [False, True]
    assert "no active user named 'nobody'" in live.run("token", "nobody").stderr


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b'{"message": "  "}', 400, "The message is empty"),
        (b'{"message": "%s"}' % (b"x" * 20_001), 400, "The limit is 20,000"),
        (b'{"message": "%s"}' % (b"x" * 2**20), 413, "larger than 1 MB"),
        (b'{"message": "a\\u0000"}', 400, "Null characters"),
        (b"{}", 400, "required"),
        (b"[]", 400, "Expected a dictionary"),
        (b"{", 400, "JSON parse error"),
        (b"[" * 100_000, 400, "nested too deeply"),
    ],
    ids=["empty", "long", "huge", "nul", "missing", "list", "broken", "deep"],
)
def test_a_bad_message_is_refused_with_its_cause(stack, body, status, cause):
    headers = {"Content-Type": "application/json", "Connection": "keep-alive"}
    reply = stack.api("intern").post("tasks/", content=body, headers=headers)
    assert (reply.status_code, cause in reply.text) == (status, True), reply.text


def test_too_many_requests_get_429_and_when_to_come_back(stack, db, client, make_user, monkeypatch):
    monkeypatch.setattr(rest, "REQUESTS_PER_MINUTE", 2)
    client.force_login(make_user())
    refused = next(reply for reply in (client.get("/api/v1/tools/") for _ in range(5)) if reply.status_code != 200)
    assert refused.status_code == 429
    assert 0 < int(refused["Retry-After"]) <= 60


def test_a_stream_resumes_from_any_event_without_a_gap_or_a_repeat(stack, model):
    go_on = threading.Event()
    script = model.script(call("search_tickets", "先查一下。"), say("One two three", go_on, " four five."))
    intern = stack.api("intern")
    task = intern.start(script.marker)
    with intern.events(task) as events:
        seen = []
        while not text_of(seen).endswith("three"):
            seen.append(next(events))
        go_on.set()
        seen += events
    whole = "先查一下。\n\nOne two three four five."
    assert (text_of(seen), seen[-1].json()["state"]) == (whole, "done")
    for count in range(1, len(seen) + 1):
        with intern.events(task, seen[count - 1].id) as rest_of_it:
            assert text_of([*seen[:count], *rest_of_it]) == whole


def test_fifty_tasks_at_once_each_get_their_own_whole_answer(stack, model):
    intern, all_begun = stack.api("intern"), threading.Barrier(50, timeout=60)

    def ask(number):
        answer = " ".join(f"{number}.{word}" for word in range(100))
        task = intern.start(model.script(lambda _: (all_begun.wait(), say(answer))[1]).marker)
        with intern.events(task) as events:
            return text_of(events) == answer

    with ThreadPoolExecutor(50) as threads:
        assert all(threads.map(ask, range(50)))


def test_a_new_message_runs_while_a_card_waits_in_its_conversation(stack, model):
    intern = stack.api("intern")
    waiting = intern.use("create_ticket", title="T", description="D")
    script = model.script(say("Meanwhile."))
    assert intern.ask(script.marker, conversation=waiting["conversation"])["answer"] == "Meanwhile."
    assert re.search("On record: create_ticket .* awaiting", script.sent)
    assert intern.approve(waiting)["state"] == "done"


def test_a_session_needs_its_csrf_token_and_a_socket_its_own_origin_and_owner(live, client, settings):
    theirs = live.api("east").use("search_tickets")["conversation"]
    mine = live.api("intern").use("search_tickets")["conversation"]
    client.force_login(User.objects.get(username="intern"))
    cookie = {"Cookie": f"{settings.SESSION_COOKIE_NAME}={client.session.session_key}"}
    assert httpx2.post(f"{live.url}/api/v1/tasks/", json={"message": "Hi"}, headers=cookie).status_code == 403

    def opens(conversation, origin, headers):
        try:
            with connect(f"ws://127.0.0.1:{live.port}/ws/c/{conversation}/", origin=origin, additional_headers=headers):
                return True
        except InvalidStatus:
            return False

    assert opens(mine, live.url, cookie)
    assert not opens(theirs, live.url, cookie)
    assert not opens(mine, "http://127.0.0.1:1", cookie)
    assert not opens(mine, live.url, {})
    assert client.get(f"/c/{theirs}/").status_code == 404
