"""Applies the administrators' risk rules to a write that is about to get its card."""

from collections.abc import Iterable
from typing import Any

from common.translation.messages import Message
from permissions.directory.people import holders_of
from permissions.models import User
from permissions.rights import rights_of
from tools.gateway.outbound import mail_addresses_in
from tools.models import Call, RiskRule
from tools.plugin import Preview, ToolError
from tools.plugin.helpers.mail_addresses import domain_of
from tools.results.access import ResultAccess

Test = RiskRule.Test


def approvals_needed(call: Call, preview: Preview) -> list[dict[str, Any]]:
    """Raises if a rule forbids the call, or if nobody could give an approval that it needs."""
    rules = RiskRule.objects.filter(tool__in=["", call.tool]).select_related("approver")
    broken = [rule for rule in rules if _applies(rule, call, preview)]
    for rule in broken:
        if not rule.approver:
            message = Message("A company rule forbids this: {rule}.", rule=rule.name)
            raise ToolError("forbidden_by_rule", message, way_forward="Do not split it up or work around the rule.")
    return [{"rule": rule.name, "role": rule.approver_id, "approver": str(rule.approver)} for rule in broken]


def require_an_approver(call: Call, needed: list[dict[str, Any]]) -> None:
    for need in needed:
        if not any(may_approve(person, call, need["role"]) for person in holders_of(need["role"])):
            message = Message(
                "The rule “{rule}” needs a second approver, and no other {role} may see this.",
                rule=need["rule"],
                role=need["approver"],
            )
            raise ToolError("forbidden_by_rule", message, way_forward="Tell an administrator.")


def may_approve(person: User, call: Call, role_id: int) -> bool:
    """Nobody approves their own request, or sees on a card what they could not look up themselves."""
    rights = rights_of(person)
    return (
        person.pk not in (call.user_id, call.asked_by_id)
        and role_id in rights.role_ids
        and ResultAccess(person, rights).covers_data(call.grants)
    )


def _applies(rule: RiskRule, call: Call, preview: Preview) -> bool:
    recipients = {one.lower() for one in preview.recipients or mail_addresses_in(call.arguments)}
    match rule.test:
        case Test.AMOUNT:
            amount = _at(rule.argument, call.arguments) if rule.argument else preview.amount
            if amount is None:  # A rule for this very tool must not lapse because its amount cannot be read.
                return bool(rule.tool) and not rule.argument
            return not isinstance(amount, int | float) or abs(amount) > rule.limit
        case Test.RECIPIENTS:
            return len(recipients) > rule.limit
        case Test.OUTSIDE:
            return go_outside(recipients, call.user, rule.inside_domains)
    return True


def go_outside(recipients: Iterable[str], sender: User, inside_domains: str = "") -> bool:
    inside = inside_domains.lower().replace(",", " ").split() or [domain_of(sender.email)]
    return any(domain_of(address) not in inside for address in recipients)


def _at(path: str, value: Any) -> Any:
    for name in path.split("."):
        value = value.get(name) if isinstance(value, dict) else None
    return value
