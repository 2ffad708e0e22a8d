"""Changing a call before it is approved. The edit passes the same checks as a proposal, and gets a card of its own."""

from dataclasses import dataclass
from typing import Any
from uuid import uuid4

from django.core.exceptions import ValidationError
from django.db import transaction

from permissions.models import User
from tools import confirmations, envelopes, gateway, ledger, outbound, stages
from tools.models import Call, Confirmation
from tools.plugin.inputs import KIND
from tools.registry import tool_named
from tools.shelf import call_behind
from tools.stages import Passage


@dataclass(frozen=True)
class Edit:
    card: Confirmation
    write: Passage


def what_to_edit(call: Call) -> Call:
    """For a write that submits a draft, that is the draft."""
    return found[1] if (found := _draft_of(call)) else call


def _draft_of(call: Call) -> tuple[str, Call] | None:
    tool = tool_named(call.tool)
    for name, schema in tool.schema["properties"].items() if tool else ():
        is_reference = schema.get(KIND) == "result" and name in call.arguments
        if is_reference and (draft := call_behind(call.arguments[name], call.user_id)) and draft.effect == "draft":
            return name, draft
    return None


def prepare(card: Confirmation, arguments: dict[str, Any] | str) -> Edit:
    """Does the slow part, with nothing locked. A refusal leaves the card as it was."""
    call = Call.objects.select_related("user").get(pk=card.call_id)
    if card.approver_role_id or call.undoes_id:
        raise confirmations.Conflict("This card can only be approved or rejected.")
    call.edited_from = call.arguments if call.edited_from is None else call.edited_from
    if found := _draft_of(call):
        name, earlier = found
        draft = Passage(Call(user=call.user, run=uuid4(), step=0, position=0, tool=earlier.tool), arguments)
        draft.call.conversation = call.conversation
        draft.call.personal_values, draft.call.grants = earlier.personal_values, earlier.grants
        _checked(draft, *gateway.ADMIT, stages.execute, *gateway.SHAPE)
        draft.call.status, draft.call.result = Call.Status.SUCCEEDED, draft.envelope
        with transaction.atomic():
            ledger.enter(draft.call, kept=draft.kept)
        arguments = call.arguments | {name: draft.call.reference}
    return Edit(card, _checked(Passage(call, arguments), *gateway.ADMIT, *gateway.PREVIEW))


def _checked(passage: Passage, *steps: gateway.Stage) -> Passage:
    if error := gateway.attempt(passage, *steps):
        explained = envelopes.explain(error)
        raise ValidationError(f"{explained} {explained.way_forward}")
    return passage


def apply(edit: Edit, digest: str, provenance: outbound.Provenance, *, acting_user: User) -> Confirmation:
    card, call = confirmations.open_for_decision(edit.card.pk, digest, acting_user), edit.write.call
    confirmations.close(card, Confirmation.Status.REPLACED, acting_user)
    gateway.open_card(edit.write, provenance)
    ledger.amend(call, acting_user=acting_user)
    return call.confirmations.latest("created_at")
