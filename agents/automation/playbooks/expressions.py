"""Placeholders and conditions. They only look values up and compare them: nothing is evaluated."""

import operator
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from typing import Any

from dateutil.relativedelta import relativedelta

from agents.runtime.errors import StepFailed
from tools.plugin.inputs import KIND

_DAY = r"today|now|(?:last_)?(?:week|month|quarter|year)_(?:start|end)"
_STEP = r" ?[+-] ?\d{1,4}[mh]?"
_PATH = rf"(?:{_DAY})(?:{_STEP}){{1,2}}|\w+(?:\.\w+)*"
PLACEHOLDER = re.compile(rf"\{{\{{ *({_PATH}) *\}}\}}")
_IN_CODE = re.compile(rf"(?P<quote>['\"]?){PLACEHOLDER.pattern}(?P<clock>[T ]\d\d:[\d:.+Z-]+)?(?P=quote)")
_QUOTED = re.compile(r"""('[^'\\\n]*'|"[^"\\\n]*")""")
_UNCLEAR = re.compile(r"""['"`#$]|--|/\*""")
_CONDITION = re.compile(rf"(not )?({_PATH})(?: *(==?|!=|<=?|>=?| contains ) *(\S.*))?")
_COUNTED_DAY = re.compile(rf"({_DAY})((?:{_STEP}){{0,2}})")
_LENGTHS = {"": relativedelta(days=1), "m": relativedelta(months=1), "h": relativedelta(hours=1)}
_NOW = "_now"  # No input or step can have this name.
_DATE = re.compile(r"\d{4}-\d\d-\d\d(?:$|[T ])")
_NUMBER = re.compile(r"-?(?:\d{1,18}|\d{1,3}(?:,\d{3}){1,5})(?:\.\d{1,18})?")
_ORDER: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_WORDS = {"true": True, "yes": True, "false": False, "no": False, "null": None, "none": None}
Names = Mapping[str, Any]


class OnePage(list[Any]):
    """Rows that are only the first page of a longer list."""


def days_from(today: date) -> dict[str, str]:
    days = {"today": today, "yesterday": today - timedelta(1), "tomorrow": today + timedelta(1)}
    periods = {
        "week": (today - timedelta(today.weekday()), relativedelta(weeks=1)),
        "month": (today.replace(day=1), relativedelta(months=1)),
        "quarter": (date(today.year, today.month - (today.month - 1) % 3, 1), relativedelta(months=3)),
    }
    for name, (start, length) in periods.items():
        days |= {f"{name}_start": start, f"last_{name}_start": start - length, f"last_{name}_end": start - timedelta(1)}
    return {name: day.isoformat() for name, day in days.items()}


DAY_NAMES = frozenset(days_from(date(2000, 1, 1)))


def days_at(local_time: datetime) -> dict[str, str]:
    return days_from(local_time.date()) | {_NOW: local_time.astimezone(UTC).isoformat(timespec="seconds")}


def _further_days(today: date) -> dict[str, date]:
    """These names are not reserved: an input or step that has one of them comes first."""
    year = date(today.year, 1, 1)
    return {
        "week_end": today + timedelta(6 - today.weekday()),
        "month_end": today + relativedelta(day=31),
        "quarter_end": today + relativedelta(months=-today.month % 3, day=31),
        "year_start": year,
        "year_end": date(today.year, 12, 31),
        "last_year_start": year - relativedelta(years=1),
        "last_year_end": year - timedelta(1),
    }


def day_named(path: str, names: Names) -> str | None:
    """A day's name, or one with days, months or hours counted from it, such as `month_start-3m`."""
    if not (found := _COUNTED_DAY.fullmatch(path)):
        return names.get(path) if path in DAY_NAMES else None
    day = _further_days(date.fromisoformat(names["today"])).get(found[1])
    day = day or (datetime.fromisoformat(names[_NOW]) if found[1] == "now" else date.fromisoformat(names[found[1]]))
    for sign, count, unit in re.findall(r"([+-]) ?(\d+)([mh]?)", found[2]):
        day += _LENGTHS[unit] * int(sign + count)
    return day.isoformat()


def first_name(path: str) -> str:
    return "today" if _COUNTED_DAY.fullmatch(path) else path.partition(".")[0]


def paths_in(template: Any) -> Iterator[str]:
    if isinstance(template, str):
        yield from PLACEHOLDER.findall(template)
    elif isinstance(template, dict | list):
        for part in template.values() if isinstance(template, dict) else template:
            yield from paths_in(part)


def look_up(path: str, names: Names) -> Any:
    if path not in names and (day := day_named(path, names)):
        return day
    first, *fields = path.split(".")
    if first not in names:
        raise StepFailed("Nothing is called {name}.", name=first)
    value = names[first]
    for name in fields:
        value = _field(value, name, path)
    return value


def _field(value: Any, name: str, path: str) -> Any:
    if value is None:
        return None
    if isinstance(value, list):
        if name.isdecimal():
            return value[int(name)] if int(name) < len(value) else None
        if name == "count":
            return len(complete_list(value, path))
        return type(value)(_field(row, name, path) for row in value)
    if isinstance(value, dict) and name in value:
        return value[name]
    names = ", ".join(value) if isinstance(value, dict) else "-"
    raise StepFailed("{path} has no value. The fields there are: {names}.", path=path, names=names)


def complete_list(rows: Any, path: str) -> list[Any]:
    if isinstance(rows, OnePage):
        raise StepFailed("{path} is only one page of a longer list. Narrow the search.", path=path)
    if not isinstance(rows, list | None):
        raise StepFailed("{path} is not a list.", path=path)
    return rows or []


def filled(template: Any, names: Names, schema: Mapping[str, Any]) -> Any:
    """A placeholder that stands alone keeps its value's type, unless the argument is text."""
    if isinstance(template, dict):
        properties = schema.get("properties", {})
        return {name: filled(part, names, properties.get(name, {})) for name, part in template.items()}
    if isinstance(template, list):
        return [filled(part, names, schema.get("items", {})) for part in template]
    if not isinstance(template, str):
        return template
    if schema.get(KIND) == "code":
        _require_whole_literals(template)
        return _IN_CODE.sub(lambda found: _literal(found[2], found["clock"] or "", names), template)
    if alone := PLACEHOLDER.fullmatch(template):
        value = look_up(alone[1], names)
        if schema.get("type") == "string" and value is not None:
            return str(value) if type(value) is int else as_text(value)
        return complete_list(value, alone[1]) if isinstance(value, list) else value
    return text_from(template, names)


def text_from(template: str, names: Names) -> str:
    return PLACEHOLDER.sub(lambda found: as_text(look_up(found[1], names)), template)


def _require_whole_literals(code: str) -> None:
    """Within a longer string, the quotes that a value gets would end that string instead."""
    parts = _QUOTED.split(_IN_CODE.sub(lambda found: "\0", code))
    is_in_a_string = "\0" in "".join(parts[1::2])
    if is_in_a_string or ("\0" in "".join(parts) and _UNCLEAR.search("".join(parts[::2]))):
        raise StepFailed("In code, a placeholder must be a whole value, and there can be no comment or stray quote.")


def _literal(path: str, clock: str, names: Names) -> str:
    """Writes the value as a literal that SQL and Python read alike, and that cannot break out of its quotes."""
    value = look_up(path, names)
    if type(value) in (int, float) and not clock:
        return f"({value})"
    if not isinstance(value, str) or not value.isprintable() or re.search(r"['\"\\]", value):
        raise StepFailed(
            "{path} goes into code, so it must be a number, or one line with no quote or backslash.", path=path
        )
    return f"'{value}{clock}'"


def as_text(value: Any) -> str:
    match value:
        case None:
            return "-"
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{value:,.2f}".removesuffix(".00") if value == round(value, 2) else str(value)
        case list():
            gap = "\n" if any(isinstance(item, dict) or "\n" in str(item) for item in value) else ", "
            items = [*value, "…"] if isinstance(value, OnePage) else value
            return gap.join(map(as_text, items)) or "-"
        case dict():
            return "; ".join(f"{name.replace('_', ' ')}: {as_text(part)}" for name, part in value.items())
    return str(value)


@dataclass(frozen=True)
class Condition:
    text: str
    is_negated: bool
    path: str
    test: str
    other: str

    @classmethod
    def read(cls, text: str) -> "Condition":
        if not (found := _CONDITION.fullmatch(text.strip())):
            raise StepFailed("“{text}” is not a condition. Write it like: amount > 1000", text=text)
        if re.search(r" (?:and|or|且|或) |&&|\|\|", _QUOTED.sub("_", found[4] or ""), re.I):
            raise StepFailed(
                "Write “{text}” as separate conditions, which must all hold, or put its text in quotes.", text=text
            )
        if found[3] in _ORDER and not re.fullmatch(rf"{_PATH}|{_NUMBER.pattern}|['\"]?\d{{4}}-\d\d-\d\d.*", found[4]):
            raise StepFailed("“{text}” needs two numbers or two dates.", text=text)
        return cls(text, bool(found[1]), found[2], (found[3] or "").strip(), found[4] or "")

    def holds(self, names: Names) -> bool:
        value = look_up(self.path, names)
        return self.is_negated != bool(self._compared(value, self._other(value, names)) if self.test else value)

    def _other(self, value: Any, names: Names) -> Any:
        if _NUMBER.fullmatch(self.other):
            return float(self.other.replace(",", ""))
        # Beside a text that is no date, a word such as month_end is just a word.
        is_word = self.other.isidentifier() and self.other not in names and not _DATE.match(str(value))
        if re.fullmatch(_PATH, self.other) and ("." in self.other or first_name(self.other) in names) and not is_word:
            return look_up(self.other, names)
        return _WORDS.get(self.other.lower(), self.other.strip("'\"“”"))

    def _compared(self, value: Any, other: Any) -> bool:
        if self.test == "contains":
            return self._text(other) in (map(self._text, value) if isinstance(value, list) else self._text(value))
        if type(other) in (int, float) and isinstance(value, str) and _NUMBER.fullmatch(value):
            value = float(value.replace(",", ""))
        if self.test not in _ORDER:
            return (self._text(value) == self._text(other)) == (self.test != "!=")
        if value is None or other is None:
            return False
        if {type(value), type(other)} <= {int, float}:
            return _ORDER[self.test](value, other)
        if all(isinstance(one, str) and _DATE.match(one) for one in (value, other)):
            return _ORDER[self.test](value[:10], other[:10])
        raise StepFailed("“{text}” needs two numbers or two dates.", text=self.text)

    @staticmethod
    def _text(value: Any) -> str:
        return format(value, ".15g") if type(value) in (int, float) else as_text(value).casefold()
