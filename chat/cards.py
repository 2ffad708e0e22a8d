"""A card as the page shows it, to its requester or to a second approver."""

from collections.abc import Mapping
from dataclasses import dataclass

from chat.forms import ActionForm, filled_form
from chat.values import Pairs, pairs
from tools.editing import what_to_edit
from tools.models import Confirmation
from tools.registry import Offer, title_of


@dataclass(frozen=True)
class Card:
    confirmation: Confirmation
    title: str
    arguments: Pairs
    before: Pairs
    after: Pairs
    form: ActionForm | None


def card_view(card: Confirmation, offers: Mapping[str, Offer]) -> Card:
    call, form = card.call, None
    sides = pairs(card.preview["before"]), pairs(card.preview["after"])
    filled = {name for side in sides for name, value in side if value}
    before, after = ([pair for pair in side if pair[0] in filled] for side in sides)
    is_editable = offers and card.status == card.Status.PENDING and not (card.approver_role_id or call.undoes_id)
    if is_editable and (edited := what_to_edit(call)).tool in offers:
        form = filled_form(offers[edited.tool], edited.arguments)
    return Card(card, title_of(call.tool), pairs(call.arguments), before, after, form)
