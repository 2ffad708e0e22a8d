from datetime import date, timedelta
from typing import Annotated, Literal, Self
from zoneinfo import ZoneInfo

from pydantic import Field, model_validator

from common.translation.messages import Message
from tools.plugin import Aliases, Arguments, Context, TimeZone
from tools.plugin.helpers.mail_addresses import MailAddress
from tools.plugin.inputs import Day, Moment

MAX_DAYS_LISTED = 366
MAX_DAYS_SEARCHED = 31

Clock = Annotated[str, Field(pattern=r"^(([01]?\d|2[0-3]):[0-5]\d|24:00)$", examples=["13:30"])]
EventId = Annotated[str, Field(pattern=r"^ev-[0-9a-f]{10}(-[0-9a-f]{8})?$", examples=["ev-0000000000"])]
Repeat = Annotated[
    Literal["daily", "weekdays", "weekly", "monthly"],
    Aliases(
        daily=["every day", "每天", "每日"],
        weekdays=["every weekday", "工作日", "每个工作日"],
        weekly=["every week", "每周", "每星期"],
        monthly=["every month", "每月"],
    ),
]
Scope = Annotated[
    Literal["occurrence", "series"],
    Aliases(occurrence=["this", "once", "单次", "仅本次", "这一次"], series=["all", "全部", "整个系列", "所有"]),
]


class Zoned(Arguments):
    time_zone: TimeZone | None = Field(None, description="The zone of the times. Leave it out for the person's own.")

    def zone(self, context: Context) -> ZoneInfo:
        return ZoneInfo(self.time_zone) if self.time_zone else context.zone


class Days(Zoned):
    first_day: Day | None = Field(None, description="Today if left out.")
    last_day: Day | None = Field(None, description="Inclusive. If left out, seven days are covered.")


class EventQuery(Days):
    query: str = Field("", max_length=200, description="Words from the title, place, description or attendees.")


class FreeTimeQuery(Days):
    duration_minutes: int = Field(30, ge=5, le=1440, description="The shortest gap of use.")
    colleagues: list[MailAddress] = Field([], max_length=20, description="Mail addresses of others who must be free.")
    day_starts: Clock = Field("09:00", description="Start of working hours.")
    day_ends: Clock = Field("18:00", description="End of working hours.")
    weekends: bool = Field(False, description="Include Saturday and Sunday.")


class Details(Zoned):
    start: Moment | None = Field(None, description="As in 2030-01-31T14:00.")
    end: Moment | None = Field(None, description="If left out, a new event lasts an hour and a moved one as before.")
    first_day: Day | None = Field(None, description="For an all-day event, in place of start.")
    last_day: Day | None = Field(None, description="Inclusive, for an all-day event of several days.")
    location: str = Field("", max_length=500, description="A room, address or link.")
    description: str = Field("", max_length=8000, description="The agenda or notes.")

    @model_validator(mode="after")
    def _is_timed_or_all_day(self) -> Self:
        if (self.start or self.end) and (self.first_day or self.last_day):
            raise ValueError(Message("give either start and end, or first_day and last_day"))
        return self

    @property
    def given_end(self) -> date | None:
        """As iCalendar has it: an all-day event ends on the day after its last."""
        return self.last_day + timedelta(days=1) if self.last_day else self.end


class NewEvent(Details):
    title: str = Field(max_length=300, description="What the event is called.")
    attendees: list[MailAddress] = Field([], max_length=100, description="Mail addresses of the others.")
    repeat: Repeat | None = Field(None, description="Leave it out for a single event.")
    repeat_every: int = Field(1, ge=1, le=52, description="2 with weekly means every other week.")
    repeat_count: int | None = Field(None, ge=2, le=1000, description="How many times in all.")
    repeat_until: Day | None = Field(None, description="The last day on which it may fall.")
    calendar: str = Field("", max_length=200, description="A calendar's name, if the person names one.")

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if not (self.start or self.first_day):
            raise ValueError(Message("give start, or first_day for an all-day event"))
        if self.repeat_count and self.repeat_until:
            raise ValueError(Message("give repeat_count or repeat_until, not both"))
        if not self.repeat and (self.repeat_count or self.repeat_until or self.repeat_every > 1):
            raise ValueError(Message("choose how the event repeats (repeat)"))
        return self


class EventChoice(Arguments):
    event_id: EventId = Field(description="From list_events.")
    scope: Scope | None = Field(None, description="Needed if the event repeats: this occurrence, or the whole series.")
    include_past: bool = Field(False, description="For a series: its past occurrences too. Only if the person asks.")


class EventChange(Details, EventChoice):
    title: str = Field("", max_length=300, description="A new title.")
    add_attendees: list[MailAddress] = Field([], max_length=100, description="Mail addresses.")
    remove_attendees: list[MailAddress] = Field([], max_length=100, description="Mail addresses.")
    clear: list[Literal["location", "description"]] = Field([], max_length=2, description="Fields to empty.")

    @model_validator(mode="after")
    def _changes_something(self) -> Self:
        if not self.model_dump(exclude_defaults=True, exclude={"event_id", "scope", "include_past", "time_zone"}):
            raise ValueError(Message("give at least one thing to change"))
        return self
