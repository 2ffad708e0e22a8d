"""Moves a whole series by the clock, so that its exceptions and its end stay with the same occurrences."""

from datetime import UTC, date, datetime, timedelta

from icalendar import Event, vRecur

from tools.builtin.calendar.events.series import slot_of, values_of
from tools.builtin.calendar.events.times import absolute, length_of, set_times, wall_time, zone_of
from tools.builtin.calendar.writes.editing import IN_THE_APP, put
from tools.plugin import ToolError

WEEK = ["MO", "TU", "WE", "TH", "FR", "SA", "SU"]


class Shift:
    """The move that takes one occurrence from `old` to `new`."""

    def __init__(self, master: Event, old: date, new: date) -> None:
        self.master, self.old_zone, self.new_zone = master, zone_of(master.start), zone_of(new)
        self.old, self.new = wall_time(old, self.old_zone), wall_time(new, self.new_zone)
        self.days = (self.new.date() - self.old.date()).days

    def apply(self, exceptions: list[Event], length: timedelta | None, changing: list[Event]) -> None:
        """An occurrence keeps its time if it was given one of its own, or is not among those that are changing."""
        for event in exceptions:
            slot = slot_of(event)
            if absolute(event.start) == absolute(slot) and any(event is one for one in changing):
                set_times(event, self.moved(slot), length or length_of(event))
            put(event, "RECURRENCE-ID", self.moved(slot))
        for rule in values_of(self.master, "RRULE"):
            self._move_rule(rule)
        for name in ("EXDATE", "RDATE"):
            values = [one.dt for listed in values_of(self.master, name) for one in listed.dts]
            self.master.pop(name, None)
            for value in values:
                self.master.add(name, self.moved(value))
        set_times(self.master, self.moved(self.master.start), length or length_of(self.master))

    def moved(self, value: object) -> date:
        if isinstance(value, datetime):
            return (wall_time(value, self.old_zone) + (self.new - self.old)).replace(tzinfo=self.new_zone)
        if isinstance(value, date):
            return value + timedelta(self.days)
        raise _too_intricate()

    def _move_rule(self, rule: vRecur) -> None:
        parts = {part for part in rule if part.startswith("BY")}
        if rule["FREQ"][0] in ("DAILY", "WEEKLY"):
            can_change_day = parts <= {"BYDAY"}
        else:
            is_in_every_month = self.old.month == self.new.month and max(self.old.day, self.new.day) <= 28
            can_change_day = not parts and is_in_every_month
        if parts & {"BYHOUR", "BYMINUTE", "BYSECOND"} or (self.days and not can_change_day):
            raise _too_intricate()
        if self.days and "BYDAY" in rule:
            for part in ("BYDAY", "WKST"):
                rule[part] = [WEEK[(WEEK.index(day) + self.days) % 7] for day in rule.get(part, ["MO"])]
        if "UNTIL" in rule:
            until = self.moved(rule["UNTIL"][0])
            rule["UNTIL"] = [until.astimezone(UTC) if isinstance(until, datetime) and until.tzinfo else until]


def _too_intricate() -> ToolError:
    return ToolError.argument("The rule by which this series repeats does not allow that move.", IN_THE_APP)
