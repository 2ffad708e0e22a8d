"""Cards: opening one, deciding it once, and withdrawing it."""

import hashlib
import json
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from common.translation.messages import Message, MessageError
from permissions.models import User
from permissions.rights import rights_of
from tools.approvals import risks
from tools.gateway import envelopes, ledger
from tools.models import Call, Confirmation
from tools.plugin import ToolError

CARD_LIFETIME = timedelta(hours=24)
Status = Confirmation.Status
_ALREADY: dict[str, str] = {
    Status.APPROVED: Message("This card is already approved."),
    Status.REJECTED: Message("This card is already rejected."),
    Status.EXPIRED: Message("This card is already expired."),
    Status.REPLACED: Message("This card is already replaced."),
    Status.PREVIEWED: Message("This card is already previewed."),
}


class Conflict(MessageError):
    """What was asked for no longer fits the state of things."""


def digest_of(call: Call) -> str:
    return hashlib.sha256(json.dumps([call.tool, call.version, call.arguments], sort_keys=True).encode()).hexdigest()


def open_card(call: Call, preview: dict[str, Any], marked: Sequence[str], **more: Any) -> Confirmation:
    expires_at = timezone.now() + CARD_LIFETIME
    shown = {"digest": digest_of(call), "preview": preview, "from_outside": list(marked)}
    return call.confirmations.create(**shown, expires_at=expires_at, **more)


def close_as_preview(card: Confirmation, why: str) -> None:
    card.status = Status.PREVIEWED
    card.save(update_fields=["status"])
    not_done = ToolError("dry_run", why, way_forward="Do not try it again.")
    ledger.advance(card.call, Call.Status.EXPIRED, result=envelopes.failure(not_done), acting_user=None)


def second_approvals(user: User, or_closed_since: datetime | None = None) -> list[Confirmation]:
    """The open cards that this person may decide for others."""
    wanted = Q(status=Status.PENDING) | (Q(decided_at__gt=or_closed_since) if or_closed_since else Q())
    cards = Confirmation.objects.filter(wanted, approver_role__in=rights_of(user).role_ids).select_related("call__user")
    return [
        card for card in cards if card.approver_role_id and risks.may_approve(user, card.call, card.approver_role_id)
    ]


def cards_for(user: User) -> QuerySet[Confirmation]:
    """The person's own, and those that they may give, or have given, a second approval."""
    theirs = Q(call__user=user, approver_role=None) | Q(decided_by=user, approver_role__isnull=False)
    return Confirmation.objects.filter(theirs | Q(pk__in=[card.pk for card in second_approvals(user)]))


def is_approved_as_it_stands(call: Call, preview: dict[str, Any]) -> bool:
    own, *others = _latest_round(call)
    if (own.status, own.digest, own.preview) != (Status.APPROVED, digest_of(call), preview):
        return False
    approvers = {card.approver_role_id: card.decided_by for card in others if card.status == Status.APPROVED}
    return all(
        (person := approvers.get(need["role"])) and risks.may_approve(person, call, need["role"])
        for need in preview.get("second_approvals", ())
    )


def own_card(call: Call) -> Confirmation:
    """The latest card that the requester was given."""
    return _latest_round(call)[0]


def _latest_round(call: Call) -> list[Confirmation]:
    """The requester's last card, and the approvers' cards that followed it."""
    cards = list(Confirmation.objects.filter(call=call).select_related("decided_by"))
    return cards[max(place for place, card in enumerate(cards) if not card.approver_role_id) :]


def open_for_decision(card_id: UUID, digest: str, user: User) -> Confirmation:
    """Locks a card that this person may decide now."""
    card = cards_for(user).select_for_update(of=["self"]).get(pk=card_id)
    if card.status != Status.PENDING:
        raise Conflict(_ALREADY[card.status])
    if card.expires_at <= timezone.now():
        raise Conflict("This card has expired.")
    if digest != card.digest:
        raise Conflict("The digest does not match this card. Read the card again before deciding.")
    return card


def close(card: Confirmation, status: str, acting_user: User) -> None:
    card.status, card.decided_by, card.decided_at = status, acting_user, timezone.now()
    card.save()


@transaction.atomic
def record_decision(card_id: UUID, *, approve: bool, digest: str, reason: str = "", acting_user: User) -> Confirmation:
    card = open_for_decision(card_id, digest, acting_user)
    call = card.call
    close(card, Status.APPROVED if approve else Status.REJECTED, acting_user)
    if not approve:
        message = Message("It was rejected, and nothing was changed.")
        if card.approver_role_id:
            message = Message("It was rejected by its second approver, and nothing was changed.")
        way = Message("The reason given: {words}", words=reason) if reason else Message("Do not try it again.")
        rejection = ToolError("rejected", message, way_forward=way)
        ledger.advance(
            call, Call.Status.REJECTED, result=envelopes.failure(rejection), card=card, acting_user=acting_user
        )
        return card
    given = {one.approver_role_id for one in _latest_round(call)}
    if missing := [need["role"] for need in card.preview.get("second_approvals", ()) if need["role"] not in given]:
        open_card(call, card.preview, card.from_outside, warnings=card.warnings, approver_role_id=missing[0])
        ledger.note_approval(card, acting_user=acting_user)
    else:
        ledger.advance(call, Call.Status.APPROVED, card=card, acting_user=acting_user)
    return card


@transaction.atomic
def withdraw(run: UUID, *, acting_user: User | None) -> None:
    """Closes the run's cards, and stops approved writes that have not begun."""
    unstarted = Call.objects.filter(run=run, status__in=[Call.Status.AWAITING, Call.Status.APPROVED])
    calls = list(unstarted.select_for_update())
    pending = Confirmation.objects.filter(call__in=calls, status=Status.PENDING)
    pending.update(status=Status.EXPIRED, decided_at=timezone.now())
    ended = ToolError("expired", "The task ended first, and nothing was changed.", way_forward="Ask again if need be.")
    for call in calls:
        ledger.advance(call, Call.Status.EXPIRED, result=envelopes.failure(ended), acting_user=acting_user)


def first_expiry(run: UUID) -> datetime | None:
    pending = Confirmation.objects.filter(call__run=run, status=Status.PENDING)
    return pending.order_by("expires_at").values_list("expires_at", flat=True).first()


def approver_roles(run: UUID) -> set[int]:
    return set(filter(None, Confirmation.objects.filter(call__run=run).values_list("approver_role", flat=True)))
