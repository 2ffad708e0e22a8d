from collections.abc import Collection
from copy import deepcopy
from datetime import UTC, date, datetime, timedelta, tzinfo
from typing import Any
from zoneinfo import ZoneInfo

from icalendar import Event

from common.translation.messages import Message
from tools.builtin.calendar.caldav.delivery import undelivered
from tools.builtin.calendar.caldav.server import Server
from tools.builtin.calendar.events.history import History
from tools.builtin.calendar.events.series import Series, address_of, slot_of, values_of
from tools.builtin.calendar.events.shifting import Shift
from tools.builtin.calendar.events.times import absolute, length_of, seen_in, set_times, wall_time, zone_of
from tools.builtin.calendar.inputs import EventChange
from tools.builtin.calendar.outputs import SavedEvent
from tools.builtin.calendar.wording import card_of, notice
from tools.builtin.calendar.writes import editing
from tools.builtin.calendar.writes.editing import MARK
from tools.plugin import Context, Preview, Result, ToolError, Undo

NO_UNDO = Message("Some occurrences were changed singly, so this can only be taken back in your calendar program.")


class Update:
    def __init__(self, given: EventChange, context: Context) -> None:
        self.given, self.context, self.server = given, context, Server(context)
        self.series, occurrence = editing.chosen(given, self.server)
        if editing.is_guest(occurrence, self.server):
            raise ToolError.permission("Only its organizer can change this event.", "Ask the organizer.")
        if any("RANGE" in one["RECURRENCE-ID"].params for one in self.series.exceptions):
            raise ToolError.argument("This series has different settings from some date onward.", editing.IN_THE_APP)
        history = History(self.series, given, context.zone)
        # The card shows an occurrence that changes, although the new times may be given for a past one.
        shown = history.next if history.next and history.is_past(occurrence) else occurrence
        self.before = card_of(self.series, shown, _zones(given, context))
        action = Message("Change “{title}”", title=self.before.title)
        self.action = editing.with_scope(action, self.series, given, keeps_past=bool(history.past))
        self.is_whole = given.scope == "series" or not self.series.repeats
        self.events = history.pin() if self.is_whole else [self._exception_for(occurrence)]
        attendees = editing.attendees_of(self.events)
        if absent := [one for one in given.remove_attendees if one.lower() not in attendees]:
            raise ToolError.argument("Not among the attendees: {people}.", people=", ".join(absent))
        # One occurrence's earlier values cannot set back a series whose occurrences differ.
        self.is_reversible = len(self.events) == 1
        self.earlier = _undo_arguments(shown, given, context, attendees)
        self.is_move = bool(given.start or given.first_day or given.given_end)
        self.id = self._move(occurrence, shown) if self.is_move else self.series.id_at(slot_of(shown))
        for event in self.events:
            self._edit(event)
        editing.revise(self.series.calendar.events if self.is_whole else self.events, self.series)
        if not (changed := self.series.occurrence(self.id)):
            raise ToolError.argument("This occurrence no longer fits its series.", editing.IN_THE_APP)
        self.after = card_of(self.series, changed, _zones(given, context))
        self.told = attendees + editing.attendees_of(self.events)
        self.notice = notice(self.server, self.told, Message("the change"))

    def preview(self) -> Preview:
        affects = [self.notice]
        if self.is_move and len(self.events) > 1:
            affects.append(Message("Other occurrences that were moved singly keep their times."))
        return Preview(
            action=self.action,
            affects=affects,
            reversible=self.is_reversible,
            undo_note="" if self.is_reversible else NO_UNDO,
            recipients=self.told,
            before=self.before,
            after=self.after,
        )

    def execute(self) -> Result[SavedEvent]:
        editing.put(self.events[0], MARK, f"{self.context.idempotency_key} {self.id}")
        self.server.replace(self.series.stored, self.series.text())
        undo = Undo("update_event", self.earlier | {"event_id": self.id}) if self.is_reversible else None
        saved = SavedEvent(id=self.id, notice=self.notice, **dict(self.after))
        return Result(saved, object=self.id, undo=undo, not_done=undelivered(self.series, self.server))

    def _exception_for(self, occurrence: Event) -> Event:
        for one in self.series.exceptions:
            if self.series.id_at(slot_of(one)) == self.given.event_id:
                return one
        made = deepcopy(occurrence)
        self.series.calendar.add_component(made)
        return made

    def _move(self, occurrence: Event, shown: Event) -> str:
        """Gives the id that the shown occurrence has afterwards."""
        master = self.series.master if self.is_whole else None
        start, length = self._new_times(occurrence, zone_of((master or occurrence).start))
        if self.series.repeats and isinstance(start, datetime) != isinstance(occurrence.start, datetime):
            raise ToolError.argument("A repeating event cannot change between all-day and timed.", editing.IN_THE_APP)
        if not (self.series.repeats and self.is_whole):
            set_times(self.events[0], start, length)
            return self.given.event_id
        if not master:
            raise ToolError.argument("You have only single occurrences of this series.", "Use the scope occurrence.")
        has_new_start = self.given.start or self.given.first_day
        slot = start if has_new_start else self._in_zone(slot_of(occurrence), zone_of(master.start))
        shift = Shift(master, slot_of(occurrence), slot)
        moved_id = self.series.id_at(shift.moved(slot_of(shown)))
        shift.apply(self.series.exceptions, length if self.given.given_end else None, self.events)
        for one in self.events:
            if one is not master and absolute(slot_of(one)) == absolute(slot):
                set_times(one, start, length)
        return moved_id

    def _new_times(self, occurrence: Event, zone: tzinfo | None) -> tuple[date, timedelta]:
        was_timed, end = isinstance(occurrence.start, datetime), self.given.given_end
        start = self.given.start or self.given.first_day or occurrence.start
        is_timed = isinstance(start, datetime)
        if end and isinstance(end, datetime) != is_timed:
            raise ToolError.argument("Give start with end, or first_day with last_day.")
        zone = zone if was_timed else self.context.zone
        start = self._in_zone(start, zone)
        if end:
            return start, absolute(self._in_zone(end, zone)) - absolute(start)
        return start, length_of(occurrence) if is_timed == was_timed else timedelta(hours=1 if is_timed else 24)

    def _in_zone(self, value: date, own: tzinfo | None) -> date:
        """An event stays in its own zone, or floating, unless another is named."""
        if not isinstance(value, datetime):
            return value
        zone = ZoneInfo(self.given.time_zone) if self.given.time_zone else own
        return seen_in(value, zone) if zone else wall_time(value, self.context.zone)

    def _edit(self, event: Event) -> None:
        for name in self.given.clear:
            event.pop(name, None)
        editing.set_texts(event, self.given)
        removed = {one.lower() for one in self.given.remove_attendees}
        kept = [one for one in values_of(event, "ATTENDEE") if address_of(one) not in removed]
        event.pop("ATTENDEE", None)
        for one in kept:
            event.add("ATTENDEE", one)
        editing.invite(event, self.given.add_attendees, self.server)


def _undo_arguments(event: Event, given: EventChange, context: Context, attendees: Collection[str]) -> dict[str, Any]:
    """The arguments that set back what `given` changes."""
    added = [one for one in given.add_attendees if one.lower() not in attendees]
    earlier: dict[str, Any] = {"scope": given.scope, "add_attendees": given.remove_attendees, "remove_attendees": added}
    earlier["include_past"] = given.include_past
    texts = {"title": "SUMMARY", "location": "LOCATION", "description": "DESCRIPTION"}
    earlier |= {
        name: str(event.get(key, "")) for name, key in texts.items() if getattr(given, name) or name in given.clear
    }
    earlier["clear"] = [name for name in ("location", "description") if earlier.get(name) == ""]
    if given.start or given.first_day or given.given_end:
        start, length = event.start, length_of(event)
        if isinstance(start, datetime):
            zone = getattr(start.tzinfo, "key", None) if given.time_zone else None
            start = seen_in(start, context.zone).astimezone(UTC)
            return earlier | {"start": start, "end": start + length, "time_zone": zone}
        return earlier | {"first_day": start, "last_day": start + length - timedelta(1)}
    return earlier


def _zones(given: EventChange, context: Context) -> tuple[ZoneInfo, ZoneInfo]:
    return given.zone(context), context.zone


def find_update(given: EventChange, context: Context) -> Result[SavedEvent] | None:
    server = Server(context)
    if not (stored := server.find(given.event_id)):
        return None
    series = Series(stored)
    for key, _, event_id in (str(one.get(MARK, "")).partition(" ") for one in series.calendar.events):
        if key == context.idempotency_key and (event := series.occurrence(event_id)):
            told = notice(server, editing.attendees_of([event]), Message("the change"))
            card = card_of(series, event, _zones(given, context))
            return Result(SavedEvent(id=event_id, notice=told, **dict(card)), object=event_id)
    return None
