import threading
import uuid
from contextlib import ExitStack

import pytest
from django.test import Client
from rest_framework.exceptions import Throttled
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from agents.api import event_stream
from chat.sockets.base import FORBIDDEN, SOCKETS
from permissions.models import ApiToken
from permissions.sign_in.accounts import revoke_token
from permissions.sign_in.open_connections import Access
from tests.support.fake_model import say
from tests.support.signing_in import shown
from tests.support.stack import text_of
from tests.support.waiting import eventually

CALLS = {
    "list tasks": ("get", "tasks/"),
    "start": ("post", "tasks/"),
    "search": ("post", "search/"),
    "remove": ("delete", f"documents/{uuid.uuid4()}/"),
    "decide": ("post", f"confirmations/{uuid.uuid4()}/decision/"),
}


def bearing(client, *scopes):
    secret = shown(client.post("/security/", {"name": "Script", "scopes": scopes, "days": 7}, follow=True), "secret")
    assert secret not in client.get("/security/").text + str(list(ApiToken.objects.values()))
    return Client(headers={"Authorization": f"Bearer {secret}"})


@pytest.mark.parametrize(
    ("scopes", "allowed"),
    [
        (["read"], {"list tasks", "search"}),
        (["tasks"], {"list tasks", "start"}),
        (["knowledge"], {"search", "remove"}),
        (["approve"], {"decide"}),
        (["read", "tasks", "knowledge"], set(CALLS) - {"decide"}),
    ],
)
def test_a_token_does_only_what_its_scopes_cover(client, person, scopes, allowed):
    client.force_login(person)
    api = bearing(client, *scopes)
    replies = {name: api.generic(method.upper(), f"/api/v1/{path}") for name, (method, path) in CALLS.items()}
    assert {name for name, reply in replies.items() if reply.status_code != 403} == allowed


def test_a_token_makes_no_other_and_only_its_owner_revokes_it(client, person, make_user):
    client.force_login(person)
    api, other = bearing(client, "read", "tasks", "knowledge", "approve"), Client()
    assert api.post("/security/", {"name": "More", "scopes": "read", "days": 7}).url.startswith("/sign-in/")
    assert "365" in client.post("/security/", {"name": "Long", "scopes": "read", "days": 366}).text
    revoke = f"/security/tokens/{person.tokens.get().pk}/revoke/"
    other.force_login(make_user())
    assert (other.post(revoke).status_code, api.get("/api/v1/tasks/").status_code) == (404, 200)
    assert (client.post(revoke).status_code, api.get("/api/v1/tasks/").status_code) == (302, 401)


@pytest.fixture
def writing(make_user, api_of, model, client, settings):
    """Someone with a token and a session, whose answer has paused after "Before"."""
    api = api_of(user := make_user(department="IT"))
    client.force_login(user)
    api.user, api.go_on = user, threading.Event()
    api.cookie = {"Cookie": f"{settings.SESSION_COOKIE_NAME}={client.session.session_key}"}
    api.started = api.start(model.script(say("Before ", api.go_on, "canary after it.")).marker)
    yield api
    api.go_on.set()


def withdraw(how, api, client):
    if how == "revoke":
        revoke_token(api.user.tokens.get(), acting_user=api.user)
    elif how == "sign out":
        client.post("/sign-out/")
    else:
        api.user.is_active = False
        api.user.save()
    api.go_on.set()


def socket_of(live, api):
    address = f"ws://127.0.0.1:{live.port}/ws/c/{api.started['conversation']}/"
    return connect(address, origin=live.url, additional_headers=api.cookie, proxy=None)


@pytest.mark.parametrize("how", ["revoke", "sign out", "disable"])
def test_a_stream_ends_in_the_middle_of_live_text(writing, client, how):
    if how == "sign out":
        del writing.headers["Authorization"]
        writing.headers.update(writing.cookie)
    with writing.events(writing.started) as events:
        seen = []
        while "Before" not in text_of(seen):
            seen.append(next(events))
        withdraw(how, writing, client)
        assert text_of([*seen, *events]).strip() == "Before"


@pytest.mark.parametrize("how", ["sign out", "disable"])
def test_a_socket_ends_in_the_middle_of_live_text(live, writing, client, how):
    with socket_of(live, writing) as socket:
        socket.send("{}")
        while "Before" not in socket.recv(30):
            pass
        withdraw(how, writing, client)
        with pytest.raises(ConnectionClosed) as closed:
            while True:
                assert "canary" not in socket.recv(30)
    assert closed.value.rcvd.code == FORBIDDEN


def test_one_person_has_only_so_many_sockets_and_a_broken_one_frees_its_place(live, writing):
    def opens():
        try:
            return held.enter_context(socket_of(live, writing))
        except InvalidStatus:
            return None

    with ExitStack() as held:
        for _ in range(SOCKETS.per_person):
            (last := opens()).send("{}")
        assert not opens()
        last.send("not JSON")
        assert eventually(opens)


def test_a_stream_past_the_limit_is_told_to_come_back(monkeypatch):
    monkeypatch.setitem(event_stream.STREAMS.taken, 1, event_stream.STREAMS.per_person)
    with pytest.raises(Throttled, match="200 event streams"):
        event_stream.open_stream(None, 0, Access(1, None, None))
