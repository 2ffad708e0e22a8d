"""When something repeats, by the clock in one time zone."""

from calendar import monthrange
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from itertools import count
from typing import Annotated, Any, Literal, Self, get_args
from zoneinfo import ZoneInfo

from pydantic import Field, model_validator

from common.translation.messages import Message
from tools.plugin import Aliases, Arguments, TimeZone

Repeat = Annotated[
    Literal["hourly", "daily", "weekdays", "weekly", "monthly", "quarterly"],
    Aliases(
        hourly=["every hour", "每小时"],
        daily=["every day", "每天"],
        weekdays=["every weekday", "工作日", "每个工作日"],
        weekly=["every week", "每周"],
        monthly=["every month", "每月"],
        quarterly=["every quarter", "每季度"],
    ),
]
Weekday = Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
WEEKDAYS = get_args(Weekday)
_NAMES = Aliases(
    **{day: [day[:3], f"周{word}", f"星期{word}"] for day, word in zip(WEEKDAYS, "一二三四五六日", strict=True)}
)


class Recurrence(Arguments):
    repeat: Repeat = Field(description="Weekdays are Monday to Friday. A quarter's run is in its first month.")
    at: str = Field(
        pattern=r"^([01]?\d|2[0-3]):[0-5]\d$",
        examples=["09:00"],
        description="The time, such as 09:00. Hourly uses only its minutes.",
    )
    on_days: list[Annotated[Weekday, _NAMES]] = Field([], max_length=7, description="For weekly.")
    day_of_month: int | None = Field(None, ge=1, le=31, description="For monthly or quarterly. 31 is the last day.")
    time_zone: TimeZone | None = Field(None, description="The zone of the times. Leave it out for the person's own.")

    @model_validator(mode="after")
    def _has_its_days(self) -> Self:
        by_month = self.repeat in ("monthly", "quarterly")
        if self.repeat == "weekly" and not self.on_days:
            raise ValueError(Message("Choose at least one day of the week (on_days)."))
        if self.repeat != "weekly" and self.on_days:
            raise ValueError(Message("Days of the week (on_days) are only for a weekly schedule."))
        if by_month and not self.day_of_month:
            raise ValueError(Message("Choose a day of the month (day_of_month)."))
        if self.day_of_month and not by_month:
            raise ValueError(Message("A day of the month (day_of_month) is only for a monthly or quarterly schedule."))
        return self

    def to_stored(self, zone: ZoneInfo) -> dict[str, Any]:
        own = self.model_dump(include=set(Recurrence.model_fields), exclude_defaults=True)
        return own | {"time_zone": self.time_zone or zone.key}

    def times_after(self, moment: datetime) -> Iterator[datetime]:
        """In UTC. A time that the clocks skip comes as much later as they jump, and one that they repeat comes once."""
        zone, clock = ZoneInfo(str(self.time_zone)), time.fromisoformat(self.at.zfill(5))
        start = moment.astimezone(zone)
        if self.repeat == "hourly":
            first = start.replace(minute=clock.minute, second=0, microsecond=0).astimezone(UTC)
            times = (first + timedelta(hours=hours) for hours in count())
        else:
            days = (start.date() + timedelta(days) for days in count(-1))
            times = (datetime.combine(day, clock, zone).astimezone(UTC) for day in days if self._is_on(day))
        return (one for one in times if one > moment)

    def _is_on(self, day: date) -> bool:
        if self.day_of_month:
            is_the_day = day.day == min(self.day_of_month, monthrange(day.year, day.month)[1])
            return is_the_day and (self.repeat == "monthly" or day.month % 3 == 1)
        return WEEKDAYS[day.weekday()] in (self.on_days or WEEKDAYS[: 5 if self.repeat == "weekdays" else 7])
