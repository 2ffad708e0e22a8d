"""What each calendar holds at first: meetings in the week of the first start, and in the next."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta

from icalendar import Calendar, Event

from demo.company import DOMAIN, ZONE
from demo.systems.office.people import NAMES
from demo.systems.weeks import monday_of

DIRECTOR = f"director@{DOMAIN}"
OVERSEAS = {"freya.dunmore@thamesbio.example": "Freya Dunmore"}


def meetings_of(address: str) -> Iterator[tuple[str, bytes]]:
    today, place = datetime.now(ZONE).date(), list(NAMES).index(address)
    monday = monday_of(today)

    def meeting(title: str, day: int, hour: int, minutes: int, where: str) -> Event:
        start = datetime.combine(monday + timedelta(day), time(hour), ZONE)
        return Event.new(summary=title, start=start, end=start + timedelta(minutes=minutes), location=where)

    planning = meeting("Weekly planning", 0, 10, 30, "Room Skylark")
    planning.add("RRULE", {"FREQ": "WEEKLY"})
    call = meeting("Call with Thames Bio (London)", 8 + place % 3, 16, 45, "Video call")
    call.add("DESCRIPTION", "Delivery dates and the calibration plan for their new laboratory.")
    review = meeting("季度经营回顾", 10, 14, 90, "三楼大会议室")
    meetings = {
        "planning": planning,
        "training": meeting("产品培训：新款离心机", 2 + place % 2, 14, 60, "培训室"),
        "focus": meeting("Focus time", 4, 9 + place % 3, 120, "Desk"),
        "call": _with_people(call, address, OVERSEAS),
        "review": _with_people(review, DIRECTOR, NAMES),
    }
    for name, event in meetings.items():
        event.uid = f"{name}-{address}"
        calendar = Calendar({"VERSION": "2.0", "PRODID": "-//Larkspur Instruments//EN"})
        calendar.add_component(event)
        calendar.add_missing_timezones(first_date=date(today.year - 1, 1, 1), last_date=date(today.year + 1, 1, 1))
        yield name, calendar.to_ical()


def _with_people(event: Event, organizer: str, attendees: dict[str, str]) -> Event:
    event.add("ORGANIZER", f"mailto:{organizer}", {"CN": NAMES[organizer]})
    for address, name in attendees.items():
        event.add("ATTENDEE", f"mailto:{address}", {"CN": name, "PARTSTAT": "ACCEPTED"})
    return event
