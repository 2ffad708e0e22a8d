from datetime import UTC, date, datetime, time, timedelta
from typing import Any
from uuid import NAMESPACE_URL, uuid5

from icalendar import Calendar, Event

from common.translation.messages import Message
from tools.builtin.calendar.caldav.delivery import undelivered
from tools.builtin.calendar.caldav.server import Collection, Server, Stored
from tools.builtin.calendar.events.series import Series
from tools.builtin.calendar.events.times import absolute, set_times, zone_of
from tools.builtin.calendar.inputs import NewEvent
from tools.builtin.calendar.outputs import SavedEvent
from tools.builtin.calendar.wording import card_of, notice
from tools.builtin.calendar.writes.editing import attendees_of, invite, set_texts
from tools.plugin import Context, Preview, Result, ToolError, Undo

WEEKDAYS = ["MO", "TU", "WE", "TH", "FR"]


class Creation:
    def __init__(self, given: NewEvent, context: Context) -> None:
        self.server, zone = Server(context), given.zone(context)
        start = given.start.astimezone(zone) if given.start else given.first_day
        assert start
        usual = timedelta(hours=1) if given.start else timedelta(days=1)
        uid = uuid5(NAMESPACE_URL, f"workmate:{context.idempotency_key}")
        self.event = Event.new(uid=uid, sequence=0)
        set_times(self.event, start, absolute(given.given_end) - absolute(start) if given.given_end else usual)
        set_texts(self.event, given)
        invite(self.event, given.attendees, self.server)
        if given.repeat:
            self.event.add("RRULE", _rule(given, start))
        calendar = Calendar({"VERSION": "2.0", "PRODID": "-//WorkMate//EN"})
        calendar.add_component(self.event)
        collection = _collection(given.calendar, self.server)
        self.series = Series(Stored(collection, f"{collection.url}{uid}.ics"), calendar)
        self.card = card_of(self.series, self.event, (zone, context.zone))
        self.notice = notice(self.server, attendees_of([self.event]), Message("invitations"))

    def preview(self) -> Preview:
        action = Message("Add “{title}” to your calendar", title=self.card.title)
        invited = list(attendees_of([self.event]))
        return Preview(action=action, affects=[self.notice], reversible=True, after=self.card, recipients=invited)

    def execute(self) -> Result[SavedEvent]:
        saved = SavedEvent(id=self.series.id_at(self.event.start), notice=self.notice, **dict(self.card))
        self.server.add(self.series.stored, self.series.text())
        undo = Undo("cancel_event", {"event_id": saved.id, "scope": "series", "include_past": True})
        return Result(saved, object=saved.id, undo=undo, not_done=undelivered(self.series, self.server))


def _rule(given: NewEvent, start: date) -> dict[str, Any]:
    rule: dict[str, Any] = {"FREQ": [str(given.repeat).upper()]}
    if given.repeat == "weekdays":
        if start.weekday() >= len(WEEKDAYS):
            raise ToolError.argument("An event that repeats on weekdays must start on one.")
        rule = {"FREQ": ["WEEKLY"], "BYDAY": WEEKDAYS}
    if given.repeat_every > 1:
        rule["INTERVAL"] = [given.repeat_every]
    if given.repeat_count:
        rule["COUNT"] = [given.repeat_count]
    if until := given.repeat_until:
        if until.toordinal() < start.toordinal():
            raise ToolError.argument("repeat_until is before the event starts.")
        zone = zone_of(start)
        rule["UNTIL"] = [datetime.combine(until, time(23, 59, 59), zone).astimezone(UTC) if zone else until]
    return rule


def _collection(name: str, server: Server) -> Collection:
    writable = [one for one in server.calendars if one.can_write is not False]
    if not writable:
        raise ToolError.permission("You have no calendar that you may write to.")
    for one in writable:
        if name.casefold() in ("", one.name.casefold()):
            return one
    raise ToolError.argument("calendar: the choices are {names}.", names=", ".join(one.name for one in writable))
