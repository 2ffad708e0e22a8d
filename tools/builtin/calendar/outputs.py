from typing import Annotated

from pydantic import BaseModel

from tools.plugin import Mark
from tools.plugin.outputs import Wording


class ListedEvent(BaseModel):
    id: str
    title: str
    weekday: str
    start: str
    end: str  # For an all-day event, its last day.
    location: str
    repeats: Wording
    organizer: Annotated[str, Mark.PERSONAL]
    attendees: Annotated[str, Mark.PERSONAL]
    description: str
    status: str
    calendar: str


class Events(BaseModel):
    events: list[ListedEvent]
    warning: Wording = ""


class Gap(BaseModel):
    weekday: str
    start: str
    end: str
    minutes: int


class FreeTime(BaseModel):
    free: list[Gap]
    free_for: Annotated[str, Mark.PERSONAL]
    not_checked: Annotated[str, Mark.PERSONAL]
    warning: Wording


class EventCard(BaseModel):
    title: str
    when: Wording
    repeats: Wording
    location: str
    attendees: Annotated[list[str], Mark.PERSONAL]
    description: str
    calendar: str


class SavedEvent(EventCard):
    id: str
    notice: Wording


class CancelledEvent(BaseModel):
    id: str
    outcome: Wording
