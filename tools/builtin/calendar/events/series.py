"""A stored event and its occurrences. A single event is a series of one."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta, tzinfo
from math import prod
from typing import Any

import recurring_ical_events
from icalendar import Calendar, Component, Event, vRecur

from common.translation.messages import Message
from tools.builtin.calendar.caldav.server import Server, Stored
from tools.builtin.calendar.events.parsing import read_calendar
from tools.builtin.calendar.events.times import absolute, seen_in

MINUTE = timedelta(minutes=1)
MAX_IN_A_DAY = 24
YEARS_REACHED = range(1969, 2102)
YEAR_ONE = absolute(date.min)
# What the libraries raise for an event that breaks the format.
MALFORMED = (ValueError, KeyError, TypeError, AttributeError, OverflowError)


def values_of(component: Component, name: str) -> list[Any]:
    found = component.get(name, [])
    return found if isinstance(found, list) else [found]


def address_of(person: Any) -> str:
    return str(person.params.get("EMAIL", person)).lower().removeprefix("mailto:")


def slot_of(occurrence: Event) -> date:
    """When the series originally schedules this occurrence, even if it was moved since."""
    slot: date = occurrence.decoded("RECURRENCE-ID")
    return slot


class Series:
    def __init__(self, stored: Stored, calendar: Calendar | None = None) -> None:
        self.stored = stored
        self.calendar = calendar or read_calendar(stored.text)
        if any(_is_too_dense(rule) for event in self.calendar.events for rule in values_of(event, "RRULE")):
            raise ValueError(Message("It repeats too often to expand."))

    @property
    def master(self) -> Event | None:
        """Someone who is invited to single occurrences has none."""
        return next((one for one in self.calendar.events if "RECURRENCE-ID" not in one), None)

    @property
    def exceptions(self) -> list[Event]:
        return [one for one in self.calendar.events if "RECURRENCE-ID" in one]

    @property
    def repeats(self) -> bool:
        return any(name in one for one in self.calendar.events for name in ("RRULE", "RDATE", "RECURRENCE-ID"))

    @property
    def is_empty(self) -> bool:
        return not self.calendar.events or next(iter(recurring_ical_events.of(self.calendar).all()), None) is None

    def between(self, start: datetime, end: datetime) -> list[Event]:
        found = recurring_ical_events.of(self.calendar).between(start, end)
        return [one for one in found if one.get("STATUS") != "CANCELLED"]

    def after(self, moment: datetime) -> Iterator[Event]:
        found = recurring_ical_events.of(self.calendar).after(moment)
        return (one for one in found if isinstance(one, Event) and one.get("STATUS") != "CANCELLED")

    def id_at(self, slot: date) -> str:
        """The id of an occurrence. It stays the same when the event or that occurrence is moved."""
        return f"{self.stored.id}-{(absolute(slot) - YEAR_ONE) // MINUTE:08x}" if self.repeats else self.stored.id

    def occurrence(self, event_id: str) -> Event | None:
        minutes = event_id.removeprefix(self.stored.id).lstrip("-")
        if minutes:
            near = [moment for moment in [YEAR_ONE + int(minutes, 16) * MINUTE] if moment.year in YEARS_REACHED]
        else:
            near = [absolute(self.master.start)] if self.master else []
        near += [absolute(one.start) for one in self.exceptions if self.id_at(slot_of(one)) == event_id]
        for moment in near:
            for one in self.between(*(seen_in(moment + timedelta(days), UTC) for days in (-1, 1))):
                if self.id_at(slot_of(one)) == event_id:
                    return one
        return None

    def text(self) -> bytes:
        self.calendar.add_missing_timezones(
            first_date=date(YEARS_REACHED[0], 1, 1), last_date=date(YEARS_REACHED[-1], 1, 1)
        )
        return bytes(self.calendar.to_ical())


def _is_too_dense(rule: vRecur) -> bool:
    """An invitation from anyone can land in a calendar, and one that repeats every second would stall a worker."""
    each_hour = prod(len(rule.get(part, [0])) for part in ("BYMINUTE", "BYSECOND"))
    hours = len(rule.get("BYHOUR", range(24) if rule["FREQ"] == ["HOURLY"] else [0]))
    return rule["FREQ"][0] in ("SECONDLY", "MINUTELY") or hours * each_hour > MAX_IN_A_DAY


def occurrences(server: Server, start: datetime, end: datetime, zone: tzinfo) -> tuple[list[tuple[Series, Event]], str]:
    """In order, and with a warning if any event had to be left out."""
    found, unreadable = [], 0
    for stored in server.between(start, end):
        try:
            series = Series(stored)
            found += [(series, one) for one in series.between(start.astimezone(zone), end.astimezone(zone))]
        except MALFORMED:
            unreadable += 1
    found.sort(key=lambda pair: (seen_in(pair[1].start, zone).timestamp(), pair[0].stored.id))
    if unreadable:
        return found, Message("{count} of your events could not be read, and are left out.", count=unreadable)
    return found, ""
