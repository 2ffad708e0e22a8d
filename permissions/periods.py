"""How long something that a person grants stays in force."""

from datetime import date, datetime, time, timedelta

from django.core.exceptions import ValidationError

from common.translation.messages import Message
from permissions.models import User

MAX_DAYS = 366


def start_of_today(user: User) -> datetime:
    return datetime.combine(datetime.now(user.zone).date(), time(), user.zone)


def end_of(last_day: date | None, user: User) -> datetime:
    """The midnight that ends `last_day`, in the person's time zone."""
    today = start_of_today(user)
    if not last_day or not 0 <= (last_day - today.date()).days <= MAX_DAYS:
        raise ValidationError(Message("Choose a last day within the next {count} days.", count=MAX_DAYS))
    return datetime.combine(last_day + timedelta(1), time(), today.tzinfo)
