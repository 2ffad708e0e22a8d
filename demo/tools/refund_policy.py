"""What the refund policy allows on one order."""

from datetime import date
from typing import Annotated, Any, Literal

from pydantic import Field

from demo.tools import api
from demo.tools.api import Refusals
from demo.tools.fields import RegionalRecord, Yuan
from demo.tools.orders import OneOrder
from tools.plugin import Aliases, Context, Result, ToolError, tool

REFUNDS = api.system("refunds", "Refunds")
Reason = Annotated[
    Literal["unopened", "opened", "damaged_or_wrong", "defective"],
    Aliases(
        unopened=["sealed", "未开封", "未拆封"],
        opened=["已开封", "已拆封"],
        damaged_or_wrong=["transport damage", "damaged", "wrong item", "运输破损", "错发"],
        defective=["defect", "faulty", "manufacturing defect", "质量问题", "制造缺陷"],
    ),
]
TIME_LIMITS = "30 days if unopened or defective, 14 if opened, and 7 for transport damage or a wrong item"
REFUSALS: Refusals = {
    "not_delivered": (
        "The order has not been signed for, so it cannot be returned.",
        "See where it is with get_shipment.",
    ),
    "too_late": (f"The time limit from delivery has passed: {TIME_LIMITS}.", "No refund is due."),
    "warranty": (
        "A defect found after 30 days is repaired or replaced free under the 24-month warranty, not refunded.",
        "Open a ticket for the repair.",
    ),
    "unpaid": ("The invoice is unpaid, so finance issues a credit note instead.", "Ask finance for a credit note."),
    "nothing_left": ("All that can be refunded on this order already has been, or awaits it.", "See search_refunds."),
    "too_much": ("The amount is above what is left to refund on this order.", "Ask check_refund_policy for the most."),
    "draft_used": ("This draft has already been submitted.", "Find its refund with search_refunds."),
}


class Claim(OneOrder):
    reason: Reason = Field(description="The state of the goods. Ask if it is not known.")
    amount: Yuan | None = Field(None, description="In CNY. Leave it out for the most that is allowed.")


class Figures(RegionalRecord):
    order_id: str
    customer: str
    product: str
    reason: str
    delivered_on: date | None
    order_amount: float
    paid: float
    already_refunded: float
    refundable: float
    approver: str | None


class RefundTerms(Figures):
    rule: str | None
    amount: float


class Verdict(Figures):
    eligible: bool
    explanation: str


def refund_terms_for(context: Context, **claim: Any) -> RefundTerms:
    terms = RefundTerms.model_validate(
        api.read(context, "refunds/terms", RefundTerms.domain, requester=context.user.username, **claim)
    )
    if terms.rule and terms.rule not in REFUSALS:
        raise ToolError.changed_format()
    return terms


def _allowance(terms: RefundTerms) -> str:
    fee = ", less a 10% restocking fee" if terms.reason == "opened" else ""
    return (
        f"The price is refunded{fee}, up to what was paid and is not yet refunded. The support manager approves up to "
        "CNY 5,000, the finance manager up to 50,000 and the general manager above, but nobody their own request."
    )


@tool(
    title="Check the refund policy",
    worded=("rule",),
    use_when="someone asks whether a particular order can be refunded, for how much, or who approves it.",
    not_for="the policy in general (search_knowledge).",
    cannot="start or promise a refund.",
    aliases=("can this order be refunded", "refund eligibility", "能否退款", "可退金额"),
    group="refunds",
    version=1,
    label="refunds.read",
    effect="read",
    system=REFUNDS,
    if_empty="No order that you may see has this id. Search for it first.",
)
def check_refund_policy(arguments: Claim, context: Context) -> Result[Verdict]:
    """Says whether an order is eligible for a refund, the most in CNY, and the username of its approver."""
    terms = refund_terms_for(context, **api.values_of(arguments))
    explanation, *next_actions = REFUSALS[terms.rule] if terms.rule else (_allowance(terms),)
    verdict = Verdict.model_validate(terms.model_dump() | {"eligible": not terms.rule, "explanation": explanation})
    return Result(verdict, next_actions=tuple(next_actions))
