"""Weeks run from Monday, in the server's time zone."""

from datetime import date, datetime, time, timedelta

from django.utils import timezone

WEEK = timedelta(weeks=1)


def monday_of(moment: datetime | None = None) -> date:
    day = timezone.localdate(moment, timezone.get_default_timezone())
    return day - timedelta(day.weekday())


def start_of(day: date) -> datetime:
    return datetime.combine(day, time(), timezone.get_default_timezone())


def weeks_up_to(last: date, count: int) -> list[date]:
    return [last - WEEK * back for back in reversed(range(count))]
