import json
from contextlib import contextmanager

import pytest
from icalendar import Calendar

from tests.support.office import CalendarApp, address, calendar_of, data, refusal, running_office
from tests.support.servers import JsonHandler, serving
from tools.builtin.calendar.actions import create_event, find_free_time, list_events
from tools.builtin.calendar.system import probe

office = pytest.fixture(running_office, scope="module")

MONDAY = {"first_day": "2090-03-13", "last_day": "2090-03-13"}


def hours(start, end, *more):
    return [f"DTSTART:20900313T{start - 8:02}0000Z", f"DTEND:20900313T{end - 8:02}0000Z", "SUMMARY:canary", *more]


def gaps(found):
    return [f"{one['start'][11:16]}-{one['end'][11:16]}" for one in found["free"]]


@pytest.fixture(scope="module")
def me(office):
    with CalendarApp(office, "east") as mine, CalendarApp(office, "south") as theirs:
        mine.empty().save("a", hours(10, 12))
        mine.save("inside", hours(10, 11))
        mine.save("free", hours(13, 14, "TRANSP:TRANSPARENT"))
        mine.save("off", hours(13, 14, "STATUS:CANCELLED"))
        mine.save("declined", hours(13, 14, f"ATTENDEE;PARTSTAT=DECLINED:mailto:{address('east')}"))
        mine.save("away", ["DTSTART;VALUE=DATE:20900314", "SUMMARY:Away"])
        theirs.empty().save("a", hours(15, 17, "RRULE:FREQ=DAILY;COUNT=3"))
    return calendar_of(office, "east")


def test_only_events_that_take_time_count(me):
    assert gaps(data(me.run(find_free_time, **MONDAY))) == ["09:00-10:00", "12:00-18:00"]
    assert gaps(data(me.run(find_free_time, **MONDAY, duration_minutes=61, day_ends="17:30"))) == ["12:00-17:30"]


def test_weekends_days_away_and_the_past_are_not_offered(me):
    found = data(me.run(find_free_time, first_day="2090-03-14", last_day="2090-03-20"))
    assert [one["weekday"] for one in found["free"]] == ["Wed", "Thu", "Fri", "Mon"]
    assert "No gap" in me.run(find_free_time, first_day="2020-03-02")["next_actions"][0]
    assert "at most 31 days" in refusal(me.run(find_free_time, first_day="2090-03-01", last_day="2090-05-01"))


def test_a_colleague_gives_times_only_and_a_stranger_is_named_as_unchecked(me):
    found = data(me.run(find_free_time, **MONDAY, colleagues=[address("south"), "freya@thamesbio.example"]))
    assert gaps(found) == ["09:00-10:00", "12:00-15:00", "17:00-18:00"]
    assert found["not_checked"] == "freya@thamesbio.example" and "may be busy" in found["warning"]
    assert address("south") in found["free_for"] and "canary" not in json.dumps(found)


def test_a_colleague_with_nothing_planned_is_free(me):
    found = data(me.run(find_free_time, first_day="2090-03-17", last_day="2090-03-17", colleagues=[address("south")]))
    assert (gaps(found), found["not_checked"]) == (["09:00-18:00"], "")


@pytest.mark.parametrize(
    ("where", "who"),
    [
        ("", address("south")),
        ("{address}/private/", address("south")),
        ("{user}@larkspur.example/calendar/", "south@x.example"),
    ],
)
def test_nobody_is_taken_for_free_or_for_a_namesake(me, office, where, who):
    found = data(calendar_of(office, "east", colleagues=where).run(find_free_time, **MONDAY, colleagues=[who]))
    assert found["not_checked"] == who


def test_the_probe_reports_real_rights(me, office):
    access = probe(me.context(list_events))
    assert (access.can_read, access.can_write, access.warnings) == (True, True, ())
    assert "credentials" in refusal(calendar_of(office, "east", secret="wrong").run(list_events))


@contextmanager
def hosted_service(privilege):
    """A server with CalDAV scheduling, after the examples in RFC 6638."""
    names, asked = 'xmlns="DAV:" xmlns:C="urn:ietf:params:xml:ns:caldav"', []
    properties = {
        "/": "<current-user-principal><href>/me/</href></current-user-principal>",
        "/me/": "<C:calendar-home-set><href>/home/</href></C:calendar-home-set>"
        "<C:schedule-outbox-URL><href>/out/</href></C:schedule-outbox-URL>"
        "<C:calendar-user-address-set><href>mailto:lin@larkspur.example</href></C:calendar-user-address-set>",
        "/home/": "<resourcetype><collection/><C:calendar/></resourcetype>"
        f"<current-user-privilege-set><privilege><{privilege}/></privilege></current-user-privilege-set>",
    }
    busy = "FREEBUSY;FBTYPE=BUSY:20900313T020000Z/PT1H,20900313T060000Z/20900313T070000Z"
    reply = f"BEGIN:VCALENDAR\nMETHOD:REPLY\nBEGIN:VFREEBUSY\n{busy}\nEND:VFREEBUSY\nEND:VCALENDAR"

    class Handler(JsonHandler):
        def xml(self, text, status=207):
            asked.append(self.rfile.read(int(self.headers.get("Content-Length", 0))))
            self.send_response(status)
            self.send_header("DAV", "1, calendar-access, calendar-auto-schedule")
            self.end_headers()
            self.wfile.write(text.encode())

        def do_OPTIONS(self):
            self.xml("", 200)

        def do_PROPFIND(self):
            found = f"<propstat><prop>{properties[self.path]}</prop><status>HTTP/1.1 200 OK</status></propstat>"
            self.xml(f"<multistatus {names}><response><href>{self.path}</href>{found}</response></multistatus>")

        def do_REPORT(self):
            self.xml(f"<multistatus {names}/>")

        def do_POST(self):
            answers = (("south", "2.0;Success", f"<C:calendar-data>{reply}</C:calendar-data>"), ("west", "3.8;No", ""))
            inner = "".join(
                f"<C:response><C:recipient><href>mailto:{address(user)}</href></C:recipient>"
                f"<C:request-status>{status}</C:request-status>{times}</C:response>"
                for user, status, times in answers
            )
            self.xml(f"<C:schedule-response {names}>{inner}</C:schedule-response>", 200)

    with serving(Handler) as url:
        yield url, asked


def test_a_scheduling_server_is_asked_for_busy_times_and_sends_invitations(office):
    with hosted_service("all") as (url, asked):
        bench = calendar_of(office, "east", url=url, colleagues="")
        found = data(bench.run(find_free_time, **MONDAY, colleagues=[address("south"), address("west")]))
        request = Calendar.from_ical(asked[-1])
        card = bench.preview(create_event, title="Call", start="2090-03-13T09:00", attendees=["freya@x.example"])
    assert (gaps(found), found["not_checked"]) == (["09:00-10:00", "11:00-14:00", "15:00-18:00"], address("west"))
    assert (request["METHOD"], request.subcomponents[0]["ORGANIZER"]) == ("REQUEST", "mailto:lin@larkspur.example")
    assert card["affects"] == [
        "The calendar server sends invitations to freya@x.example. Outside larkspur.example: freya@x.example."
    ]


def test_a_calendar_that_may_only_be_read_is_reported_and_not_written(office):
    with hosted_service("read") as (url, _):
        bench = calendar_of(office, "east", url=url)
        access = probe(bench.context(list_events))
        assert (access.can_read, access.can_write) == (True, False)
        assert refusal(bench.run(create_event, title="No", start="2090-03-13T09:00")).startswith("permission")
