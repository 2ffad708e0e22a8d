"""Changing a call before it is approved. The edit passes the same checks as a proposal, and gets a card of its own."""

from dataclasses import dataclass
from typing import Any
from uuid import uuid4

from django.core.exceptions import ValidationError
from django.db import transaction

from permissions.models import User
from tools.approvals import confirmations, drafts, repeats
from tools.gateway import envelopes, ledger, outbound, pipeline, stages
from tools.gateway.stages import GatewayCall
from tools.models import Call, Confirmation


@dataclass(frozen=True)
class Edit:
    card: Confirmation
    write: GatewayCall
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
    if not (found := drafts.draft_of(call)):
        return Edit(card, _checked(GatewayCall(call, arguments), *pipeline.ADMIT, *pipeline.PREVIEW))
    name, earlier = found
    _checked(GatewayCall(call, call.arguments), repeats.refuse_sent_draft)
    draft = _redrafted(earlier, arguments, call)
    write = GatewayCall(call, call.arguments | {name: draft.reference})
    return Edit(card, _checked(write, *pipeline.ADMIT, *pipeline.PREVIEW), draft)


def _redrafted(earlier: Call, arguments: dict[str, Any] | str, write: Call) -> Call:
    draft = Call(user=write.user, conversation=write.conversation, run=uuid4(), step=0, position=0, tool=earlier.tool)
    draft.personal_values, draft.grants = earlier.personal_values, earlier.grants
    passage = _checked(GatewayCall(draft, arguments), *pipeline.ADMIT, stages.execute, *pipeline.SHAPE)
    draft.status, draft.result = Call.Status.SUCCEEDED, passage.envelope
    with transaction.atomic():
        ledger.enter(draft, kept=passage.kept)
    draft.first_draft = earlier.first_draft or earlier.reference  # Stored only if the edit is applied.
    return draft


def _checked(passage: GatewayCall, *steps: pipeline.Stage) -> GatewayCall:
    if error := pipeline.attempt(passage, *steps):
        explained = envelopes.explain(error)
        raise ValidationError(f"{explained} {explained.way_forward}")
    return passage


def apply(edit: Edit, digest: str, provenance: outbound.Provenance, *, acting_user: User) -> Confirmation:
    card, call = confirmations.open_for_decision(edit.card.pk, digest, acting_user), edit.write.call
    confirmations.close(card, Confirmation.Status.REPLACED, acting_user)
    if edit.draft:
        edit.draft.save(update_fields=["first_draft"])
    pipeline.open_card(edit.write, provenance)
    ledger.amend(call, acting_user=acting_user)
    return call.confirmations.latest("created_at")
