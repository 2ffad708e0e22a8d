"""What a person can do about a write: decide its card, edit it first, or undo it afterwards."""

from typing import Any
from uuid import UUID

from django.db import transaction

from agents.conversations.tasks import start_task
from agents.models import Task
from agents.models.commands import ToolCommand
from agents.runtime import states
from agents.runtime.provenance import provenance_of
from agents.streaming import events
from permissions.models import User
from tools.approvals import confirmations, editing, standing_approvals
from tools.catalogue.registry import title_of
from tools.models import Call, Confirmation, StandingApproval
from tools.results import attachments
from tools.results.store import call_behind


def _locked_task(card: Confirmation) -> Task:
    return Task.objects.select_for_update().get(pk=card.call.run)


@transaction.atomic
def decide(card_id: UUID, *, approve: bool, digest: str, reason: str = "", acting_user: User) -> Confirmation:
    task = _locked_task(confirmations.cards_for(acting_user).get(pk=card_id))
    card = confirmations.record_decision(
        card_id, approve=approve, digest=digest, reason=reason, acting_user=acting_user
    )
    _wake(task, card)
    return card


def edit(card_id: UUID, *, arguments: dict[str, Any] | str, digest: str, acting_user: User) -> Confirmation:
    """Gives the card that takes this one's place."""
    with transaction.atomic():
        card = confirmations.open_for_decision(card_id, digest, acting_user)
    if Task.objects.get(pk=card.call.run).origin == Task.Origin.COLLEAGUE:  # Others have agreed to it as it stands.
        raise confirmations.Conflict("This card can only be approved or rejected.")
    prepared = editing.prepare(card, arguments)
    with transaction.atomic():
        task = _locked_task(card)
        attachments.claim(arguments, task.conversation_id, acting_user=acting_user)
        fresh = editing.apply(prepared, digest, provenance_of(task), acting_user=acting_user)
        _wake(task, fresh)
    if prepared.draft and (original := call_behind(prepared.draft.first_draft, acting_user.pk)):
        _announce_draft(original)
    return fresh


@transaction.atomic
def _announce_draft(draft: Call) -> None:
    """In a transaction of its own: the draft may belong to an earlier task, which must not be locked second."""
    if task := Task.objects.select_for_update().filter(pk=draft.run).first():
        events.emit_call(task, draft)


@transaction.atomic
def approve_in_advance(card: Confirmation, *, acting_user: User, **constraints: Any) -> StandingApproval:
    task = _locked_task(card)
    approval = standing_approvals.grant(card.pk, **constraints, acting_user=acting_user)
    events.emit_call(task, card.call)
    return approval


def _wake(task: Task, card: Confirmation) -> None:
    """Wakes the task even if another card is still open, so that it then waits until that card expires."""
    events.emit_call(task, card.call)
    if task.state == Task.State.WAITING:
        states.move(task, Task.State.QUEUED)


@transaction.atomic
def undo(call_id: UUID, *, from_page: bool = False, acting_user: User) -> Task:
    """Starts the call that takes a write back, as a task of its own in the same conversation."""
    call = Call.objects.select_for_update(no_key=True).get(pk=call_id, user=acting_user)
    if not (call.can_be_undone and call.undo):
        raise confirmations.Conflict("This cannot be undone, or already has been.")
    conversation = Task.objects.get(pk=call.run).conversation
    tries = conversation.tasks.filter(command__undoes=str(call.pk))
    may_have_worked = Call.objects.filter(undoes=call, status__in=[Call.Status.EXECUTING, Call.Status.UNKNOWN])
    if tries.filter(finished_at=None).exists() or may_have_worked.exists():
        raise confirmations.Conflict("It is already being undone.")
    command = ToolCommand(**call.undo, undoes=call.pk)
    message = f"Undo: {title_of(call)} {call.envelope['write']['object']}"
    return start_task(
        message, conversation=conversation.pk, command=command, from_page=from_page, acting_user=acting_user
    )
