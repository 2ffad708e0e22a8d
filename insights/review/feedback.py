"""What employees say of their results."""

from typing import Any
from uuid import UUID

from django.db import transaction

from agents.models import Task
from agents.streaming import events
from insights.models import Feedback
from permissions.models import User
from tools.approvals.confirmations import Conflict


@transaction.atomic
def give_feedback(task_id: UUID, said: dict[str, Any], *, acting_user: User) -> Feedback:
    """Changes only the parts that are given. A new rating drops the reason for the old one."""
    task = Task.objects.visible_to(acting_user).select_for_update().get(pk=task_id)
    if not task.finished_at:
        raise Conflict("The task has not ended yet.")
    outdated = {"reason": "", "comment": ""} if "rating" in said else {}
    feedback, _ = Feedback.objects.update_or_create(task=task, defaults=outdated | said)
    events.emit_state(task)  # Every open tab shows it.
    return feedback
