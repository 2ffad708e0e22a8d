"""What a person should know before deciding a card: that it repeats a write, or why it asks again."""

from typing import Any

from common.translation.messages import Message
from permissions.grants import Deleted
from tools.approvals import confirmations, drafts, repeats
from tools.gateway.outbound import Provenance
from tools.models import Call, Confirmation

RESTORED = Message(
    "WorkMate was restored from a backup, and this may have been done since. Check in the system itself first."
)


def for_card(
    call: Call, preview: dict[str, Any], provenance: Provenance, approved: Confirmation | None
) -> dict[str, Any]:
    """The card's fields. `approved` is the card before it, if that one's approval no longer holds."""
    same = repeats.same_writes(call)
    replaced = [one for one in repeats.replaced_writes(call, provenance.replaced) if one not in same]
    warnings = [_why_again(approved, call, preview)] if approved else []
    is_shared = bool(preview.get("second_approvals"))  # An approver may have no right to the earlier record.
    warnings += [_repeats(call, one, _when(one, with_record=not is_shared)) for one in same]
    warnings += [_retries(one, _when(one, with_record=not is_shared)) for one in replaced]
    if provenance.was_restored and call.effect == "write":
        warnings.append(RESTORED)
    return {
        "warnings": list(dict.fromkeys(warnings)),
        "earlier_writes": [str(one.pk) for one in same],
        "changed": _differences(approved.preview, preview) if approved else None,
    }


def were_all_given(card: Confirmation, call: Call) -> bool:
    """The same write may have been done while the card waited. A standing approval is meant to repeat one."""
    if card.standing_approval_id:
        return True
    return all(str(one.pk) in card.earlier_writes for one in repeats.same_writes(call))


def _why_again(approved: Confirmation, call: Call, preview: dict[str, Any]) -> str:
    if approved.digest != confirmations.digest_of(call):
        return Message("The approval was not used, because the tool was changed while the card waited. Check it again.")
    if approved.preview != preview:
        return Message("The approval was not used, because this changed after the card was shown. Check it again.")
    if not were_all_given(approved, call):
        return Message("This card asks again, because the same action was approved while it waited.")
    return Message("The approval was not used, because it no longer holds.")


def _repeats(call: Call, earlier: Call, when: str) -> str:
    if earlier.status == Call.Status.PARTLY_DONE:
        return Message("Part of this was already done on {when}.", when=when)
    if earlier.status != Call.Status.SUCCEEDED:
        return Message("This may already have been done on {when}. Check in the system itself first.", when=when)
    if drafts.arguments_behind(earlier) != drafts.arguments_behind(call):
        return Message("You edited this, and it was done on {when}.", when=when)
    return Message("This was already done on {when}.", when=when)


def _retries(earlier: Call, when: str) -> str:
    if earlier.status in Call.WENT_THROUGH:
        return Message("The turn that this one replaces already did something like this on {when}.", when=when)
    return Message("The turn that this one replaces may already have done something like this on {when}.", when=when)


def _when(earlier: Call, *, with_record: bool) -> str:
    at = earlier.confirmations.latest("created_at").decided_at or earlier.created_at
    moment = f"{at.astimezone(earlier.user.zone):%Y-%m-%d %H:%M}"
    record = earlier.envelope.get("write", {}).get("object", "")
    is_of_use = record and "@" not in record  # A mail's Message-ID means nothing to a reader.
    return f"{moment} ({record})" if with_record and is_of_use and Deleted() not in earlier.grants else moment


def _differences(then: dict[str, Any], now: dict[str, Any]) -> dict[str, Any] | None:
    """The fields of the record if any differ, or else the card's own words."""
    sides = [(then[side] or {}, now[side] or {}) for side in ("after", "before")]
    found = {
        name: (old[name], new[name]) for old, new in sides for name in new if old.get(name, new[name]) != new[name]
    }
    found = found or {name: (then[name], now[name]) for name in ("action", "affects") if then[name] != now[name]}
    return {name: {"was": was, "now": value} for name, (was, value) in found.items()} or None
