"""iCalendar has three kinds of time: a date, a floating time, and a time in a zone."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo

from icalendar import Event

from tools.builtin.calendar.inputs import Days
from tools.plugin import ToolError


def zone_of(value: date) -> tzinfo | None:
    return value.tzinfo if isinstance(value, datetime) else None


def wall_time(value: date, zone: tzinfo | None) -> datetime:
    """What a wall clock in that zone shows."""
    if not isinstance(value, datetime):
        return datetime.combine(value, time())
    return (value.astimezone(zone) if value.tzinfo and zone else value).replace(tzinfo=None)


def seen_in(value: date, zone: tzinfo) -> datetime:
    return wall_time(value, zone).replace(tzinfo=zone)


def absolute(value: date) -> datetime:
    """Python compares and subtracts two times of one zone by the clock, which is wrong across a clock change."""
    return wall_time(value, UTC)


def length_of(event: Event) -> timedelta:
    return absolute(event.end) - absolute(event.start)


def set_times(event: Event, start: date, length: timedelta) -> None:
    if length < timedelta() or (not length and not isinstance(start, datetime)):
        raise ToolError.argument("The event would end before it starts.")
    zone = zone_of(start)
    end = (seen_in(start, UTC) + length).astimezone(zone) if zone else start + length
    for name in ("DTSTART", "DTEND", "DURATION"):
        event.pop(name, None)
    event.add("DTSTART", _unambiguous(start))
    if length:
        event.add("DTEND", _unambiguous(end))


def _unambiguous(value: date) -> date:
    """With a zone, iCalendar can name only the first pass through an hour that the clocks repeat."""
    return value.astimezone(UTC) if isinstance(value, datetime) and value.tzinfo and value.fold else value


def span_of(days: Days, zone: tzinfo, longest: int) -> tuple[datetime, datetime]:
    first = days.first_day or datetime.now(zone).date()
    last = days.last_day or first + timedelta(days=6)
    if not 0 <= (last - first).days < longest:
        raise ToolError.argument(
            "last_day must be on or after first_day, and cover at most {count} days.", count=longest
        )
    return seen_in(first, zone), seen_in(last + timedelta(days=1), zone)
