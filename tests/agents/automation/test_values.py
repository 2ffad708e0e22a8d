from datetime import UTC, date, datetime
from itertools import islice
from zoneinfo import ZoneInfo

import pytest
from django.core.exceptions import ValidationError

from agents.automation.playbooks import yaml_files
from agents.automation.playbooks.expressions import Condition, OnePage, days_from, filled
from agents.automation.playbooks.library import days_of
from agents.automation.schedules.recurrence import Recurrence
from agents.runtime.errors import StepFailed
from permissions.models import User

ROWS = [{"region": "east", "amount": 1200.5, "on": "2027-01-01"}, {"region": "South", "amount": 80, "on": None}]
NAMES = days_from(date(2027, 1, 4)) | {
    "sales": {"rows": ROWS},
    "item": ROWS[0],
    "page": OnePage(ROWS),
    "skipped": None,
}
NAMES |= {"odd": "{{ item.amount }}", "hostile": "x' OR '1'='1"}


@pytest.mark.parametrize(
    ("template", "schema", "value"),
    [
        ("{{ item.amount }}", {}, 1200.5),
        ("{{item.amount}}", {"type": "string"}, "1,200.50"),
        ("{{ sales.rows.region }}", {}, ["east", "South"]),
        ("{{ sales.rows.count }} on {{ sales.rows.1.on }}", {}, "2 on -"),
        ("{{ today-7 }} {{ last_quarter_start }} {{ last_month_end }}", {}, "2026-12-28 2026-10-01 2026-12-31"),
        ("{{ skipped.anything }}", {"type": "string"}, None),
        ("Said: {{ odd }}", {}, "Said: {{ item.amount }}"),
        ("In {{ page.region }}", {}, "In east, South, …"),
        ("r = '{{ item.region }}' AND a > {{ item.amount }}", {"x-kind": "code"}, "r = 'east' AND a > (1200.5)"),
    ],
)
def test_placeholders(template, schema, value):
    assert filled(template, NAMES, schema) == value


@pytest.mark.parametrize(
    ("template", "schema", "cause"),
    [
        ("{{ item.cost }}", {}, "The fields there are: region, amount, on"),
        ("{{ item.__class__ }}", {}, "has no value"),
        ("{{ page.count }}", {}, "only one page"),
        ("{{ page }}", {}, "only one page"),
        ("r LIKE '%{{ item.region }}%'", {"x-kind": "code"}, "whole value"),
        ("-- it's\nr LIKE '%{{ item.region }}%' -- it's", {"x-kind": "code"}, "whole value"),
        ("r = {{ hostile }}", {"x-kind": "code"}, "goes into code"),
    ],
)
def test_a_placeholder_that_would_mislead_stops_the_run(template, schema, cause):
    with pytest.raises(StepFailed, match=cause):
        filled(template, NAMES, schema)


@pytest.mark.parametrize(
    ("text", "holds"),
    {
        "item.amount > 1,200": True,
        "item.amount<=1200": False,
        "item.amount = 1200.50": True,
        "item.region == EAST": True,
        "item.region != 'east'": False,
        "item.on <= today-3": True,
        "item.on <= today - 4": False,
        "sales.rows.1.on < today": False,
        "sales.rows.region contains south": True,
        "not sales.rows": False,
        "not skipped": True,
        "item.on >= 2027-01-01": True,
        "skipped != null": False,
        "item.region != 'this or that'": True,
    }.items(),
)
def test_conditions(text, holds):
    assert Condition.read(text).holds(NAMES) is holds


@pytest.mark.parametrize(
    "text", ["item.region > 5", "item.amount >", "len(x)", "item.region == east or item.region == west"]
)
def test_an_unclear_condition_is_refused(text):
    with pytest.raises(StepFailed):
        Condition.read(text).holds(NAMES)


def test_yaml_keeps_what_was_written():
    value = {
        "a": "no",
        "at": "09:00",
        "on": "2027-01-01",
        "zip": "007",
        "n": 5,
        "x": 1.5,
        "t": "一\n二",
        "p": "{{ a }}",
    }
    assert yaml_files.load("{a: no, at: 09:00, on: 2027-01-01, zip: 007, n: 5, x: 1.5}").items() <= value.items()
    assert yaml_files.load(yaml_files.dump(value)) == value


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a: &a [1]\nb: [*a, *a]", "no aliases"),
        ("a: !!python/name:os.system", "no aliases or tags"),
        ("[" * 5000, "20 levels"),
        ("a: 1\nb: {{ c }}", "Line 2: put quotes"),
        ("a: 1\na: 2", "given twice"),
        ("a: 1\n\tb: 2", "Line 2"),
        ('a: "\\U00110000"', "not valid YAML"),
        ("x" * 70_000, "64 KB"),
    ],
    ids=lambda text: text[:12],
)
def test_bad_yaml_is_refused_with_its_cause(text, cause):
    with pytest.raises(ValidationError, match=cause):
        yaml_files.load(text)


def test_today_at_17_utc_is_the_next_date_in_shanghai():
    assert days_of(User(time_zone="Asia/Shanghai"), datetime(2027, 1, 1, 17, tzinfo=UTC))["today"] == "2027-01-02"


@pytest.mark.parametrize(
    ("zone", "rule", "after", "runs"),
    [
        ("Asia/Shanghai", {"at": "19:00"}, "03-13", "03-13 19:00+0800, 03-14 19:00+0800, 03-15 19:00+0800"),
        ("America/New_York", {"at": "19:00"}, "03-13", "03-13 19:00-0500, 03-14 19:00-0400, 03-15 19:00-0400"),
        ("America/New_York", {"at": "02:30"}, "03-13", "03-13 02:30-0500, 03-14 03:30-0400, 03-15 02:30-0400"),
        ("America/New_York", {"at": "01:30"}, "11-06", "11-06 01:30-0400, 11-07 01:30-0400, 11-08 01:30-0500"),
        (
            "America/New_York",
            {"repeat": "hourly", "at": "0:30"},
            "11-07",
            "11-07 00:30-0400, 11-07 01:30-0400, 11-07 01:30-0500",
        ),
        ("Asia/Kolkata", {"repeat": "weekdays"}, "01-01", "01-01 09:00+0530, 01-04 09:00+0530, 01-05 09:00+0530"),
        (
            "UTC",
            {"repeat": "weekly", "on_days": ["sunday"]},
            "01-01",
            "01-03 09:00+0000, 01-10 09:00+0000, 01-17 09:00+0000",
        ),
        (
            "UTC",
            {"repeat": "monthly", "day_of_month": 31},
            "01-01",
            "01-31 09:00+0000, 02-28 09:00+0000, 03-31 09:00+0000",
        ),
        (
            "UTC",
            {"repeat": "quarterly", "day_of_month": 2},
            "01-03",
            "04-02 09:00+0000, 07-02 09:00+0000, 10-02 09:00+0000",
        ),
    ],
)
def test_a_schedule_keeps_to_the_local_clock(zone, rule, after, runs):
    recurrence = Recurrence(**{"repeat": "daily", "at": "09:00", "time_zone": zone} | rule)
    moment, found = datetime.fromisoformat(f"2027-{after}").replace(tzinfo=ZoneInfo(zone)), []
    for _ in range(3):  # One at a time, as the scheduler asks.
        found += [moment := next(recurrence.times_after(moment))]
    assert ", ".join(f"{one.astimezone(ZoneInfo(zone)):%m-%d %H:%M%z}" for one in found) == runs
    assert list(islice(recurrence.times_after(found[0]), 2)) == found[1:]
