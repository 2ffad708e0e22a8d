"""Reads dates and times as people and models spell them. Whatever is ambiguous is refused."""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from dateutil import parser

from common.translation.messages import MessageError
from tools.plugin.inputs import zone_names

_DAYS_AHEAD = {"today": 0, "tomorrow": 1, "yesterday": -1, "今天": 0, "今日": 0, "明天": 1, "明日": 1, "昨天": -1}
_DAYS_AHEAD |= {"大后天": 3, "大前天": -3, "后天": 2, "前天": -2}
_RELATIVE = re.compile("|".join(_DAYS_AHEAD), re.I)
_CHINESE_DATE = re.compile(r"(\d{4}) ?年 ?(\d\d?) ?月 ?(\d\d?) ?[日号]?")
_CHINESE_TIME = re.compile(r"(凌晨|早上|上午|中午|下午|晚上)? ?(\d\d?) ?(?:[点时] ?(半|\d\d?)?分?整?|:(\d\d)$)")
_NUMERIC_DATE = re.compile(r"(\d{4})[./](\d\d?)[./](\d\d?)")
_DAY_OR_MONTH_FIRST = re.compile(r"(?<![\d./-])(\d\d?)[./-](\d\d?)[./-](\d{4})")
_ZONE_NAME = re.compile(r"[\[(]?([A-Za-z_]+(?:/[A-Za-z_-]+)+)[\])]?")
_BLANKS = (datetime(2000, 1, 1, 0, 0), datetime(2004, 3, 2, 1, 0))  # noqa: DTZ001


class Unclear(MessageError, ValueError):
    pass


def read_date(text: str, zone: ZoneInfo) -> date:
    return _read(text, zone)[0].date()


def read_moment(text: str, zone: ZoneInfo) -> datetime:
    moment, has_time, named_zone = _read(text, zone)
    if not has_time:
        raise Unclear("give the time of day too, as in 2030-01-31T14:00")
    if moment.tzinfo:
        return moment
    first, second = (moment.replace(tzinfo=named_zone, fold=fold) for fold in (0, 1))
    if first.utcoffset() != second.utcoffset():
        raise Unclear("the clocks in {zone} change then, so give the time with its offset from UTC", zone=named_zone)
    return first


def _read(text: str, zone: ZoneInfo) -> tuple[datetime, bool, ZoneInfo]:
    text = unicodedata.normalize("NFKC", text[:100]).replace("北京时间", " Asia/Shanghai ")
    if (named := _ZONE_NAME.search(text)) and named[1] in zone_names():
        text, zone = text.replace(named[0], " "), ZoneInfo(named[1])
    text = _in_plain_figures(text.strip(), datetime.now(zone).date())
    with suppress(ValueError):
        return datetime.fromisoformat(text), len(text) > 10, zone
    try:
        # What the text leaves out is taken from the default, and so differs between the two.
        one, other = (parser.parse(text, default=blank, tzinfos=_offset) for blank in _BLANKS)
    except (parser.ParserError, OverflowError):
        raise Unclear("this is not a date that exists; write it like 2030-01-31 or 2030-01-31T14:00") from None
    if one.date() != other.date() or str(one.year) not in text:
        raise Unclear("give the full year, the month and the day, as in 2030-01-31")
    return one, one.hour == other.hour, zone


def _in_plain_figures(text: str, today: date) -> str:
    text = _RELATIVE.sub(lambda word: f"{today + timedelta(_DAYS_AHEAD[word[0].lower()])} ", text)
    for pattern in (_CHINESE_DATE, _NUMERIC_DATE):
        text = pattern.sub(lambda found: f"{found[1]}-{int(found[2]):02}-{int(found[3]):02} ", text)
    text = _DAY_OR_MONTH_FIRST.sub(_year_first, text)
    text = re.sub(r"\(?(?:星期|周)[一二三四五六日天]\)?", " ", text)
    if not text.isascii():
        text = _CHINESE_TIME.sub(_clock_time, text)
    # The parser would read UTC+8 as POSIX does, eight hours behind.
    return " ".join(re.sub(r"(?:UTC|GMT)(?=[+-])", "", text).split())


def _year_first(found: re.Match[str]) -> str:
    month, day = sorted(map(int, found.groups()[:2]))
    if month != day <= 12:
        raise Unclear("this could be day first or month first; write it like 2030-01-31")
    return f"{found[3]}-{month:02}-{day:02}"


def _clock_time(found: re.Match[str]) -> str:
    part, hour, minutes = found[1], int(found[2]), found[3] or found[4] or "0"
    if hour == 12 and part in ("晚上", "凌晨"):
        raise Unclear("midnight could belong to either day; write it like 2030-01-31T00:00")
    if hour < 12 and (part in ("下午", "晚上") or (part == "中午" and hour < 3)):
        hour += 12
    return f" {hour:02}:{30 if minutes == '半' else int(minutes):02}"


def _offset(name: str | None, seconds: int | None) -> tzinfo | None:
    if name and name not in ("UTC", "GMT", "Z"):
        raise Unclear("{name} can mean several zones; use an offset, or a name such as America/New_York", name=name)
    if seconds is None:
        return None
    return timezone(timedelta(seconds=seconds)) if seconds else UTC
