"""A form that is sent again is a correction, so the card that it raised before must not stay open too."""

from django.db import transaction
from django.db.models import Q

from agents.models import Task
from agents.models.commands import ToolCommand
from agents.runtime import states
from tools.catalogue.registry import tool_named
from tools.models import Confirmation


def withdraw_corrected(task: Task) -> None:
    """It also withdraws the cards of follow-on forms, such as the one that offered to send an earlier draft."""
    form = task.command
    if not (isinstance(form, ToolCommand) and form.offered_by):
        return
    own = Task.objects.filter(user=task.user_id, created_at__lt=task.created_at)
    same_form = own.filter(command__offered_by=form.offered_by, command__tool=form.tool)
    sendings = [str(pk) for pk in same_form.values_list("pk", flat=True)]
    for earlier in own.filter(Q(pk__in=sendings) | Q(command__offered_by__in=sendings), finished_at=None):
        _withdraw(earlier)


@transaction.atomic
def _withdraw(task: Task) -> None:
    task = Task.objects.select_for_update().get(pk=task.pk)
    assert isinstance(task.command, ToolCommand)
    tool = tool_named(task.command.tool)
    raises_a_card = task.reason == Task.Reason.CARD or (tool and tool.effect == "write")
    own_cards = Confirmation.objects.filter(call__run=task.pk, approver_role=None)
    is_approved = own_cards.values_list("status", flat=True).last() == Confirmation.Status.APPROVED
    if raises_a_card and not is_approved:
        states.stop(task, "You sent the form again.", task.user)
