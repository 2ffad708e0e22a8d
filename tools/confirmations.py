"""Cards: opening one, deciding it once, and withdrawing it."""

import hashlib
import json
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from permissions.models import User
from tools import envelopes, ledger
from tools.models import Call, Confirmation
from tools.plugin import ToolError

CARD_LIFETIME = timedelta(hours=24)
Status = Confirmation.Status


class Conflict(Exception):
    """What was asked for no longer fits the state of things."""


def digest_of(call: Call) -> str:
    return hashlib.sha256(json.dumps([call.tool, call.version, call.arguments], sort_keys=True).encode()).hexdigest()


def open_card(call: Call, preview: dict[str, Any]) -> None:
    call.confirmations.create(digest=digest_of(call), preview=preview, expires_at=timezone.now() + CARD_LIFETIME)


def is_approved_as_it_stands(call: Call, preview: dict[str, Any]) -> bool:
    card = call.confirmations.last()
    return card is not None and (card.status, card.digest, card.preview) == (Status.APPROVED, digest_of(call), preview)


@transaction.atomic
def decide(card_id: UUID, *, approve: bool, digest: str, acting_user: User) -> Confirmation:
    card = Confirmation.objects.visible_to(acting_user).select_for_update(of=["self"]).get(pk=card_id)
    if card.status != Status.PENDING:
        raise Conflict(f"This card is already {card.status}.")
    if card.expires_at <= timezone.now():
        raise Conflict("This card has expired.")
    if digest != card.digest:
        raise Conflict("The digest is not that of this card. Read the card again before deciding.")
    card.status = Status.APPROVED if approve else Status.REJECTED
    card.decided_by, card.decided_at = acting_user, timezone.now()
    card.save()
    if approve:
        ledger.advance(card.call, Call.Status.APPROVED, acting_user=acting_user)
    else:
        rejection = ToolError(
            "rejected", "It was rejected, and nothing was changed.", way_forward="Do not try it again."
        )
        ledger.advance(card.call, Call.Status.REJECTED, result=envelopes.failure(rejection), acting_user=acting_user)
    return card


@transaction.atomic
def withdraw(run: UUID, *, acting_user: User | None) -> None:
    """Closes the run's cards, and stops approved writes that have not begun."""
    unstarted = Call.objects.filter(run=run, status__in=[Call.Status.AWAITING, Call.Status.APPROVED])
    calls = list(unstarted.select_for_update())
    Confirmation.objects.filter(call__in=calls, status=Status.PENDING).update(status=Status.EXPIRED)
    ended = ToolError("expired", "The task ended first, and nothing was changed.", way_forward="Ask again if need be.")
    for call in calls:
        ledger.advance(call, Call.Status.EXPIRED, result=envelopes.failure(ended), acting_user=acting_user)


def first_expiry(run: UUID) -> datetime | None:
    pending = Confirmation.objects.filter(call__run=run, status=Status.PENDING)
    return pending.order_by("expires_at").values_list("expires_at", flat=True).first()
