from datetime import UTC, date, datetime, timedelta
from typing import Annotated, Literal
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import AwareDatetime, BaseModel, Field

from tools.plugin import Aliases, Arguments, Result, TimeZone, tool
from tools.testing import Bench

Stage = Annotated[Literal["in_progress", "finished", "none"], Aliases(finished=["done", "已完成"])]


class Everything(Arguments):
    stage: Stage | None = Field(None, description="A choice.")
    stages: list[Stage] = Field([], max_length=5, description="Several.")
    day: date | None = Field(None, description="A date.")
    at: AwareDatetime | None = Field(None, description="A time.")
    time_zone: TimeZone | None = Field(None, description="Its zone.")
    amount: float | None = Field(None, le=10**9, description="A number.")
    urgent: bool = Field(False, description="A switch.")
    order: str | None = Field(None, pattern=r"^SO-\d{6}$", examples=["SO-000000"], description="An id.")
    note: str = Field("", max_length=50, description="Text.")


class Seen(BaseModel):
    arguments: dict


@tool(title="Echo", use_when="testing.", cannot="do more.", group="test", version=1, label="test", effect="read")
def echo(arguments: Everything, context) -> Result[Seen]:
    """Gives its arguments back."""
    return Result(Seen(arguments=arguments.model_dump(mode="json", exclude_defaults=True)))


def read(zone="Asia/Shanghai", **arguments):
    result = Bench(time_zone=zone).run(echo, **arguments)
    return result["error"]["message"] if "error" in result else result["data"]["arguments"]


@pytest.mark.parametrize(
    ("name", "spellings", "meaning"),
    [
        ("stage", ["done", " DONE ", "已完成", "Finished"], "finished"),
        ("stage", ["In Progress", "in-progress"], "in_progress"),
        ("stage", ["None"], "none"),
        ("stages", ["done", ["已完成"], '["done"]'], ["finished"]),
        (
            "day",
            ["2027/1/15", "2027.01.15", "2027年1月15日", "２０２７－０１－１５", "20270115", 20270115],
            "2027-01-15",
        ),
        ("day", ["15 Jan 2027", "January 15th, 2027", "15/01/2027", "1/15/2027", "2027-01-15T09:00"], "2027-01-15"),
        ("at", ["2027-01-15 15:30", "2027/1/15 3:30 pm", "2027年1月15日(周五)下午3点半"], "2027-01-15T15:30:00+08:00"),
        ("at", ["2027-01-15 15:30 UTC+8", "2027年1月15日 下午3:30 北京时间"], "2027-01-15T15:30:00+08:00"),
        ("at", ["2027-07-15 09:00 America/New_York", "2027-07-15T09:00-04:00"], "2027-07-15T09:00:00-04:00"),
        ("at", ["2027-01-15T07:30Z", "15 Jan 2027 07:30 GMT"], "2027-01-15T07:30:00Z"),
        ("amount", ["1,200.5", " 1200.50 ", "１２００.５"], 1200.5),
        ("urgent", ["yes", "True", "是"], True),
        ("order", ["so-123456", "ＳＯ-123456 "], "SO-123456"),
        ("note", ["none"], "none"),
    ],
)
def test_each_spelling_gives_the_same_value(name, spellings, meaning):
    assert [read(**{name: spelling}) for spelling in spellings] == [{name: meaning}] * len(spellings)


def test_empty_values_are_left_out():
    assert read(stage="", day="null", at=None, amount="N/A", note="  ", unknown=None) == {}


def test_a_time_without_a_zone_is_in_the_named_zone_or_else_the_person_s():
    assert read("Europe/London", at="2027-07-15 09:00")["at"] == "2027-07-15T09:00:00+01:00"
    assert read(at="2027-07-15 09:00", time_zone="Europe/Berlin")["at"] == "2027-07-15T09:00:00+02:00"


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])  # Never on the same date.
def test_tomorrow_is_the_person_s_own(zone):
    days = [datetime.now(ZoneInfo(zone)).date(), read(zone, day="明天")["day"], datetime.now(ZoneInfo(zone)).date()]
    assert days[1] in {str(today + timedelta(1)) for today in days[::2]}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"stage": "unfinished"}, "the choices are in_progress, finished, none (did you mean finished?)"),
        ({"stages": ["done", "later"]}, "stages.1: the choices are"),
        ({"day": "03/04/2027"}, "day first or month first"),
        ({"day": "03/04/27"}, "give the full year"),
        ({"day": "Jan 15"}, "give the full year"),
        ({"day": "2027-02-30"}, "not a date that exists"),
        ({"day": "2027-13-01"}, "not a date that exists"),
        ({"at": "2027-01-15"}, "give the time of day"),
        ({"at": "2027-01-15 15:00 CST"}, "CST can mean several zones"),
        ({"at": "2027-03-14 02:30 America/New_York"}, "the clocks in America/New_York change then"),
        ({"at": "2027-11-07 01:30 America/New_York"}, "the clocks in America/New_York change then"),
        ({"amount": "1.200,50"}, "amount: Input should be a valid number"),
        ({"order": "123456"}, "write it like SO-000000"),
        ({"time_zone": "Beijing"}, "such as Asia/Shanghai"),
        ({"stag": "done"}, "the arguments are: stage, stages"),
    ],
)
def test_what_is_unclear_is_refused_with_its_cause(arguments, cause):
    assert cause in read(**arguments)


@settings(derandomize=True, database=None, max_examples=300, deadline=None)
@given(st.sampled_from(list(Everything.model_fields)), st.text('0123456789-/:.+ TZ年月日点下午pm[]"', max_size=24))
def test_any_text_is_refused_or_settles_after_one_pass(name, text):
    once = read(**{name: text})
    assert isinstance(once, str) or read(**once) == once


@settings(derandomize=True, database=None, max_examples=100, deadline=None)
@given(st.datetimes(datetime(1995, 1, 1), datetime(2090, 1, 1), timezones=st.just(UTC)))  # noqa: DTZ001
def test_written_forms_of_any_moment_are_read_back(moment):
    for form in ("%Y/%m/%d %H:%M", "%d %B %Y, %I:%M %p", "%Y年%m月%d日%H点%M分"):
        assert read("UTC", at=moment.strftime(form)) == {"at": f"{moment:%Y-%m-%dT%H:%M}:00Z"}
