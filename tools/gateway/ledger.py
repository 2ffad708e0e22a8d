"""Every change to a call's row, each with its audit event in the same transaction."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import Model

from audit.chain import record
from audit.models import Event
from permissions.models import User
from tools.gateway.personal_values import without_personal_values
from tools.models import Call, Confirmation

Status = Call.Status
_RECORDED = ("status", "reference", "truncated", "counts", "error", "write", "not_done")
_SET_BY_STAGES = (
    *("version", "effect", "arguments", "edited_from", "undo", "reason", "duration_ms"),
    *("personal_values", "grants", "is_private", "is_outside", "is_shaped"),
)
NEXT: dict[str, set[str]] = {
    Status.AWAITING: {Status.APPROVED, Status.REJECTED, Status.EXPIRED},
    Status.APPROVED: {Status.EXECUTING, Status.AWAITING, Status.FAILED, Status.EXPIRED},
    Status.EXECUTING: {*Call.WENT_THROUGH, Status.FAILED, Status.UNKNOWN},
    # The worker that was taken for dead may yet come back with the answer.
    Status.UNKNOWN: {*Call.WENT_THROUGH},
    Status.SUCCEEDED: {Status.UNDONE},
    Status.PARTLY_DONE: {Status.UNDONE},
}


def enter(call: Call, *, kept: Sequence[Model] = (), denied: bool = False) -> None:
    """Stores a new call, and the rows that are `kept` with it."""
    for row in (call, *kept):
        row.save(force_insert=True)
    _record("call.denied" if denied else f"call.{call.status}", call, actor=call.user)


@transaction.atomic
def advance(
    call: Call,
    status: str,
    *,
    result: dict[str, Any] | None = None,
    kept: Sequence[Model] = (),
    card: Confirmation | None = None,
    acting_user: User | None,
) -> bool:
    """A conditional UPDATE: of several who try the same move, one wins. Returns whether this one did."""
    row = Call.objects.filter(pk=call.pk)
    changed = {name: getattr(call, name) for name in _SET_BY_STAGES}
    sources = [source for source, targets in NEXT.items() if status in targets]
    if not row.filter(status__in=sources).update(status=status, result=result, **changed):
        call.refresh_from_db()
        return False
    call.status, call.result = status, result
    for other in kept:
        other.save(force_insert=True)
    event = _record(f"call.{status}", call, actor=acting_user, card=card)
    if result and "write" in result and "audit_id" not in result["write"]:
        result["write"]["audit_id"] = event.number
        row.update(result=result)
    return True


def note_approval(card: Confirmation, *, acting_user: User) -> None:
    """Records an approval after which the call still needs another."""
    _record("card.approved", card.call, actor=acting_user, card=card)


def amend(call: Call, *, acting_user: User) -> None:
    """Stores an edit. The caller has locked the call's open card."""
    call.save(update_fields=_SET_BY_STAGES)
    _record("call.edited", call, actor=acting_user)


def _record(action: str, call: Call, *, actor: User | None, card: Confirmation | None = None) -> Event:
    details: dict[str, Any] = {"task": call.run, "tool": call.tool, "user": call.user.username}
    details |= {"version": call.version, "effect": call.effect, "arguments": call.arguments}
    if call.undoes_id:
        details["undoes"] = call.undoes_id
    if card:
        details |= {"card": card.pk, "digest": card.digest, "preview": card.preview}
    if card and card.standing_approval_id:
        details["standing_approval"] = card.standing_approval_id
    if call.result:
        # The rows that a read returned stay out, because auditors may not have the right to see them.
        details["result"] = {key: call.result[key] for key in _RECORDED if key in call.result}
        details["evidence"] = [one["id"] for one in call.result["evidence"]]
    return record(action, f"call:{call.pk}", without_personal_values(call, details), actor=actor)
