"""After a restore: work that was pending in the backup may have been done since, and must not be done again."""

from django.db import transaction
from django.utils import timezone

from agents.automation.schedules.recurrence import Recurrence
from agents.models import Schedule, Task
from agents.runtime import states
from tools.approvals.card_warnings import RESTORED
from tools.gateway import ledger
from tools.models import Call, Confirmation


@transaction.atomic
def prevent_repeated_writes() -> None:
    # An approved write is treated like one whose answer was lost: resent under its key, looked for, or marked unknown.
    for call in Call.objects.filter(status=Call.Status.APPROVED).select_related("user"):
        ledger.advance(call, Call.Status.EXECUTING, acting_user=None)
    for card in Confirmation.objects.filter(status=Confirmation.Status.PENDING, call__effect="write"):
        if RESTORED not in card.warnings:
            card.warnings.append(RESTORED)
            card.save(update_fields=["warnings"])
    # A scheduled run is stopped, because a standing approval could answer its next card with nobody looking.
    for task in Task.objects.filter(origin=Task.Origin.SCHEDULE, finished_at=None).select_for_update():
        if task.is_working or task.reason == Task.Reason.SUBTASKS:
            states.stop(task, "WorkMate was restored from a backup while this ran.", None)
    for schedule in Schedule.objects.filter(next_at__lte=timezone.now()):
        schedule.next_at = next(Recurrence(**schedule.recurrence).times_after(timezone.now()))
        schedule.save(update_fields=["next_at"])
