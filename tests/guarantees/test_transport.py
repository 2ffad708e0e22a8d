import json
import threading
import time

import pytest
from websockets.sync.client import connect

from permissions.models import User
from tests.support.fake_model import say
from tests.support.stack import text_of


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
