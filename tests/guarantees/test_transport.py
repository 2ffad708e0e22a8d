import json
import threading
import time
import uuid
from contextlib import closing, suppress

import pytest
from django.db import connection, transaction
from django.db.backends.postgresql.base import DatabaseWrapper
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from agents.conversations.tasks import start_task
from agents.models import Task
from agents.streaming.events import emit
from permissions.models import User
from tests.support.fake_model import say
from tests.support.stack import text_of


def next_turn(socket):
    """An empty frame may come at any time, as when a web process first subscribes."""
    while not (frame := json.loads(socket.recv(10))):
        pass
    return frame


@pytest.fixture
def socket_of(live, client, settings):
    def open_socket(username, path):
        client.force_login(User.objects.get(username=username))
        cookie = {"Cookie": f"{settings.SESSION_COOKIE_NAME}={client.session.session_key}"}
        return connect(f"ws{live.url[4:]}/ws/{path}/", origin=live.url, additional_headers=cookie, proxy=None)

    return open_socket


@pytest.mark.parametrize("change", [{"is_active": False}, {"password": "another"}, None])
def test_a_socket_sends_no_turn_after_a_loss_of_access_whose_wake_up_has_not_come(socket_of, client, make_user, change):
    user, key = make_user(), uuid.uuid4()
    with socket_of(user.username, f"new/{key}") as socket:
        socket.send("{}")
        socket.recv(10)
        User.objects.filter(pk=user.pk).update(**change) if change else client.session.delete()
        start_task("Later", key=key, origin="webhook", acting_user=user)
        with pytest.raises(ConnectionClosed, match="4403"):
            next_turn(socket)


def test_a_socket_for_a_new_conversation_hears_only_its_own_persons_and_not_a_deleted_one(live, socket_of):
    key = str(uuid.uuid4())
    with socket_of("intern", f"new/{key}") as socket:
        socket.send("{}")
        assert socket.recv(10) == "{}"
        live.api("east").ask("Theirs", key=key)
        task = live.api("intern").ask("Mine", key=key)
        assert next_turn(socket)["task"] == task["id"]
        live.api("intern").delete(f"conversations/{task['conversation']}/").raise_for_status()
        with pytest.raises(ConnectionClosed, match="4403"):
            while True:
                assert "Theirs" not in socket.recv(10)
    with pytest.raises(InvalidStatus), socket_of("intern", f"new/{key}"):
        pass


def test_a_socket_that_was_idle_for_twelve_seconds_still_receives(live, socket_of, model):
    conversation = live.api("intern").use("search_tickets")["conversation"]
    with socket_of("intern", f"c/{conversation}") as socket:
        socket.send("{}")
        socket.recv(10)
        with suppress(TimeoutError):
            socket.recv(0.5)  # A web process's first socket is woken once more.
        with pytest.raises(TimeoutError):
            socket.recv(12)
        task = live.api("intern").start(model.script(say("Still here.")).marker, conversation=conversation)
        assert next_turn(socket)["task"] == task["id"]


def test_five_hundred_deltas_reach_a_slow_reader_whole(live, model):
    go_on, words = threading.Event(), " ".join(f"w{number}" for number in range(500))
    intern = live.api("intern")
    task = intern.start(model.script(say(go_on, words)).marker)
    with intern.events(task) as events:
        seen = [next(events)]
        go_on.set()
        intern.settled(task)  # All of it is written while the reader reads nothing.
        seen += (time.sleep(0.002) or event for event in events)
    assert text_of(seen) == words


def test_a_stream_fills_the_gap_of_an_event_that_redis_did_not_carry(live, model):
    go_on = threading.Event()
    intern = live.api("intern")
    task = intern.start(model.script(say("One", go_on, " two.")).marker)
    with intern.events(task) as events:
        seen = []
        while not text_of(seen):
            seen.append(next(events))
        with transaction.atomic():
            row = Task.objects.select_for_update().get(pk=task["id"])
            emit(row, "step", {"number": 0, "tools": ["unannounced"]})
            connection.run_on_commit.clear()
        go_on.set()
        seen += events
    assert (text_of(seen), "unannounced" in str(seen)) == ("One two.", True)


def test_a_pooled_connection_whose_server_has_gone_is_not_handed_out(live):
    pooled = DatabaseWrapper(connection.settings_dict | {"OPTIONS": {"pool": {"min_size": 1}}})
    pooled._connection_pools = {}  # They are shared by alias.

    def its_server():
        with closing(pooled), pooled.cursor() as cursor:
            cursor.execute("SELECT pg_backend_pid()")
            return cursor.fetchone()[0]

    first = its_server()
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_terminate_backend(%s, 5000)", [first])
    assert its_server() != first
    pooled.close_pool()
