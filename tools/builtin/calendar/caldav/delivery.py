"""A server that sends invitations notes on each attendee how that went (RFC 6638, section 3.2.9)."""

from dataclasses import replace

import httpx2

from common.translation.messages import Message
from tools.builtin.calendar.caldav.server import Server
from tools.builtin.calendar.events.series import Series, address_of, values_of
from tools.plugin import ToolError

_NOT_DELIVERED = ("3.", "5.")


def undelivered(series: Series, server: Server) -> tuple[str, ...]:
    """The attendees who were not notified. The event is saved by now, so this must never raise."""
    if not any(values_of(event, "ATTENDEE") for event in series.calendar.events):
        return ()
    try:
        if not server.sends_invitations:
            return ()
        saved = Series(replace(series.stored, text=server.http.get(series.stored.url).raise_for_status().content))
    except (httpx2.HTTPError, ValueError, ToolError):
        return ()
    attendees = (one for event in saved.calendar.events for one in values_of(event, "ATTENDEE"))
    missed = [address_of(one) for one in attendees if str(one.params.get("SCHEDULE-STATUS")).startswith(_NOT_DELIVERED)]
    return tuple(
        Message("The calendar server could not notify {address}.", address=one) for one in dict.fromkeys(missed)
    )
