"""The periods that people name, in English and Chinese, each as the placeholders that can begin and end it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext as _

UNITS = {
    "hour": "hour|小时|钟头",
    "day": "day|天|日",
    "week": "week|周|星期|礼拜",
    "month": "month|月",
    "quarter": "quarter|季度|季",
    "year": "year|年",
}
CALENDAR_UNITS = ("week", "month", "quarter", "year")
USUAL_DAY_COUNTS = (7, 14, 30, 60, 90)
_MONTHS_IN = {"month": 1, "quarter": 3, "year": 12}
# A period's last day comes first. Some tools and queries take the day after it instead.
_UP_TO_NOW = ("now", "today", "tomorrow", "yesterday")
_DAYS = {
    -2: "day before yesterday|前天",
    -1: "(?<!before )yesterday|昨[天日晚]|last night",
    0: "today|tonight|this (?:morning|afternoon|evening)|今[天日晚早]",
    1: "(?<!after )tomorrow|明[天日晚早]",
    2: "day after tomorrow|后天",
}
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_ENGLISH_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_NUMBERS = {word: number for number, word in enumerate(_ENGLISH_NUMBERS, 1)}
_NUMBERS |= {"fourteen": 14, "thirty": 30, "sixty": 60, "ninety": 90, "两": 2}
_DIGITS = "一二三四五六七八九"
_COUNT = rf"(?<![\d.])\d{{1,3}}|\b(?:{'|'.join(_NUMBERS)})\b|两|[{_DIGITS}]?十[{_DIGITS}]?|[{_DIGITS}]"
_BACK, _AHEAD = "last|past|previous|prior|recent|最近|过去|近|前", "next|coming|未来|接下来的?|今后"
_MONTH_NAMES = "january|february|march|april|june|july|august|september|october|november|december"
_CALENDAR_DATE = re.compile(
    rf"\b(?:{_MONTH_NAMES}|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec|q[1-4]|20\d\d)\b|\b(?:in|of|since|\d+) may\b"
    rf"|\bmay \d|[\d十{_DIGITS}] ?(?:月|季度)|\d{{4}} ?年|\b\d\d?/\d\d?\b",
    re.ASCII,
)


@dataclass(frozen=True)
class Period:
    title: str
    starts: tuple[str, ...]
    ends: tuple[str, ...]


def names_a_date(words: str) -> bool:
    """As "December" does. It may mean that month for good, or whichever month is the last."""
    return bool(_CALENDAR_DATE.search(words.lower()))


def periods_in(words: str) -> list[Period]:
    """All that the words can mean. The dates that were used then tell which they did mean."""
    words = " ".join(words.lower().replace("_", " ").replace("the last", "past").split())
    found = [day(away) for away, pattern in _DAYS.items() if re.search(pattern, words)]
    for unit, names in UNITS.items():
        found += _counted_in(words, unit, names)
        if unit not in CALENDAR_UNITS:
            continue
        if re.search(rf"(?:this |current |[本这今当]个?)(?:{names})|{unit}[ -]to[ -]date|\b{unit[0]}td\b", words):
            found += this(unit)
        if re.search(rf"(?:last |past |previous |prior |[上去]个?)(?:{names})", words):
            found.append(last(unit))
        if re.search(rf"(?:next |coming |[下明]个?)(?:{names})", words):
            found.append(following(unit))
    for number, name in enumerate(_WEEKDAYS):
        if re.search(rf"{name}|(?:周|星期|礼拜)[{'日天' if name == 'sunday' else _DIGITS[number]}]", words):
            found += _weekdays(number)
    return found


def usual_periods() -> list[Period]:
    calendar = [period for unit in CALENDAR_UNITS for period in periods_of(unit)]
    return [*map(day, (0, -1, 1)), *calendar, *map(last_days, USUAL_DAY_COUNTS)]


def periods_of(unit: str) -> list[Period]:
    return [*this(unit), last(unit), following(unit)]


def _counted_in(words: str, unit: str, names: str) -> Iterator[Period]:
    length = rf"({_COUNT})[ -]?个?(?:{names})s?"
    back = [_number(count) for count in re.findall(rf"(?:{_BACK}) ?{length}", words)]
    if re.search(rf"past {unit}", words):
        back.append(1)
    for count in back:
        yield from _last_several(count, unit)
    if unit in ("day", "week"):
        days = 7 if unit == "week" else 1
        for count in re.findall(rf"(?:{_AHEAD}) ?{length}", words):
            yield _next_days(_number(count) * days)
        for count in re.findall(rf"{length}(?: ago|前)", words):
            yield day(-_number(count) * days)
        for one, other in re.findall(rf"\bin {length}|{length}[后内]", words):
            yield day(_number(one or other) * days)


def _number(text: str) -> int:
    if text.isdecimal():
        return int(text)
    if text in _NUMBERS:
        return _NUMBERS[text]
    tens, has_tens, ones = text.rpartition("十")
    number = _DIGITS.index(ones) + 1 if ones else 0
    return number + 10 * (_DIGITS.index(tens) + 1) if has_tens else number


def _away(days: int) -> str:
    return {-1: "yesterday", 0: "today", 1: "tomorrow"}.get(days, f"today{days:+}")


def day(away: int) -> Period:
    titles = {-1: _("Yesterday"), 0: _("Today"), 1: _("Tomorrow")}
    distance = _("%(count)d days before each run") if away < 0 else _("%(count)d days after each run")
    ends = (_away(away), _away(away + 1))
    return Period(titles.get(away) or distance % {"count": abs(away)}, ends[:1], ends if away else ("now", *ends))


def this(unit: str) -> list[Period]:
    so_far, whole = {
        "week": (_("This week so far"), _("All of this week")),
        "month": (_("This month so far"), _("All of this month")),
        "quarter": (_("This quarter so far"), _("All of this quarter")),
        "year": (_("This year so far"), _("All of this year")),
    }[unit]
    start, end = f"{unit}_start", f"{unit}_end"
    ends = (end, f"{end}+1", *_working_week_end(unit, start))
    return [Period(so_far, (start,), _UP_TO_NOW), Period(whole, (start, "today"), ends)]


def last(unit: str) -> Period:
    titles = {"week": _("Last week"), "month": _("Last month"), "quarter": _("Last quarter"), "year": _("Last year")}
    start = f"last_{unit}_start"
    return Period(titles[unit], (start,), (f"last_{unit}_end", f"{unit}_start", *_working_week_end(unit, start)))


def _working_week_end(unit: str, start: str) -> list[str]:
    return [f"{start}+4"] if unit == "week" else []


def following(unit: str) -> Period:
    titles = {"week": _("Next week"), "month": _("Next month"), "quarter": _("Next quarter"), "year": _("Next year")}
    if unit == "week":
        return Period(titles[unit], ("week_start+7",), ("week_end+7", "week_end+8", "week_start+11"))
    after = f"{unit}_start+{2 * _MONTHS_IN[unit]}m"
    return Period(titles[unit], (f"{unit}_end+1",), (f"{after}-1", after))


def last_days(count: int) -> Period:
    title = _("The last %(count)d days") % {"count": count}
    return Period(title, (f"now-{count}", _away(1 - count), _away(-count)), _UP_TO_NOW)


def _next_days(count: int) -> Period:
    title = _("The next %(count)d days") % {"count": count}
    return Period(title, ("now", "today", "tomorrow"), (_away(count - 1), _away(count), _away(count + 1)))


def _last_several(count: int, unit: str) -> Iterator[Period]:
    if unit == "hour":
        yield Period(_("The last %(count)d hours") % {"count": count}, (f"now-{count}h",), ("now",))
        return
    if unit == "day":
        yield last_days(count)
        return
    if unit == "week":
        yield last_days(7 * count)
        whole, but_one = str(7 * count), str(7 * count - 7)
    else:
        months = count * _MONTHS_IN[unit]
        starts = (f"today-{months}m", f"today-{months}m+1", _away(-30 * months), _away(1 - 30 * months))
        yield Period(_("The last %(count)d months") % {"count": months}, starts, _UP_TO_NOW)
        whole, but_one = f"{months}m", f"{months - _MONTHS_IN[unit]}m"
    if count > 1:
        start = f"{unit}_start"
        yield Period(_("The whole ones before the present one"), (f"{start}-{whole}",), (f"last_{unit}_end", start))
        ends = (*_UP_TO_NOW, f"{unit}_end")
        yield Period(_("The present one and those before it"), (f"{start}-{but_one}",), ends)


def _weekdays(number: int) -> Iterator[Period]:
    titles = {-7: _("%(day)s of last week"), 0: _("%(day)s of this week"), 7: _("%(day)s of next week")}
    for week, title in titles.items():
        name = f"week_start{week + number:+}".removesuffix("+0")
        yield Period(title % {"day": WEEKDAYS[number]}, (name,), (name,))
