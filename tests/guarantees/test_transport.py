import json
import threading
import time
from contextlib import closing

import pytest
from django.db import connection, transaction
from websockets.sync.client import connect

from agents import states
from agents.models import Task
from permissions.models import User
from tests.support.fake_model import say
from tests.support.stack import text_of
from workmate.database.base import DatabaseWrapper


def test_a_socket_that_was_idle_for_twelve_seconds_still_receives(live, client, settings, model):
    client.force_login(User.objects.get(username="intern"))
    cookie = f"{settings.SESSION_COOKIE_NAME}={client.cookies[settings.SESSION_COOKIE_NAME].value}"
    conversation = live.api("intern").use("search_tickets")["conversation"]
    address = f"{live.url.replace('http', 'ws')}/ws/c/{conversation}/"
    with connect(address, origin=live.url, additional_headers={"Cookie": cookie}, proxy=None) as socket:
        socket.send("{}")
        socket.recv(10)
        with pytest.raises(TimeoutError):
            socket.recv(12)
        task = live.api("intern").start(model.script(say("Still here.")).marker, conversation=conversation)
        assert json.loads(socket.recv(10))["task"] == task["id"]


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
            states.emit(row, "step", {"number": 0, "tools": ["unannounced"]})
            connection.run_on_commit.clear()
        go_on.set()
        seen += events
    assert (text_of(seen), "unannounced" in str(seen)) == ("One two.", True)


def test_a_pooled_connection_whose_server_has_gone_is_not_handed_out(live):
    pooled = DatabaseWrapper(
        connection.settings_dict | {"OPTIONS": {"pool": {"min_size": 1}}, "CONN_HEALTH_CHECKS": False}
    )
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
