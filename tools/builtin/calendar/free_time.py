from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from icalendar import Event

from common.translation.messages import Message, join
from tools.builtin.calendar.caldav.busy import Period, busy_times
from tools.builtin.calendar.caldav.server import Server
from tools.builtin.calendar.events.series import MINUTE, address_of, occurrences, values_of
from tools.builtin.calendar.events.times import seen_in, span_of
from tools.builtin.calendar.inputs import MAX_DAYS_SEARCHED, FreeTimeQuery
from tools.builtin.calendar.outputs import FreeTime, Gap
from tools.plugin import Context, Result, ToolError

SATURDAY = 5
ROUNDED_TO_SECONDS = 15 * 60


def free_time(query: FreeTimeQuery, context: Context) -> Result[FreeTime]:
    server, zone = Server(context), query.zone(context)
    span = span_of(query, zone, MAX_DAYS_SEARCHED)
    hours = list(_working_hours(query, span))
    own, warning = occurrences(server, *span, context.zone)
    colleagues = [one for one in dict.fromkeys(map(str.lower, query.colleagues)) if one not in server.own_addresses]
    theirs = busy_times(server, colleagues, span)
    busy = [_period(event, context.zone) for _, event in own if _takes_time(event, server)]
    busy = sorted(busy + [period for periods in theirs.values() for period in periods])
    gaps = [_gap(gap, zone) for day in hours for gap in _gaps(day, busy)]
    gaps = [gap for gap in gaps if gap.minutes >= query.duration_minutes]
    if unseen := ", ".join(one for one in colleagues if one not in theirs):
        caution = Message("You cannot see the calendar of {people}, so they may be busy at these times.", people=unseen)
        warning = join(" ", [caution, warning])
    free_for = ", ".join([server.own_address, *(one for one in colleagues if one in theirs)])
    way = Message("No gap that long is left. Try more days, a shorter time, longer hours or weekends.")
    result = FreeTime(free=gaps, free_for=free_for, not_checked=unseen, warning=warning)
    return Result(result, next_actions=() if gaps else (way,))


def _working_hours(query: FreeTimeQuery, span: Period) -> Iterator[Period]:
    opens, closes = (
        timedelta(hours=int(one[:-3]), minutes=int(one[-2:])) for one in (query.day_starts, query.day_ends)
    )
    if closes <= opens:
        raise ToolError.argument("day_ends must be later than day_starts.")
    now = datetime.now(UTC).timestamp()
    soonest = datetime.fromtimestamp(now + -now % ROUNDED_TO_SECONDS, UTC)
    for day in (span[0] + timedelta(days) for days in range((span[1] - span[0]).days)):
        if query.weekends or day.weekday() < SATURDAY:
            yield max(soonest, (day + opens).astimezone(UTC)), (day + closes).astimezone(UTC)


def _takes_time(event: Event, server: Server) -> bool:
    declined = (address_of(one) for one in values_of(event, "ATTENDEE") if one.params.get("PARTSTAT") == "DECLINED")
    return event.get("TRANSP") != "TRANSPARENT" and not any(one in server.own_addresses for one in declined)


def _period(event: Event, zone: ZoneInfo) -> Period:
    return seen_in(event.start, zone).astimezone(UTC), seen_in(event.end, zone).astimezone(UTC)


def _gaps(day: Period, busy: list[Period]) -> Iterator[Period]:
    free_from, closes = day
    for start, end in busy:
        if start < closes and start < end:
            if start > free_from:
                yield free_from, start
            free_from = max(free_from, end)
    if free_from < closes:
        yield free_from, closes


def _gap(gap: Period, zone: ZoneInfo) -> Gap:
    start, end = (one.astimezone(zone).isoformat(timespec="minutes") for one in gap)
    return Gap(weekday=f"{gap[0].astimezone(zone):%a}", start=start, end=end, minutes=(gap[1] - gap[0]) // MINUTE)
