"""A card as the page shows it, to its requester or to a second approver."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Any

from django.utils.translation import gettext as _

from chat.rendering.tool_forms import ActionForm, filled_form
from chat.rendering.values import Pairs, choice, pairs, shown
from common.translation.sentences import label, translated
from privacy.redaction import without_secrets
from tools.approvals.editing import what_to_edit
from tools.catalogue.registry import Offer, tool_named
from tools.models import Confirmation, StandingApproval
from tools.plugin import Tool
from tools.plugin.inputs import KIND

DEFAULT_APPROVAL_PERIOD = timedelta(days=90)
_STATUSES_FOR_STANDING_APPROVAL = ("pending", "previewed", "approved")


@dataclass(frozen=True)
class Card:
    confirmation: Confirmation
    title: str
    changes: list[tuple[str, str, str]]  # A field, before and after.
    details: Pairs
    risk: str
    risk_reason: str
    form: ActionForm | None
    # These three describe the standing approval that the card offers or has.
    fixed: Pairs = field(default_factory=list)
    last_day: datetime | None = None
    approved_in_advance: bool = False

    @property
    def answer(self) -> Pairs:
        """What the system answered to a write, as it was filtered for the requester."""
        call = self.confirmation.call
        data = call.envelope.get("data") if call.effect == "write" else None
        if not data:
            return []
        # A status is translated like a choice, even if this tool has no argument with that choice.
        if isinstance(data.get("status"), str):
            data = data | {"status": choice(data["status"])}
        return [(name, text) for name, text in pairs(without_secrets(data), tool_named(call.tool)) if text]

    @property
    def since(self) -> list[tuple[str, str, str]]:
        """What has changed since the card before it: a field, what it was, and what it is."""
        changed, tool = self.confirmation.changed or {}, tool_named(self.confirmation.call.tool)
        return [
            (label(name), _worded(name, one["was"], tool), _worded(name, one["now"], tool))
            for name, one in changed.items()
        ]


def _worded(name: str, value: Any, tool: Tool | None) -> str:
    if name == "affects" and isinstance(value, list):
        return " ".join(translated(str(one)) for one in value)
    return translated(value) if name == "action" and isinstance(value, str) else shown(name, value, tool)


def card_view(card: Confirmation, offers: Callable[[], Mapping[str, Offer]] = dict) -> Card:
    call, tool, form = card.call, tool_named(card.call.tool), None
    schema = tool.schema if tool else {"properties": {}}
    before, after, given = (pairs(one, tool) for one in (card.preview["before"], card.preview["after"], call.arguments))
    old, new = dict(before), dict(after)
    changes = [(name, old.get(name, ""), value) for name, value in after if before and value != old.get(name, "")]
    changed = {name for name, *_values in changes}
    state = [(name, value) for name, value in after or before if value and name not in changed]
    # A draft's reference says nothing to a person, once the draft itself is shown.
    drafts = {label(name) for name, part in schema["properties"].items() if after and part.get(KIND) == "result"}
    arguments = [(name, value) for name, value in given if name not in drafts and (new or old).get(name) != value]

    is_editable = card.status == card.Status.PENDING and not (card.approver_role_id or call.undoes_id)
    if is_editable and (edited := what_to_edit(call)).tool in offers():
        form = filled_form(offers()[edited.tool], edited.arguments)
    view = Card(card, translated(tool.title) if tool else call.tool, changes, state + arguments, *_risk(card), form)
    if not card.reach or card.standing_approval_id or card.status not in _STATUSES_FOR_STANDING_APPROVAL:
        return view
    same = {"user": call.user_id, "routine": card.reach["routine"], "target": card.reach["target"]}
    approval = None if card.why_asked else StandingApproval.objects.in_force().filter(**same).first()
    last_day = approval.ends_at - timedelta(seconds=1) if approval else card.created_at + DEFAULT_APPROVAL_PERIOD
    return replace(view, fixed=pairs(card.reach["fixed"], tool), last_day=last_day, approved_in_advance=bool(approval))


def _risk(card: Confirmation) -> tuple[str, str]:
    if card.from_outside:
        return "high", _("It uses values that came from outside.")
    if card.preview.get("second_approvals"):
        return "high", _("A company rule applies.")
    if card.call.effect != "write" or card.preview.get("goes_outside"):
        return "high", _("It leaves the company.")
    if not card.preview["reversible"]:
        return "medium", _("The change is permanent.")
    return "low", _("The change can be taken back.")
