"""Events in words, for a card."""

from collections.abc import Iterable
from datetime import date, datetime, timedelta, tzinfo
from zoneinfo import ZoneInfo

from icalendar import Event
from icalendar.timezone import tzid_from_tzinfo

from common.translation.messages import Message, join, weekday
from tools.builtin.calendar.caldav.server import Server
from tools.builtin.calendar.events.series import Series, address_of, values_of
from tools.builtin.calendar.events.times import seen_in, wall_time, zone_of
from tools.builtin.calendar.outputs import EventCard
from tools.plugin.helpers.mail_addresses import outside_warning

_UNITS = {
    "HOURLY": Message("hour"),
    "DAILY": Message("day"),
    "WEEKLY": Message("week"),
    "MONTHLY": Message("month"),
    "YEARLY": Message("year"),
}
_MONTHS = (
    *(Message("Jan"), Message("Feb"), Message("Mar"), Message("Apr"), Message("May"), Message("Jun")),
    *(Message("Jul"), Message("Aug"), Message("Sep"), Message("Oct"), Message("Nov"), Message("Dec")),
)
_DAYS = {"MO": "Mon", "TU": "Tue", "WE": "Wed", "TH": "Thu", "FR": "Fri", "SA": "Sat", "SU": "Sun"}


def card_of(series: Series, event: Event, zones: Iterable[ZoneInfo]) -> EventCard:
    return EventCard(
        title=str(event.get("SUMMARY", "")),
        when=_when(event, zones),
        repeats=repetition(series),
        location=str(event.get("LOCATION", "")),
        attendees=[address_of(one) for one in values_of(event, "ATTENDEE")],
        description=str(event.get("DESCRIPTION", "")),
        calendar=series.stored.collection.name,
    )


def last_day(event: Event) -> date:
    return max(event.start, event.end - timedelta(days=1))


def _day(value: date) -> str:
    month = _MONTHS[value.month - 1]
    return Message(
        "{weekday} {day} {month} {year}", weekday=weekday(value), day=value.day, month=month, year=value.year
    )


def _when(event: Event, zones: Iterable[ZoneInfo]) -> str:
    if not isinstance(event.start, datetime):
        first, last = _day(event.start), _day(last_day(event))
        if first == last:
            return Message("{day}, all day", day=first)
        return Message("{first} to {last}, all day", first=first, last=last)
    if not event.start.tzinfo:
        return Message("{hours} local time, in any zone", hours=_hours(event, next(iter(zones))))
    return join(" = ", (Message("{hours} {zone}", hours=_hours(event, one), zone=one) for one in dict.fromkeys(zones)))


def _hours(event: Event, zone: tzinfo) -> str:
    start, end = seen_in(event.start, zone), seen_in(event.end, zone)
    times = {"day": _day(start), "start": f"{start:%H:%M}", "end": f"{end:%H:%M}"}
    if end.date() == start.date():
        return Message("{day}, {start} to {end}", **times)
    return Message("{day}, {start} to {last}, {end}", last=_day(end), **times)


def repetition(series: Series) -> str:
    if not (master := series.master) or not (rules := values_of(master, "RRULE")):
        return Message("on set dates") if series.repeats else ""
    rule, zone = rules[0], zone_of(master.start)
    unit, interval = _UNITS.get(rule["FREQ"][0], Message("period")), rule.get("INTERVAL", [1])[0]
    words = Message("every {unit}", unit=unit)
    if interval != 1:
        words = Message("every {count} {unit}s", count=interval, unit=unit)
    if days := rule.get("BYDAY"):
        words = Message("{rule} on {days}", rule=words, days=join(", ", map(_day_of_rule, days)))
    elif unit == "month" and "BYMONTHDAY" not in rule and master.start.day > 28:
        words = Message("{rule} that has a day {day}", rule=words, day=master.start.day)
    if "COUNT" in rule:
        words = Message("{rule}, {count} times", rule=words, count=rule["COUNT"][0])
    elif "UNTIL" in rule:
        words = Message("{rule}, until {day}", rule=words, day=_day(wall_time(rule["UNTIL"][0], zone)))
    else:
        words = Message("{rule}, with no end", rule=words)
    return Message("{rule}, by the clock in {zone}", rule=words, zone=tzid_from_tzinfo(zone)) if zone else words


def _day_of_rule(code: str) -> str:
    """From a rule's MO, or 2MO for the second Monday."""
    day, number = Message(_DAYS[code[-2:]]), code[:-2]
    return Message("{weekday} no. {number}", weekday=day, number=number) if number else day


def notice(server: Server, addresses: Iterable[str], what: str) -> str:
    """Says who is notified of a change, or that nobody is."""
    others = [one for one in dict.fromkeys(addresses) if one not in server.own_addresses]
    if not others:
        return Message("Only your own calendar changes.")
    named = {"what": what, "people": ", ".join(others)}
    if server.sends_invitations:
        sent = Message("The calendar server sends {what} to {people}.", **named)
        return join(" ", [sent, *outside_warning(others, server.own_address)])
    return Message("This calendar server does not offer to send {what}, so tell {people} yourself.", **named)
