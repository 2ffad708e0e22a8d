from typing import Annotated

from pydantic import BaseModel

from tools.plugin import Mark


class ListedEvent(BaseModel):
    id: str
    title: str
    weekday: str
    start: str
    end: str  # For an all-day event, its last day.
    location: str
    repeats: str
    organizer: Annotated[str, Mark.PERSONAL]
    attendees: Annotated[str, Mark.PERSONAL]
    description: str
    status: str
    calendar: str


class Events(BaseModel):
    events: list[ListedEvent]
    warning: str = ""


class Gap(BaseModel):
    weekday: str
    start: str
    end: str
    minutes: int


class FreeTime(BaseModel):
    free: list[Gap]
    free_for: Annotated[str, Mark.PERSONAL]
    not_checked: Annotated[str, Mark.PERSONAL]
    warning: str


class EventCard(BaseModel):
    title: str
    when: str
    repeats: str
    location: str
    attendees: Annotated[list[str], Mark.PERSONAL]
    description: str
    calendar: str


class SavedEvent(EventCard):
    id: str
    notice: str


class CancelledEvent(BaseModel):
    id: str
    outcome: str
