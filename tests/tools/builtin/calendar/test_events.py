from datetime import date, timedelta

import httpx2
import pytest

from tests.support.office import CalendarApp, address, calendar_of, data, refusal, running_office
from tools.builtin.calendar.actions import cancel_event, create_event, list_events, update_event
from tools.builtin.calendar.writes.updating import Update

office = pytest.fixture(running_office, scope="module")

LONDON = {"time_zone": "Europe/London"}
# The clocks in London go forward on 26 March 2090, a Sunday.
WEEKLY = {"title": "Sync", "start": "2090-03-13T09:00", "repeat": "weekly", **LONDON}
HOUR = ("DTSTART:20900313T010000Z", "DTEND:20900313T020000Z")


@pytest.fixture
def app(office):
    with CalendarApp(office, "east") as client:
        yield client.empty()


@pytest.fixture
def me(office, app):
    return calendar_of(office, "east")


def events(bench, **more):
    return data(bench.run(list_events, **{"first_day": "2090-03-01", "last_day": "2090-06-30"} | more))["events"]


def starts(bench, **more):
    return [one["start"][5:] for one in events(bench, **more)]


def create(bench, **arguments):
    return data(bench.run(create_event, **arguments))["id"]


def test_the_demo_has_meetings_this_week_and_next(office):
    today = date.today()  # noqa: DTZ011
    bench = calendar_of(office, "south")
    found = events(bench, first_day=str(today - timedelta(8)), last_day=str(today + timedelta(15)))
    assert sum(one["title"] == "Weekly planning" for one in found) >= 2
    [call] = [one for one in found if "London" in one["title"]]
    assert call["attendees"] == "Freya Dunmore <freya.dunmore@thamesbio.example> (accepted)"
    assert "Freya Dunmore" in list(bench.results.values())[-1].personal


def test_a_series_keeps_its_local_time_across_a_clock_change(me, app):
    create(me, **WEEKLY, repeat_count=3)
    assert starts(me) == ["03-13T17:00+08:00", "03-20T17:00+08:00", "03-27T16:00+08:00"]
    assert [one.tz_name for one in app.stored().timezones] == ["Europe/London"]
    assert app.stored().events[0]["DTSTART"].params["TZID"] == "Europe/London"


@pytest.mark.parametrize(
    ("rule", "days"),
    [
        ({"start": "2090-03-13T23:30", "repeat": "每天", "repeat_until": "2090-03-15"}, ["03-13", "03-14", "03-15"]),
        ({"start": "2090-03-17T09:00", "repeat": "weekdays", "repeat_count": 2}, ["03-17", "03-20"]),
        ({"start": "2090-03-13T09:00", "repeat": "weekly", "repeat_every": 2, "repeat_count": 2}, ["03-13", "03-27"]),
        ({"first_day": "2090-03-31", "repeat": "monthly", "repeat_until": "2090-05-31"}, ["03-31", "05-31"]),
    ],
)
def test_a_series_falls_on_the_days_of_its_rule(me, rule, days):
    create(me, title="Again", **rule)
    assert [one[:5] for one in starts(me)] == days


def test_moving_across_zones_keeps_the_length_and_shows_both_zones(me):
    event_id = create(me, title="Call", start="2090-03-13T16:00", end="2090-03-13T16:45")
    move = {"event_id": event_id, "start": "2090-03-14T13:00", "time_zone": "America/New_York"}
    card = me.preview(update_event, **move)
    assert card["before"]["when"] == (
        "Mon 13 Mar 2090, 04:00 to 04:45 America/New_York = Mon 13 Mar 2090, 16:00 to 16:45 Asia/Shanghai"
    )
    assert card["after"]["when"] == (
        "Tue 14 Mar 2090, 13:00 to 13:45 America/New_York = Wed 15 Mar 2090, 01:00 to 01:45 Asia/Shanghai"
    )
    assert card == me.preview(update_event, **move)
    data(me.run(update_event, **move))
    assert [(one["id"], one["end"]) for one in events(me)] == [(event_id, "2090-03-15T01:45+08:00")]


def test_a_move_onto_a_clock_change_keeps_the_real_length(me):
    event_id = create(me, title="Night shift", start="2090-03-13T00:30", end="2090-03-13T02:30", **LONDON)
    data(me.run(update_event, event_id=event_id, start="2090-03-26T00:30", **LONDON))
    assert events(me, **LONDON)[0]["end"] == "2090-03-26T03:30+01:00"


def test_one_occurrence_is_moved_or_cancelled_alone(me):
    create(me, **WEEKLY, repeat_count=3)
    first, second, _ = (one["id"] for one in events(me))
    assert "give scope" in refusal(me.run(cancel_event, event_id=first))
    for day in (21, 22):
        data(me.run(update_event, event_id=second, scope="仅本次", start=f"2090-03-{day}T10:00"))
    data(me.run(cancel_event, event_id=first, scope="occurrence"))
    assert starts(me) == ["03-22T10:00+08:00", "03-27T16:00+08:00"]
    assert refusal(me.run(cancel_event, event_id=first, scope="occurrence")).startswith("not_found")
    data(me.run(cancel_event, event_id=second, scope="occurrence"))
    assert starts(me) == ["03-27T16:00+08:00"]


def test_cancelling_the_last_occurrence_or_the_series_leaves_nothing(me, app):
    create(me, **WEEKLY, repeat_count=2)
    for one in events(me):
        data(me.run(cancel_event, event_id=one["id"], scope="occurrence"))
    data(me.run(cancel_event, event_id=create(me, **WEEKLY), scope="series"))
    assert not app.stored().events


def test_a_moved_series_takes_its_exceptions_and_its_end_along(me):
    create(me, **WEEKLY, repeat_until="2090-04-10")
    ids = [one["id"] for one in events(me)]
    data(me.run(cancel_event, event_id=ids[1], scope="occurrence"))
    data(me.run(update_event, event_id=ids[2], scope="occurrence", title="Special"))
    data(me.run(update_event, event_id=ids[3], scope="occurrence", start="2090-04-06T12:00", **LONDON))
    new_york = {"time_zone": "America/New_York"}
    moved = data(me.run(update_event, event_id=ids[4], scope="series", start="2090-04-11T15:00", **new_york))
    found = events(me, **new_york)
    assert [(one["start"][5:16], one["title"]) for one in found] == [
        ("03-14T15:00", "Sync"),
        ("03-28T15:00", "Special"),
        ("04-06T07:00", "Sync"),
        ("04-11T15:00", "Sync"),
    ]
    assert moved["id"] == found[-1]["id"]


def test_a_change_to_a_series_with_exceptions_offers_no_undo(me):
    create(me, **WEEKLY, repeat_count=2)
    second = events(me)[1]["id"]

    def can_be_undone(**change):
        card = me.preview(update_event, event_id=second, **change)
        result = update_event.function(update_event.input(event_id=second, **change), me.context(update_event))
        return card["reversible"], bool(result.undo)

    assert can_be_undone(scope="series", title="Weekly") == (True, True)
    assert can_be_undone(scope="occurrence", title="Special") == (True, True)
    assert can_be_undone(scope="series", title="Renamed") == (False, False)


def test_a_description_is_not_cut_inside_a_personal_value(me):
    create(me, **WEEKLY, repeat_count=4, description="a" * 290 + " someone@x.example")
    assert events(me)[0]["description"] == "a" * 290 + " …"


def test_the_days_of_a_rule_move_with_the_series_or_the_move_is_refused(me, app):
    app.save("a", [*HOUR, "SUMMARY:Twice", "RRULE:FREQ=WEEKLY;BYDAY=MO,WE;COUNT=3"])
    app.save("b", [*HOUR, "SUMMARY:Second Monday", "RRULE:FREQ=MONTHLY;BYDAY=2MO"])
    move = {"scope": "series", "start": "2090-03-14T09:00"}
    data(me.run(update_event, event_id=events(me, query="twice")[0]["id"], **move))
    assert [one[:5] for one in starts(me, query="twice")] == ["03-14", "03-16", "03-21"]
    assert "does not allow" in refusal(me.run(update_event, event_id=events(me, query="monday")[0]["id"], **move))


def test_all_day_and_floating_events_stay_what_they_are(me, app):
    trip = create(me, title="Trip", first_day="2090-03-13", last_day="2090-03-15")
    app.save("run", ["SUMMARY:Run", "DTSTART:20900320T233000", "DURATION:PT20M"])
    assert starts(me, first_day="2090-03-20", last_day="2090-03-20") == ["03-20T23:30+08:00"]
    assert not events(me, first_day="2090-03-16", last_day="2090-03-19")
    data(me.run(update_event, event_id=trip, first_day="2090-03-14"))
    data(me.run(update_event, event_id=events(me)[1]["id"], start="2090-03-21T07:00"))
    assert [(one["start"], one["end"]) for one in events(me)] == [
        ("2090-03-14", "2090-03-16"),
        ("2090-03-21T07:00+08:00", "2090-03-21T07:20+08:00"),
    ]
    assert b"DTSTART:20900321T070000\r\n" in app.get("run.ics").content


def test_a_change_keeps_what_it_does_not_know_and_raises_the_sequence(me, app):
    alarm = ["BEGIN:VALARM", "ACTION:DISPLAY", "DESCRIPTION:Soon", "TRIGGER:-PT5M", "END:VALARM"]
    people = ["ATTENDEE;X-SEAT=4;PARTSTAT=ACCEPTED:mailto:a@x.example", "ATTENDEE:MAILTO:B@x.example"]
    app.save("a", [*HOUR, "SUMMARY:Old", "LOCATION:Here", "SEQUENCE:4", "X-COLOUR;X-SHADE=dark:teal", *people, *alarm])
    change = {"add_attendees": ["c@x.example"], "remove_attendees": ["b@x.example"], "clear": ["location"]}
    saved = data(me.run(update_event, event_id=events(me)[0]["id"], title="New", **change))
    [event] = app.stored().events
    assert (event["SEQUENCE"], event["X-COLOUR"].params["X-SHADE"], len(event.subcomponents)) == (5, "dark", 1)
    assert [one.email for one in event.attendees] == ["a@x.example", "c@x.example"]
    assert event.attendees[0].params["X-SEAT"] == "4" and "LOCATION" not in event
    assert "does not offer to send the change, so tell a@x.example, b@x.example, c@x.example" in saved["notice"]


def test_text_cannot_add_properties(me, app):
    title = "Hi\r\nATTENDEE:mailto:spy@x.example\x07; a, b"
    create(me, title=title, start="2090-03-13T09:00")
    [event] = app.stored().events
    assert "ATTENDEE" not in event and event["SUMMARY"] == "Hi\nATTENDEE:mailto:spy@x.example; a, b"


def test_a_change_made_meanwhile_is_not_overwritten(me, app):
    app.save("a", [*HOUR, "SUMMARY:Old"])
    update = Update(update_event.input(event_id=events(me)[0]["id"], title="Mine"), me.context(update_event))
    app.save("a", [*HOUR, "SUMMARY:Theirs"])
    with pytest.raises(httpx2.HTTPStatusError, match="412"):
        update.execute()
    assert events(me)[0]["title"] == "Theirs"


def test_a_write_whose_answer_was_lost_is_done_once_and_found_again(me):
    new = create_event.input(title="Once", start="2090-03-13T09:00+08:00", repeat="daily", repeat_count=2)
    [event_id] = {create_event.function(new, me.context(create_event, "key")).object for _ in range(2)}
    assert len(events(me)) == 2
    for tool, change in ((update_event, {"start": "2090-03-13T11:00+08:00"}), (cancel_event, {})):
        arguments, context = tool.input(event_id=event_id, scope="series", **change), me.context(tool, tool.name)
        assert tool.reconcile(arguments, context) is None
        event_id = tool.function(arguments, context).object
        assert tool.reconcile(arguments, context).object == event_id


def test_a_guest_can_withdraw_but_not_change(me, app):
    app.save("a", [*HOUR, "SUMMARY:Theirs", "ORGANIZER:mailto:boss@x.example", f"ATTENDEE:mailto:{address('east')}"])
    event_id = events(me)[0]["id"]
    assert "Only its organizer" in refusal(me.run(update_event, event_id=event_id, title="Mine"))
    assert "still takes place" in me.preview(cancel_event, event_id=event_id)["affects"][0]


def test_a_colleagues_event_looks_missing(me, office):
    theirs = create(calendar_of(office, "west"), title="Private", start="2090-03-13T09:00")
    assert me.run(cancel_event, event_id=theirs) == me.run(cancel_event, event_id="ev-0000000000-ffffffff")


def test_an_event_that_repeats_every_minute_is_left_out_with_a_warning(me, app):
    app.save("flood", [*HOUR, "SUMMARY:Flood", "RRULE:FREQ=MINUTELY;COUNT=500"])
    app.save("a", [*HOUR, "SUMMARY:Real"])
    found = data(me.run(list_events, first_day="2090-03-13"))
    assert [one["title"] for one in found["events"]] == ["Real"] and "could not be read" in found["warning"]


@pytest.mark.parametrize(
    ("wrong", "words"),
    [
        ({}, "give start"),
        ({"start": "2090-03-13T09:00", "end": "2090-03-13T08:00"}, "end before it starts"),
        ({"start": "2090-03-13T09:00", "last_day": "2090-03-14"}, "either"),
        ({"start": "9999-12-31T23:00"}, "1970 to 2100"),
        ({"start": "2090-03-13T09:00", "repeat_count": 3}, "choose how the event repeats"),
        ({"start": "2090-03-13T09:00", "repeat": "daily", "repeat_until": "2090-03-12"}, "before the event"),
        ({"start": "2090-03-13T09:00", "attendees": ["Freya"]}, "someone@example.com"),
        ({"start": "2090-03-13T09:00", "calendar": "Holidays"}, "the choices are"),
    ],
)
def test_a_senseless_event_is_refused(me, wrong, words):
    assert words in refusal(me.run(create_event, title="Wrong", **wrong))


def test_a_series_in_a_zone_of_its_own_making_can_be_changed(me, app):
    zone = "BEGIN:STANDARD\nDTSTART:19700101T000000\nTZOFFSETFROM:+0530\nTZOFFSETTO:+0530\nEND:STANDARD"
    times = "DTSTART;TZID=Branch office:20900313T090000\nDURATION:PT1H\nRRULE:FREQ=DAILY;COUNT=2"
    parts = f"BEGIN:VTIMEZONE\nTZID:Branch office\n{zone}\nEND:VTIMEZONE\nBEGIN:VEVENT\nUID:a\n{times}\nEND:VEVENT"
    app.put("a.ics", content=f"BEGIN:VCALENDAR\nVERSION:2.0\n{parts}\nEND:VCALENDAR\n").raise_for_status()
    first, second = events(me)
    assert first["repeats"] == "every day, 2 times, by the clock in Branch office"
    data(me.run(update_event, event_id=second["id"], scope="occurrence", title="Last"))
    data(me.run(update_event, event_id=first["id"], scope="series", start="2090-03-13T12:30"))
    assert starts(me) == ["03-13T12:30+08:00", "03-14T12:30+08:00"]
