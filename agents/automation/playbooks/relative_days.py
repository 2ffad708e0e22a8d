"""Works out which period the days in a call stood for, so that a playbook's runs move with the calendar.

The same dates can be described in several ways: on a Monday, "the last 7 days" and "last week" are equal.
So the person's words decide, and where they do not, the person is asked.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from agents.automation.playbooks import periods
from agents.automation.playbooks.expressions import day_named
from agents.automation.playbooks.periods import Period
from tools.imported.definitions import snake_case
from tools.plugin.inputs import KIND

FIXED, EACH_RUN = "fixed", "each-run"
ABOUT_NOW = timedelta(minutes=15)
_DAY = r"(\d{4}-\d\d-\d\d)([T ]\d\d:\d\d[\d:.+Z-]*)?"
_IN_CODE = re.compile(rf"""(?:(>=?|<=?|\bbetween|\band)[\w. (]{{0,25}}?)?(['"]){_DAY}\2""", re.IGNORECASE)
_STARTS = {"from", "start", "started", "first", "since", "after", "begin", "min", "gte", "gt", ">", ">=", "between"}
_ENDS = {"to", "end", "last", "until", "till", "before", "max", "lte", "lt", "<", "<=", "and"}


@dataclass(frozen=True)
class Day:
    """A date or time in a call's arguments."""

    argument: str
    written: str
    day: str
    clock: str  # What follows the date.
    edge: str  # Whether it is the `start` or the `end` of a period. Empty if it is neither.
    moment: datetime | None

    def as_placeholder(self, name: str) -> str:
        is_a_time = name.partition("-")[0] == "now"
        return f"{{{{ {name} }}}}" if is_a_time else f"{{{{ {name} }}}}{self.clock}"


@dataclass(frozen=True)
class Meaning:
    title: str
    names: tuple[str, ...]  # One for each day. A day with an empty name stays as it is.

    @property
    def id(self) -> str:
        return " to ".join(name or FIXED for name in self.names)


@dataclass(frozen=True)
class Question:
    id: str
    text: str
    choices: dict[str, str]


def zone_for(arguments: Mapping[str, Any], schema: Mapping[str, Any], own: ZoneInfo) -> ZoneInfo:
    declared = schema.get("properties", {})
    named = (value for name, value in arguments.items() if declared.get(name, {}).get(KIND) == "time-zone")
    return next(map(ZoneInfo, named), own)


def days_in(arguments: Mapping[str, Any], schema: Mapping[str, Any], zone: ZoneInfo) -> list[Day]:
    found = []

    def note(day: Day) -> str:
        found.append(day)
        return day.written

    with_days_replaced(arguments, schema, zone, note)
    return found


def with_days_replaced(
    arguments: Mapping[str, Any], schema: Mapping[str, Any], zone: ZoneInfo, replace: Callable[[Day], str]
) -> Any:
    def visit(value: Any, name: str, shape: Mapping[str, Any]) -> Any:
        if isinstance(value, dict):
            return {key: visit(part, key, shape.get("properties", {}).get(key, {})) for key, part in value.items()}
        if isinstance(value, list):
            return [visit(part, name, shape.get("items", {})) for part in value]
        if isinstance(value, str) and shape.get(KIND) == "code":
            return _IN_CODE.sub(in_code, value)
        if isinstance(value, str) and re.fullmatch(_DAY, value):
            # The gateway reads a time with no offset in this zone, which stays right when the clocks change.
            day = _day(name, value, snake_case(name).split("_"), zone if shape.get("format") == "date-time" else None)
            return replace(day) if day else value
        return value

    def in_code(found: re.Match[str]) -> str:
        written = found[3] + (found[4] or "")
        day = _day("day", written, [(found[1] or "").lower()], None)
        return found[0].replace(written, replace(day)) if day else found[0]

    return visit(dict(arguments), "", schema)


def _day(argument: str, written: str, hints: list[str], zone: ZoneInfo | None) -> Day | None:
    edge = "start" if _STARTS.intersection(hints) else "end" if _ENDS.intersection(hints) else ""
    with suppress(ValueError, OverflowError):
        moment = datetime.fromisoformat(written)
        plain = moment.astimezone(zone).replace(tzinfo=None).isoformat() if zone and moment.tzinfo else written
        return Day(argument, written, plain[:10], plain[10:], edge, moment if moment.tzinfo else None)
    return None


def spans_of(days: Sequence[Day]) -> Iterator[Sequence[Day]]:
    """A start with the end that is next to it, and each other day alone."""
    while days:
        length = 2 if {day.edge for day in days[:2]} == {"start", "end"} else 1
        yield days[:length]
        days = days[length:]


@dataclass(frozen=True)
class CallOrigin:
    """What a call was made for, and when."""

    words: str  # Empty for a form, whose dates do not show that those very days are meant.
    typed: str  # The arguments before the gateway read them, which may say "yesterday".
    days: Mapping[str, str]
    is_read: bool

    def meaning_of(self, span: Sequence[Day]) -> Meaning | None:
        """None if the days can be meant in more than one way."""
        is_written = [day.day in self.words for day in span]
        if all(is_written):
            return _fixed(span)
        said = periods.periods_in(self.words) or periods.periods_in(self.typed)
        if any(is_written):
            others = [day for day, written in zip(span, is_written, strict=True) if not written]
            names = {one.names[0] for one in self._meanings(others, said or [periods.day(0)])}
            found = [Meaning("", tuple("" if written else name for written in is_written)) for name in names]
        elif said:
            found = self._meanings(span, said) or self._meanings(span, _between(said))
        elif periods.names_a_date(self.words):
            found = []
        else:
            found = self._usual_meanings(span)
        return found[0] if len(found) == 1 else None

    def choices_for(self, span: Sequence[Day]) -> list[Meaning]:
        today = date.fromisoformat(self.days["today"])
        away = [(date.fromisoformat(day.day) - today).days for day in span]
        found = [*self._meanings(span, periods.periods_in(self.words)), *self._usual_meanings(span)]
        if max(map(abs, away)) < 10_000:
            apart = tuple(periods.day(days) for days in away)
            found.append(Meaning(" – ".join(one.title for one in apart), tuple(one.starts[0] for one in apart)))
        return _distinct([*found, _fixed(span)])

    def _usual_meanings(self, span: Sequence[Day]) -> list[Meaning]:
        """An argument such as `quarter_of` says which kind of period it is about."""
        unit = next((unit for unit in periods.CALENDAR_UNITS if unit in span[0].argument), None)
        usual = periods.periods_of(unit) if unit else periods.usual_periods()
        if len(span) == 1:  # One day alone is too little to suggest a less usual way of ending a period.
            usual = [Period(one.title, one.starts, one.ends[: 2 if "now" in one.ends else 1]) for one in usual]
        return self._meanings(span, usual)

    def _meanings(self, span: Sequence[Day], candidates: Iterable[Period]) -> list[Meaning]:
        found = (Meaning(period.title, tuple(self._name_of(day, period) for day in span)) for period in candidates)
        return _distinct(one for one in found if all(one.names))

    def _name_of(self, day: Day, period: Period) -> str:
        names = {"start": period.starts, "end": period.ends}.get(day.edge, period.starts + period.ends)
        return next((name for name in names if self._is(day, name)), "")

    def _is(self, day: Day, name: str) -> bool:
        value = day_named(name, self.days) or ""
        if "T" not in value:
            return value == day.day
        if not (self.is_read and day.moment) or day.clock[1:6] in ("00:00", "23:59"):
            return False
        return abs(day.moment - datetime.fromisoformat(value)) <= ABOUT_NOW


def _between(said: list[Period]) -> list[Period]:
    """As in "from last week to tomorrow", or "since last month"."""
    return [Period("", first.starts, last.ends) for first in said for last in (*said, periods.day(0))]


def _fixed(span: Sequence[Day]) -> Meaning:
    return Meaning(_("The same dates at every run"), ("",) * len(span))


def _distinct(meanings: Iterable[Meaning]) -> list[Meaning]:
    first_of_each: dict[tuple[str, ...], Meaning] = {}
    for meaning in meanings:
        first_of_each.setdefault(meaning.names, meaning)
    return list(first_of_each.values())


def question_about(span: Sequence[Day], meanings: Iterable[Meaning]) -> Question:
    first, last = span[0].day, span[-1].day
    if len(span) == 1:
        text = _("Which day do you mean by %(day)s?") % {"day": first}
    else:
        text = _("Which period do you mean by %(first)s to %(last)s?") % {"first": first, "last": last}
    choices = {one.id: one.title for one in meanings} | {EACH_RUN: _("Ask me at each run")}
    return Question(" ".join(f"{day.argument}={day.written}" for day in span), text, choices)
