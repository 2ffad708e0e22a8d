"""Pausing, resuming and deleting one's own schedules."""

from uuid import UUID

from django.db import transaction
from django.utils import timezone

from agents.automation.schedules.recurrence import Recurrence
from agents.models import Schedule
from audit.chain import record
from common.translation.messages import Message
from permissions.models import User
from tools import notices

PAGE = "/schedules/"


@transaction.atomic
def set_paused(schedule_id: UUID, is_paused: bool, *, acting_user: User) -> Schedule:
    """Runs that fall into a pause are not made up for. An administrator may pause anyone's."""
    is_any_allowed = acting_user.is_superuser and is_paused
    allowed = Schedule.objects.all() if is_any_allowed else Schedule.objects.visible_to(acting_user)
    schedule = allowed.select_for_update(no_key=True).get(pk=schedule_id)
    if is_paused and schedule.next_at:
        reason = "" if schedule.owner == acting_user else Message("An administrator paused it.")
        pause(schedule, reason, acting_user=acting_user)
    elif not (is_paused or schedule.next_at):
        schedule.next_at = next(Recurrence(**schedule.recurrence).times_after(timezone.now()))
        schedule.failures, schedule.pause_reason = 0, ""
        schedule.save()
        record("schedule.resume", f"schedule:{schedule.pk}", {}, actor=acting_user)
    return schedule


def pause(schedule: Schedule, reason: str, *, acting_user: User | None = None) -> None:
    schedule.next_at, schedule.pause_reason = None, reason
    schedule.save()
    if reason:
        text = Message("The schedule “{name}” is paused. {reason}", name=schedule.name, reason=reason)
        notices.notify(schedule.owner, text, PAGE)
    record("schedule.pause", f"schedule:{schedule.pk}", {"user": schedule.owner.username}, actor=acting_user)


@transaction.atomic
def delete(schedule_id: UUID, *, acting_user: User) -> None:
    Schedule.objects.visible_to(acting_user).select_for_update().get(pk=schedule_id).delete()
    record("schedule.delete", f"schedule:{schedule_id}", {}, actor=acting_user)
