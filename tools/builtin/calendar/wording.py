"""Events in words, for a card."""

from collections.abc import Iterable
from datetime import date, datetime, timedelta, tzinfo
from zoneinfo import ZoneInfo

from icalendar import Event
from icalendar.timezone import tzid_from_tzinfo

from tools.builtin.calendar.outputs import EventCard
from tools.builtin.calendar.series import Series, address_of, every
from tools.builtin.calendar.server import Server
from tools.builtin.calendar.times import on_the_clock, seen_in, zone_of
from tools.plugin.mail_addresses import outside_warning

_UNITS = {"HOURLY": "hour", "DAILY": "day", "WEEKLY": "week", "MONTHLY": "month", "YEARLY": "year"}
_DAYS = {"MO": "Mon", "TU": "Tue", "WE": "Wed", "TH": "Thu", "FR": "Fri", "SA": "Sat", "SU": "Sun"}


def card_of(series: Series, event: Event, zones: Iterable[ZoneInfo]) -> EventCard:
    return EventCard(
        title=str(event.get("SUMMARY", "")),
        when=_when(event, zones),
        repeats=repetition(series),
        location=str(event.get("LOCATION", "")),
        attendees=[address_of(one) for one in every(event, "ATTENDEE")],
        description=str(event.get("DESCRIPTION", "")),
        calendar=series.stored.collection.name,
    )


def last_day(event: Event) -> date:
    return max(event.start, event.end - timedelta(days=1))


def _day(value: date) -> str:
    return f"{value:%a} {value.day} {value:%b %Y}"


def _when(event: Event, zones: Iterable[ZoneInfo]) -> str:
    if not isinstance(event.start, datetime):
        return " to ".join(dict.fromkeys(map(_day, (event.start, last_day(event))))) + ", all day"
    if not event.start.tzinfo:
        return f"{_hours(event, next(iter(zones)))} local time, in any zone"
    return " = ".join(f"{_hours(event, zone)} {zone}" for zone in dict.fromkeys(zones))


def _hours(event: Event, zone: tzinfo) -> str:
    start, end = seen_in(event.start, zone), seen_in(event.end, zone)
    return f"{_day(start)}, {start:%H:%M} to {'' if end.date() == start.date() else _day(end) + ', '}{end:%H:%M}"


def repetition(series: Series) -> str:
    if not (master := series.master) or not (rules := every(master, "RRULE")):
        return "on set dates" if series.repeats else ""
    rule, zone = rules[0], zone_of(master.start)
    unit, interval = _UNITS.get(rule["FREQ"][0], "period"), rule.get("INTERVAL", [1])[0]
    words = f"every {unit}" if interval == 1 else f"every {interval} {unit}s"
    if days := rule.get("BYDAY"):
        words += " on " + ", ".join(f"{_DAYS[day[-2:]]}{f' no. {day[:-2]}' if day[:-2] else ''}" for day in days)
    elif unit == "month" and "BYMONTHDAY" not in rule and master.start.day > 28:
        words += f" that has a day {master.start.day}"
    if "COUNT" in rule:
        words += f", {rule['COUNT'][0]} times"
    else:
        words += f", until {_day(on_the_clock(rule['UNTIL'][0], zone))}" if "UNTIL" in rule else ", with no end"
    return words + (f", by the clock in {tzid_from_tzinfo(zone)}" if zone else "")


def notice(server: Server, addresses: Iterable[str], message: str) -> str:
    """Who hears of a change, and whether they do at all."""
    others = [one for one in dict.fromkeys(addresses) if one not in server.own_addresses]
    if not others:
        return "Only your own calendar changes."
    if server.sends_invitations:
        sent = f"The calendar server sends {message} to {', '.join(others)}."
        return " ".join([sent, *outside_warning(others, server.own_address)])
    return f"This calendar server does not offer to send {message}, so tell {', '.join(others)} yourself."
