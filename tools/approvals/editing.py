"""Changing a call before it is approved. The edit passes the same checks as a proposal, and gets a card of its own."""

from dataclasses import dataclass
from typing import Any
from uuid import uuid4

from django.core.exceptions import ValidationError
from django.db import transaction

from common.translation.messages import join
from permissions.models import User
from tools.approvals import confirmations, drafts, repeats
from tools.gateway import ledger, outbound, pipeline
from tools.gateway.states import CallFailed, PreviewedCall, ProposedCall
from tools.models import Call, Confirmation


@dataclass(frozen=True)
class Edit:
    card: Confirmation
    write: PreviewedCall
    draft: Call | None = None  # The one that the edit made.


def what_to_edit(call: Call) -> Call:
    """For a write that submits a draft, that is the draft."""
    return found[1] if (found := drafts.draft_of(call)) else call


def prepare(card: Confirmation, arguments: dict[str, Any] | str) -> Edit:
    """Does the slow part, with nothing locked. A refusal leaves the card as it was."""
    call = Call.objects.select_related("user").get(pk=card.call_id)
    if card.approver_role_id or call.undoes_id:
        raise confirmations.Conflict("This card can only be approved or rejected.")
    call.edited_from = call.arguments if call.edited_from is None else call.edited_from
    draft = None
    try:
        if found := drafts.draft_of(call):
            name, earlier = found
            repeats.refuse_sent_draft(ProposedCall(call, call.arguments))
            draft = _redrafted(earlier, arguments, call)
            arguments = call.arguments | {name: draft.reference}
        return Edit(card, pipeline.preview(pipeline.admit(ProposedCall(call, arguments))), draft)
    except CallFailed as failure:
        raise ValidationError(join(" ", [str(failure.error), failure.error.way_forward])) from None


def _redrafted(earlier: Call, arguments: dict[str, Any] | str, write: Call) -> Call:
    draft = Call(user=write.user, conversation=write.conversation, run=uuid4(), step=0, position=0, tool=earlier.tool)
    draft.personal_values, draft.grants = earlier.personal_values, earlier.grants
    finished = pipeline.run_without_card(pipeline.admit(ProposedCall(draft, arguments)))
    with transaction.atomic():
        ledger.enter(draft, kept=finished.kept)
    draft.first_draft = earlier.first_draft or earlier.reference  # Stored only if the edit is applied.
    return draft


def apply(edit: Edit, digest: str, provenance: outbound.Provenance, *, acting_user: User) -> Confirmation:
    card, call = confirmations.open_for_decision(edit.card.pk, digest, acting_user), edit.write.call
    confirmations.close(card, Confirmation.Status.REPLACED, acting_user)
    if edit.draft:
        edit.draft.save(update_fields=["first_draft"])
    pipeline.open_card(edit.write, provenance)
    ledger.amend(call, acting_user=acting_user)
    return call.confirmations.latest("created_at")
