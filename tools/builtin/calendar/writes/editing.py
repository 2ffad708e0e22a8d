"""Changes that creating, updating and cancelling share. All else in an event is left as it is."""

from collections.abc import Iterable
from datetime import UTC, datetime

from icalendar import Event

from common.translation.messages import Message
from tools.builtin.calendar.caldav.server import Server
from tools.builtin.calendar.events.series import MALFORMED, Series, address_of, values_of
from tools.builtin.calendar.inputs import EventChange, EventChoice, NewEvent
from tools.plugin import ToolError

IN_THE_APP = Message("Do this in your calendar program.")
# Says which call last changed an event, and the id that the event then had, in case the answer is lost.
MARK = "X-WORKMATE-CHANGE"


def put(event: Event, name: str, value: object) -> None:
    event.pop(name, None)
    event.add(name, value)


def set_texts(event: Event, given: NewEvent | EventChange) -> None:
    for name, text in (("SUMMARY", given.title), ("LOCATION", given.location), ("DESCRIPTION", given.description)):
        if text:
            put(event, name, "".join(one for one in "\n".join(text.splitlines()) if one >= " " or one in "\n\t"))
    if given.description:
        event.pop("X-ALT-DESC", None)  # Outlook would go on showing this HTML copy of the old one.


def invite(event: Event, addresses: Iterable[str], server: Server) -> None:
    listed = {address_of(one) for one in values_of(event, "ATTENDEE")}
    for address in dict.fromkeys(map(str.lower, addresses)):
        if address not in listed:
            reply = {"PARTSTAT": "NEEDS-ACTION", "RSVP": "TRUE"}
            event.add(
                "ATTENDEE", f"mailto:{address}", {"PARTSTAT": "ACCEPTED"} if address in server.own_addresses else reply
            )
    if "ATTENDEE" in event and "ORGANIZER" not in event:
        event.add("ORGANIZER", f"mailto:{server.own_address}")


def revise(events: Iterable[Event], series: Series) -> None:
    """Other calendars take a change only if its SEQUENCE is higher."""
    sequence = 1 + max(int(one.get("SEQUENCE", 0)) for one in series.calendar.events)
    for event in events:
        put(event, "SEQUENCE", sequence)
        for name in ("DTSTAMP", "LAST-MODIFIED"):
            put(event, name, datetime.now(UTC))


def attendees_of(events: Iterable[Event]) -> list[str]:
    return [address_of(one) for event in events for one in values_of(event, "ATTENDEE")]


def is_guest(event: Event, server: Server) -> bool:
    return any(address_of(one) not in server.own_addresses for one in values_of(event, "ORGANIZER"))


def chosen(choice: EventChoice, server: Server) -> tuple[Series, Event]:
    """The series and the occurrence that a write is about."""
    if not (stored := server.find(choice.event_id)):
        raise ToolError.not_found()
    try:
        series = Series(stored)
        occurrence = series.occurrence(choice.event_id)
    except MALFORMED:
        raise ToolError.argument("This event is in a form that cannot be read.", IN_THE_APP) from None
    if not occurrence:
        raise ToolError.not_found()
    if stored.collection.can_write is False:
        raise ToolError.permission("You may only read the calendar that this event is in.", "Ask its owner.")
    if series.repeats and not choice.scope:
        raise ToolError.argument("This event repeats, so give scope: occurrence or series.", "Ask which is meant.")
    return series, occurrence


def with_scope(action: str, series: Series, choice: EventChoice, *, keeps_past: bool) -> str:
    """A card's title, with which occurrences it is about."""
    if not series.repeats:
        return action
    if keeps_past:
        return Message("{action} (coming occurrences only)", action=action)
    if choice.scope == "series":
        return Message("{action} (every occurrence, past ones too)", action=action)
    return Message("{action} (this occurrence only)", action=action)
