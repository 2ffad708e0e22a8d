import pytest

from tests.support.examples import monday_in
from tests.support.office import address, calendar_of, data, running_office
from tools.builtin.calendar.actions import create_event, update_event
from tools.builtin.calendar.caldav.server import Server

office = pytest.fixture(running_office, scope="module")


@pytest.fixture
def scheduling(monkeypatch):
    """Radicale sends no invitations, so this notes on each attendee what a server that does would."""

    def noted(text):
        text = text.replace(b"\r\n ", b"")
        for name, status in (("nobody", b"3.7"), ("south", b"1.2")):
            attendee = f":mailto:{address(name)}".encode()
            if b"SCHEDULE-STATUS=" + status not in text:
                text = text.replace(attendee, b";SCHEDULE-STATUS=" + status + attendee)
        return text

    monkeypatch.setattr(Server, "sends_invitations", True)
    monkeypatch.setattr(Server, "add", lambda server, stored, text, add=Server.add: add(server, stored, noted(text)))


def test_an_event_whose_invitation_was_not_delivered_is_partly_done(office, scheduling):
    me, start = calendar_of(office, "east"), f"{monday_in(30)} 10:00"
    assert me.run(create_event, title="All", start=start, attendees=[address("south")])["status"] == "ok"
    made = me.run(create_event, title="Some", start=start, attendees=[address("south"), address("nobody")])
    changed = me.run(update_event, event_id=data(made)["id"], location="Room 2")
    missed = [f"The calendar server could not notify {address('nobody')}."]
    assert [(one["status"], one.get("not_done")) for one in (made, changed)] == [("partly-done", missed)] * 2
