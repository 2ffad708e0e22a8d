from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from icalendar import Event

from common.translation.messages import Message
from tools.builtin.calendar.caldav.server import Server
from tools.builtin.calendar.events.series import Series, address_of, occurrences, slot_of, values_of
from tools.builtin.calendar.events.times import seen_in, span_of
from tools.builtin.calendar.inputs import MAX_DAYS_LISTED, EventQuery
from tools.builtin.calendar.outputs import Events, ListedEvent
from tools.builtin.calendar.wording import last_day, repetition
from tools.plugin import Context, Result
from tools.plugin.cutting import Cutter

DESCRIPTION_SHOWN = 300
FEW_EVENTS = 3  # With this many events or fewer, descriptions are shown in full.
_REPLIES = {"ACCEPTED": "accepted", "DECLINED": "declined", "TENTATIVE": "maybe", "DELEGATED": "delegated"}


def list_occurrences(query: EventQuery, context: Context) -> Result[Events]:
    zone, words = query.zone(context), query.query.casefold().split()
    found, warning = occurrences(Server(context), *span_of(query, zone, MAX_DAYS_LISTED), context.zone)
    rows = [_row(series, event, zone, context.zone) for series, event in found]
    rows = [row for row in rows if all(word in _searched(row) for word in words)]
    long = [row for row in rows if len(row.description) > DESCRIPTION_SHOWN] if len(rows) > FEW_EVENTS else []
    people = (one for _, event in found for role in ("ORGANIZER", "ATTENDEE") for one in values_of(event, role))
    names = {str(one.params.get("CN", "")) for one in people}
    cutter = Cutter(context, names)
    for row in long:
        row.description = cutter.start_of(row.description, DESCRIPTION_SHOWN) + "…"
    return Result(
        Events(events=rows, warning=warning),
        next_actions=("For a whole description, ask for that event's day and title.",) if long else (),
        personal=names,
    )


def _searched(row: ListedEvent) -> str:
    return " ".join((row.title, row.location, row.description, row.organizer, row.attendees)).casefold()


def _row(series: Series, event: Event, zone: ZoneInfo, own_zone: ZoneInfo) -> ListedEvent:
    first, last = event.start, event.end
    if isinstance(first, datetime):
        first, last = (seen_in(one, own_zone).astimezone(zone) for one in (first, last))
        start, end = (one.isoformat(timespec="minutes") for one in (first, last))
    else:
        start, end = first.isoformat(), last_day(event).isoformat()
    return ListedEvent(
        id=series.id_at(slot_of(event)),
        title=str(event.get("SUMMARY", "")),
        weekday=f"{first:%a}",
        start=start,
        end=end,
        location=str(event.get("LOCATION", "")),
        repeats=repetition(series),
        organizer=", ".join(map(_person, values_of(event, "ORGANIZER"))),
        attendees=", ".join(
            f"{_person(one)} ({_REPLIES.get(str(one.params.get('PARTSTAT')), 'no reply')})"
            for one in values_of(event, "ATTENDEE")
        ),
        description=str(event.get("DESCRIPTION", "")),
        status=Message("tentative") if event.get("STATUS") == "TENTATIVE" else Message("confirmed"),
        calendar=series.stored.collection.name,
    )


def _person(person: Any) -> str:
    return f"{name} <{address_of(person)}>" if (name := person.params.get("CN")) else address_of(person)
