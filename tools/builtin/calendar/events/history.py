"""A change to a series leaves alone the meetings that have begun. They are the record of what took place.

The series stays one stored event, so that the change is one write, which happens wholly or not at all.
"""

from copy import deepcopy
from datetime import UTC, datetime, tzinfo

from icalendar import Event

from tools.builtin.calendar.events.series import Series, slot_of, values_of
from tools.builtin.calendar.events.times import absolute, seen_in
from tools.builtin.calendar.inputs import EventChoice
from tools.builtin.calendar.writes.editing import IN_THE_APP
from tools.plugin import ToolError

MAX_PAST = 2000
LONG_AGO = datetime(1970, 1, 1, tzinfo=UTC)


class History:
    """`past` is empty unless the choice is of a series that has both begun and not yet ended."""

    def __init__(self, series: Series, choice: EventChoice, zone: tzinfo) -> None:
        self.series = series
        self.next: Event | None = None
        self.past: dict[str, Event] = {}
        if series.repeats and choice.scope == "series" and not choice.include_past:
            now = datetime.now(zone)
            self.next = next((one for one in series.after(now) if seen_in(one.start, zone) >= now), None)
            if self.next:
                begun = series.between(LONG_AGO.astimezone(zone), now)
                self.past = {self._id(one): one for one in begun if seen_in(one.start, zone) < now}

    def is_past(self, occurrence: Event) -> bool:
        return self._id(occurrence) in self.past

    def pin(self) -> list[Event]:
        """Makes each past occurrence an exception, which no change to the rule reaches. Gives all other events."""
        if len(self.past) > MAX_PAST:
            raise ToolError.argument("This series has too many past occurrences to keep them as they were.", IN_THE_APP)
        changing = [one for one in self.series.calendar.events if "RECURRENCE-ID" not in one or not self.is_past(one)]
        pinned = set(map(self._id, self.series.exceptions))
        for event_id, occurrence in self.past.items():
            if event_id not in pinned:
                self.series.calendar.add_component(deepcopy(occurrence))
        return changing

    def end_series(self, master: Event) -> None:
        """Ends the rule with the last occurrence that has begun, and takes out whatever would still come."""
        last = max(map(slot_of, self.past.values()), key=absolute)
        if isinstance(last, datetime) and last.tzinfo:
            last = last.astimezone(UTC)
        for rule in values_of(master, "RRULE"):
            rule.pop("COUNT", None)
            rule["UNTIL"] = [last]
        calendar, dropped = self.series.calendar, [one for one in self.series.exceptions if not self.is_past(one)]
        calendar.subcomponents = [one for one in calendar.subcomponents if not any(one is other for other in dropped)]
        for occurrence in list(self.series.after(LONG_AGO)):
            if not self.is_past(occurrence):
                master.add("EXDATE", slot_of(occurrence))

    def _id(self, occurrence: Event) -> str:
        return self.series.id_at(slot_of(occurrence))
