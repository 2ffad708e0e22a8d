"""Expense claims and purchase requests."""

from datetime import date
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from demo.tools.approvals import APPROVALS, OwnRequest
from demo.tools.fields import Yuan
from demo.tools.request_kinds import RequestKind
from tools.plugin import Aliases, Arguments, Context, Result, tool

WITHIN_LIMIT = "Check the count, or claim no more than the limit."
EXPENSE = RequestKind(
    "expense",
    "Claim expenses of CNY {amount:,.2f}",
    {
        "claim_period": ("A claim is made after the trip ends, and within 30 days.", "Check the date, or ask finance."),
        "meals_limit": (
            "The daily meal allowance is CNY 150 in the four major cities, 100 in other cities and 350 abroad.",
            WITHIN_LIMIT,
        ),
        "entertainment_limit": ("Customer meals are limited to CNY 300 a person.", WITHIN_LIMIT),
    },
)
PURCHASE = RequestKind(
    "purchase",
    "Request a purchase of CNY {amount:,.2f}",
    {
        "purchase_notice": (
            "A purchase is requested 10 working days before it is needed.",
            "Ask for a later day. An emergency goes to the department head directly.",
        ),
        "quotes": (
            "Above CNY 5,000, counting the department's like purchases from this supplier in 30 days, "
            "three written quotes are needed.",
            "The quotes must come first.",
        ),
    },
)
ExpenseCategory = Annotated[
    Literal["transport", "hotel", "meals", "entertainment", "other"],
    Aliases(
        transport=["taxi", "train", "flight", "交通", "交通费"],
        hotel=["accommodation", "住宿", "住宿费"],
        meals=["meal allowance", "餐补", "餐费"],
        entertainment=["customer meal", "招待", "招待费"],
        other=["其他"],
    ),
]
Destination = Annotated[
    Literal["major_city", "other_domestic", "international"],
    Aliases(
        major_city=["Beijing", "Shanghai", "Guangzhou", "Shenzhen", "北京", "上海", "广州", "深圳"],
        other_domestic=["其他城市", "国内其他城市"],
        international=["abroad", "国外", "境外"],
    ),
]
PurchaseCategory = Annotated[
    Literal["materials", "equipment", "office_supplies", "services"],
    Aliases(materials=["原材料"], equipment=["设备"], office_supplies=["办公用品"], services=["服务", "外部服务"]),
]


class NewClaim(Arguments):
    category: ExpenseCategory = Field(description="Make one claim for each.")
    amount: Yuan = Field(description="The total in CNY.")
    ended_on: date = Field(description="The day of the expense, or the trip's last day.")
    purpose: str = Field(max_length=500, description="The business purpose and, for entertainment, the guests.")
    count: int | None = Field(None, ge=1, le=365, description="Hotel nights, days of meals, or people entertained.")
    destination: Destination | None = Field(
        None, description="For hotel and meals. The major cities are Beijing, Shanghai, Guangzhou and Shenzhen."
    )

    @model_validator(mode="after")
    def _has_what_its_limit_needs(self) -> Self:
        if self.category in ("hotel", "meals", "entertainment") and not self.count:
            raise ValueError(f"a claim for {self.category} needs a count")
        if self.category in ("hotel", "meals") and not self.destination:
            raise ValueError(f"a claim for {self.category} needs a destination")
        return self


class NewPurchase(Arguments):
    category: PurchaseCategory = Field(description="The kind of purchase.")
    item: str = Field(max_length=300, description="What, to which specification, and how many.")
    amount: Yuan = Field(description="The total in CNY, with tax.")
    supplier: str = Field(max_length=100, description="The proposed supplier.")
    quotes: int = Field(1, ge=1, le=20, description="How many written quotes the person has.")
    needed_by: date = Field(description="The day it must arrive.")
    purpose: str = Field(max_length=500, description="What it is for.")


@tool(
    title="Claim expenses",
    suggestion="I want to claim expenses",
    use_when="someone wants money back that they spent on work.",
    not_for="something not yet bought (request_purchase).",
    cannot="attach receipts, claim for someone else, or pay the claim.",
    aliases=("expense claim", "get reimbursed", "报销", "提交报销单"),
    group="approvals",
    version=1,
    label="approvals.request",
    effect="write",
    system=APPROVALS,
    preview=EXPENSE.preview,
    idempotent=True,
)
def submit_expense_claim(arguments: NewClaim, context: Context) -> Result[OwnRequest]:
    """Sends an expense claim to the person's approvers."""
    return EXPENSE.submit(arguments, context)


@tool(
    title="Request a purchase",
    use_when="someone needs the company to buy materials, equipment, supplies or services.",
    not_for="computers and software (create_ticket).",
    cannot="order from the supplier, or make an emergency purchase.",
    aliases=("purchase request", "buy supplies", "采购申请", "申请采购"),
    group="approvals",
    version=1,
    label="approvals.request",
    effect="write",
    system=APPROVALS,
    preview=PURCHASE.preview,
    idempotent=True,
)
def request_purchase(arguments: NewPurchase, context: Context) -> Result[OwnRequest]:
    """Sends a purchase request to the approvers that its amount calls for."""
    return PURCHASE.submit(arguments, context)
