"""Colleagues' busy times, as far as the server shows them to this person. Only times are ever read."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from urllib.parse import quote
from uuid import uuid4

from icalendar import Calendar, FreeBusy

from tools.builtin.calendar.caldav import dav
from tools.builtin.calendar.caldav.server import Server
from tools.builtin.calendar.events.parsing import read_calendar
from tools.builtin.calendar.events.series import MALFORMED, values_of
from tools.builtin.calendar.events.times import seen_in
from tools.plugin.helpers.mail_addresses import domain_of

Period = tuple[datetime, datetime]


def busy_times(server: Server, addresses: list[str], span: Period) -> dict[str, list[Period]]:
    """Whoever cannot be seen is left out."""
    answers = (_from_outbox if server.outbox else _from_calendars)(server, addresses, span) if addresses else ()
    return {address: periods for address, text in answers if (periods := _periods(text)) is not None}


def _from_outbox(server: Server, addresses: list[str], span: Period) -> Iterator[tuple[str, str]]:
    """RFC 6638, section 5."""
    request = FreeBusy.new(uid=uuid4(), start=span[0].astimezone(UTC), end=span[1].astimezone(UTC))
    request.add("ORGANIZER", f"mailto:{server.own_address}")
    for address in addresses:
        request.add("ATTENDEE", f"mailto:{address}")
    message = Calendar.new(method="REQUEST", subcomponents=[request])
    answer = server.http.post(server.outbox, content=message.to_ical(), headers=dav.CALENDAR_TEXT)
    for one in () if answer.is_client_error else dav.parsed(answer).iterfind("c:response", dav.NAMES):
        if one.findtext("c:request-status", "", dav.NAMES).strip().startswith("2."):
            address = one.findtext("c:recipient/d:href", "", dav.NAMES).strip().lower().removeprefix("mailto:")
            yield address, one.findtext("c:calendar-data", "", dav.NAMES).strip()


def _from_calendars(server: Server, addresses: list[str], span: Period) -> Iterator[tuple[str, str]]:
    """RFC 4791, section 7.10."""
    template = server.colleague_calendar
    for address in addresses if template else ():
        # An outsider must not be taken for the colleague with the same name before the @.
        if "{user}" in template and domain_of(address) != domain_of(server.own_address):
            continue
        path = template.replace("{address}", quote(address, "@")).replace("{user}", quote(address.partition("@")[0]))
        answer = dav.ask(server.http, "REPORT", path, "c:free-busy-query", dav.time_range(*span), 1)
        if not answer.is_client_error:
            yield address, answer.raise_for_status().text


def _periods(text: str) -> list[Period] | None:
    try:
        reports = read_calendar(text.encode()).walk("VFREEBUSY")
        listed = [one for report in reports for one in values_of(report, "FREEBUSY")]
        periods = [one.dt for one in listed if one.params.get("FBTYPE") != "FREE"]
        ends = ((start, start + end if isinstance(end, timedelta) else end) for start, end in periods)
        return [(seen_in(start, UTC), seen_in(end, UTC)) for start, end in ends] if reports else None
    except MALFORMED:
        return None
