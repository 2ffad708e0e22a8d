"""The one exception to a card for every write: its owner approved this routine, tool and target beforehand."""

import hashlib
import json
from datetime import date
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from audit.chain import record
from common.translation.messages import Message
from permissions.models import User
from permissions.periods import end_of, start_of_today
from tools.approvals import confirmations
from tools.gateway import ledger
from tools.gateway.arguments.clearing import cleared_in
from tools.gateway.outbound import Provenance
from tools.gateway.states import PreviewedCall
from tools.models import Call, Confirmation, StandingApproval, StandingTool

MAX_TIMES_A_DAY = 100


def reach_of(previewed: PreviewedCall) -> dict[str, Any] | None:
    """What an approval of this card would fix, or None if it can have none."""
    call, routine = previewed.call, previewed.proposed.constraints.routine
    allowed = routine and call.effect == "write" and StandingTool.objects.filter(tool=call.tool).first()
    if not (routine and allowed) or previewed.preview.get("second_approvals"):
        return None
    fixed = {name: value for name, value in call.arguments.items() if name not in allowed.varying}
    # An argument that may vary may still not be emptied, unless the approved card emptied it too.
    emptied = cleared_in(call.arguments, previewed.tool.schema)
    if cleared := [path for path in emptied if path.split(".")[0] in allowed.varying]:
        fixed["cleared_fields"] = cleared
    recipients = sorted({one.casefold() for one in previewed.unfiltered.recipients})
    figures = [previewed.unfiltered.amount, *(call.arguments.get(name) for name in allowed.varying)]
    amounts = [abs(one) for one in figures if isinstance(one, int | float) and not isinstance(one, bool)]
    systems = [link.address for link in previewed.context.links]
    target = json.dumps([call.tool, call.version, fixed, recipients, systems], sort_keys=True)
    if shown := previewed.preview.get("recipients"):
        fixed["recipients"] = shown
    return {
        "routine": routine.key,
        "title": routine.title,
        "target": hashlib.sha256(target.encode()).hexdigest(),
        "fixed": fixed,
        "amount": max(amounts, default=None),
    }


def find(previewed: PreviewedCall, provenance: Provenance) -> tuple[StandingApproval | None, str]:
    """The approval that covers the call, locked, or else why the routine's approvals do not."""
    call, constraints = previewed.call, previewed.proposed.constraints
    routine = constraints.routine
    if not (routine and constraints.is_scheduled) or constraints.is_dry:
        return None, ""
    own = StandingApproval.objects.in_force().filter(user=call.user, routine=routine.key, tool=call.tool)
    if not (approvals := list(own.order_by("pk").select_for_update(no_key=True))):
        return None, ""
    if provenance.has_outside_content:
        return None, Message("Your standing approval does not cover a run that has read outside content.")
    if not (reach := reach_of(previewed)):
        return None, Message("Company rules no longer allow a standing approval for this.")
    if not (approval := next((one for one in approvals if one.target == reach["target"]), None)):
        return None, Message("Your standing approval is for another target.")
    if not _is_within_amount(approval, reach):
        return None, Message("The amount is above the limit of your standing approval.")
    if approval.uses.filter(decided_at__gte=start_of_today(call.user)).count() >= approval.times_a_day:
        return None, Message("Your standing approval has been used up for today.")
    return approval, ""


def use(approval: StandingApproval, card: Confirmation) -> None:
    card.standing_approval = approval
    confirmations.close(card, Confirmation.Status.APPROVED, approval.user)
    ledger.advance(card.call, Call.Status.APPROVED, card=card, acting_user=None)


def still_holds(previewed: PreviewedCall) -> bool:
    """Whether the standing approval that answered the card still covers the call. True if none answered it."""
    if not previewed.proposed.constraints.routine:
        return True
    if not (used := Confirmation.objects.filter(call=previewed.call).latest("created_at").standing_approval_id):
        return True
    approval, reach = StandingApproval.objects.in_force().filter(pk=used).first(), reach_of(previewed)
    return bool(approval and reach and approval.target == reach["target"] and _is_within_amount(approval, reach))


def _is_within_amount(approval: StandingApproval, reach: dict[str, Any]) -> bool:
    return reach["amount"] is None or reach["amount"] <= (approval.max_amount or 0)


@transaction.atomic
def grant(
    card_id: UUID, *, digest: str, until: date, times_a_day: int, max_amount: float | None = None, acting_user: User
) -> StandingApproval:
    """For later runs. The card itself is still to be decided."""
    card = Confirmation.objects.get(pk=card_id, call__user=acting_user, approver_role=None)
    if not (reach := card.reach) or digest != card.digest:
        raise confirmations.Conflict("This card cannot be approved in advance.")
    ends_at = end_of(until, acting_user)
    if reach["amount"] is not None and max_amount is None:
        raise ValidationError("Give the largest amount that you approve.")
    same = {"user": acting_user, "routine": reach["routine"], "target": reach["target"]}
    for earlier in list(
        StandingApproval.objects.in_force().filter(**same).order_by("pk").select_for_update(no_key=True)
    ):
        revoke(earlier, acting_user=acting_user)
    terms = {
        "title": reach["title"],
        "tool": card.call.tool,
        "fixed": reach["fixed"],
        "times_a_day": times_a_day,
        "max_amount": max_amount,
        "ends_at": ends_at,
    }
    approval = StandingApproval.objects.create(**same, **terms)
    record("standing.grant", f"standingapproval:{approval.pk}", terms | {"card": card.pk}, actor=acting_user)
    return approval


@transaction.atomic
def revoke(approval: StandingApproval, *, acting_user: User) -> None:
    allowed = (
        StandingApproval.objects.all() if acting_user.is_superuser else StandingApproval.objects.visible_to(acting_user)
    )
    if allowed.filter(pk=approval.pk, revoked_at=None).update(revoked_at=timezone.now()):
        record(
            "standing.revoke", f"standingapproval:{approval.pk}", {"user": approval.user.username}, actor=acting_user
        )
