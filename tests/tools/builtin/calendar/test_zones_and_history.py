from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from tests.support.office import CalendarApp, calendar_of, data, running_office
from tools.builtin.calendar.actions import cancel_event, create_event, list_events, update_event

office = pytest.fixture(running_office, scope="module")


@pytest.fixture
def me(office):
    with CalendarApp(office, "east") as app:
        app.empty()
    return calendar_of(office, "east")


def day(offset):
    return str(datetime.now(ZoneInfo("Asia/Shanghai")).date() + timedelta(offset))


def events(bench):
    return data(bench.run(list_events, first_day=day(-40), last_day=day(40)))["events"]


def seen(bench, *fields):
    return [(one["start"][:16], *(one[name] for name in fields)) for one in events(bench)]


def weekly(bench, **more):
    """It has taken place twice, and will twice more."""
    rule = {"repeat": "weekly", "repeat_count": 4} | more
    data(bench.run(create_event, title="Sync", location="Room 1", start=f"{day(-10)}T09:00", **rule))
    return [one["id"] for one in events(bench)]


def put_in_zone(office, user, name, offset):
    zone = f"BEGIN:STANDARD\nDTSTART:16010101T000000\nTZOFFSETFROM:{offset}\nTZOFFSETTO:{offset}\nEND:STANDARD"
    at = f"TZID={name}:{day(2).replace('-', '')}T090000"
    left_out = f"TZID={name}:{day(3).replace('-', '')}T090000"
    event = f"BEGIN:VEVENT\nUID:a\nDTSTART;{at}\nDURATION:PT1H\nRRULE:FREQ=DAILY;COUNT=3\nEXDATE;{left_out}\nEND:VEVENT"
    text = (
        f"BEGIN:VCALENDAR\nVERSION:2.0\nBEGIN:VTIMEZONE\nTZID:{name}\n{zone}\nEND:VTIMEZONE\n{event}\nEND:VCALENDAR\n"
    )
    with CalendarApp(office, user) as app:
        app.empty().put("a.ics", content=text).raise_for_status()
    return calendar_of(office, user)


@pytest.mark.parametrize("name", ["Customized Time Zone", "W. Europe Standard Time"])
def test_two_calendars_that_define_a_zone_of_the_same_name_each_keep_their_own(office, name):
    boston, berlin = put_in_zone(office, "west", name, "-0500"), put_in_zone(office, "east", name, "+0100")
    assert seen(boston) == [(f"{day(2)}T22:00",), (f"{day(4)}T22:00",)]
    assert seen(berlin) == [(f"{day(2)}T16:00",), (f"{day(4)}T16:00",)]
    data(berlin.run(update_event, event_id=events(berlin)[0]["id"], scope="series", start=f"{day(2)}T17:00"))
    assert seen(berlin) == [(f"{day(2)}T17:00",), (f"{day(4)}T17:00",)]
    with CalendarApp(office, "east") as app:
        stored = app.get("a.ics").text
    assert f"{day(2).replace('-', '')}T100000" in stored and "-0500" not in stored and "X-VTIMEZONE" not in stored


@pytest.mark.parametrize(("chosen", "to"), [(2, 5), (1, -2)], ids=["by a coming one", "by a past one"])
def test_a_changed_series_leaves_its_past_meetings_as_they_were_and_can_be_changed_back(me, chosen, to):
    before = {"event_id": weekly(me)[chosen], "scope": "series"}
    change = before | {"start": f"{day(to)}T15:00+08:00", "end": f"{day(to)}T15:30+08:00", "location": "Room 2"}
    was, card = seen(me, "end", "location"), me.preview(update_event, **change)
    assert (card["action"], card["reversible"]) == ("Change “Sync” (coming occurrences only)", True)
    assert "09:00 to 10:00" in card["before"]["when"] and "15:00 to 15:30" in card["after"]["when"]

    arguments, context = update_event.input(**change), me.context(update_event)
    result = update_event.function(arguments, context)
    moved = [(f"{day(offset)}T15:00", f"{day(offset)}T15:30+08:00", "Room 2") for offset in (5, 12)]
    assert seen(me, "end", "location") == was[:2] + moved
    assert result.object == events(me)[2]["id"] == update_event.reconcile(arguments, context).object

    update_event.function(update_event.input(**result.undo.arguments), context)
    assert seen(me, "end", "location") == was


def test_the_past_meetings_move_too_when_that_is_asked_for(me):
    move = {"event_id": weekly(me)[2], "scope": "series", "start": f"{day(4)}T15:00", "include_past": True}
    assert "past ones too" in me.preview(update_event, **move)["action"]
    data(me.run(update_event, **move))
    assert seen(me) == [(f"{day(offset)}T15:00",) for offset in (-10, -3, 4, 11)]


@pytest.mark.parametrize("count", [4, None])
def test_a_cancelled_series_keeps_the_meetings_that_took_place(me, count):
    ids = weekly(me, repeat_count=count)
    data(me.run(update_event, event_id=ids[0], scope="occurrence", start=f"{day(6)}T09:00"))
    data(me.run(update_event, event_id=ids[3], scope="occurrence", title="Special"))
    arguments, context = cancel_event.input(event_id=ids[2], scope="series"), me.context(cancel_event)
    assert cancel_event.preview(arguments, context).action == "Cancel “Sync” (coming occurrences only)"
    assert cancel_event.reconcile(arguments, context) is None
    cancel_event.function(arguments, context)
    assert seen(me) == [(f"{day(-3)}T09:00",)]
    assert cancel_event.reconcile(arguments, context).object == ids[2]
