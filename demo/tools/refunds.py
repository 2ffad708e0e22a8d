"""Finding refunds, and requesting one: first a draft, then a write that submits it."""

from datetime import date
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, Field, model_validator

from demo.tools import api
from demo.tools.fields import DateRange, NumberedRecord, PageArguments, Region, RegionalRecord
from demo.tools.refund_policy import REFUNDS, REFUSALS, Claim, refund_terms_for
from tools.plugin import Aliases, Arguments, Context, Preview, Result, ResultReference, tool

RefundStatus = Annotated[
    Literal["pending", "approved", "paid", "rejected"],
    Aliases(
        pending=["awaiting approval", "待审批", "审批中"],
        approved=["awaiting payment", "已批准", "待付款"],
        paid=["refunded", "completed", "已退款", "已付款", "已到账"],
        rejected=["refused", "declined", "已拒绝", "已驳回"],
    ),
]
RefundDate = Annotated[Literal["requested", "paid"], Aliases(requested=["申请日期", "申请"], paid=["付款日期", "到账"])]


class RefundQuery(PageArguments, DateRange):
    date_of: RefundDate | None = Field(None, description="Which date the range applies to. Ask if it is not clear.")
    status: RefundStatus | None = Field(None, description="Approved ones are not yet paid.")
    region: Region | None = Field(None, description="The sales region.")
    query: str | None = Field(None, max_length=200, description="A refund or order id, or part of a customer's name.")

    @model_validator(mode="after")
    def _says_which_date(self) -> Self:
        if (self.from_date or self.to_date) and not self.date_of:
            raise ValueError("date_of must be requested or paid, which give different refunds; ask which is meant")
        return self


class NewDraft(Claim):
    note: str = Field("", max_length=1000, description="What the approver should know.")


class DraftReference(Arguments):
    draft: ResultReference = Field(description="The reference of a result of draft_refund.")


class Draft(RegionalRecord):
    order_id: str
    customer: str
    product: str
    reason: str
    amount: float
    note: str
    approver: str


class Refund(NumberedRecord):
    order_id: str
    customer: str
    reason: str
    amount: float
    status: str
    requester: str
    requested_on: date
    paid_on: date | None
    approval_id: str
    waiting_for: str | None


class Refunds(BaseModel):
    refunds: list[Refund]


@tool(
    title="Search refunds",
    suggestion="Which refunds are still pending?",
    use_when="someone asks about existing refunds, their progress, or those of a period.",
    not_for="whether an order can be refunded (check_refund_policy).",
    cannot="start, approve or pay a refund.",
    aliases=("list refunds", "refund status", "last month's refunds", "查询退款", "退款记录"),
    group="refunds",
    version=1,
    label="refunds.read",
    effect="read",
    system=REFUNDS,
    if_empty="No refund that you may see matches. Try the other date, or fewer filters.",
)
def search_refunds(arguments: RefundQuery, context: Context) -> Result[Refunds]:
    """Lists refunds in CNY, newest first, with the days they were requested and paid."""
    return api.read_page(context, "refunds", Refund.domain, arguments, Refunds)


def _allowed_draft(context: Context, note: str, **claim: Any) -> Draft:
    terms = refund_terms_for(context, **claim)
    if terms.rule:
        raise api.refusal(terms.rule, REFUSALS)
    return Draft.model_validate(terms.model_dump() | {"note": note})


@tool(
    title="Draft a refund",
    use_when="someone wants an order refunded.",
    not_for="only asking what is allowed (check_refund_policy).",
    cannot="submit it, or go beyond the policy.",
    aliases=("refund an order", "prepare a refund", "起草退款", "申请退款"),
    group="refunds",
    version=1,
    label="refunds.request",
    effect="draft",
    system=REFUNDS,
)
def draft_refund(arguments: NewDraft, context: Context) -> Result[Draft]:
    """Prepares a refund request that fits the policy. Nothing is sent."""
    draft = _allowed_draft(context, arguments.note, **api.values_of(arguments, "note"))
    return Result(draft, next_actions=("To request it, give this result's reference to submit_refund.",))


def _claim_in(arguments: DraftReference, context: Context) -> dict[str, Any]:
    draft = Draft.model_validate(context.recall(arguments.draft, made_by=("draft_refund",)).data)
    return draft.model_dump(include={"order_id", "reason", "amount", "note"}) | {"draft": arguments.draft}


def preview_refund(arguments: DraftReference, context: Context) -> Preview:
    draft = _allowed_draft(context, **_claim_in(arguments, context))
    return Preview(
        action=f"Request a refund of CNY {draft.amount:,.2f} on the order {draft.order_id}",
        affects=[f"It goes to {draft.approver} for approval.", f"Finance then pays {draft.customer}."],
        reversible=False,
        undo_note="The approver can reject it.",
        after=draft,
        amount=draft.amount,
    )


@tool(
    title="Submit a refund",
    use_when="the person wants a drafted refund sent for approval.",
    cannot="change the draft, submit it twice, or approve or pay the refund.",
    aliases=("send the refund for approval", "提交退款"),
    group="refunds",
    version=1,
    label="refunds.request",
    effect="write",
    system=REFUNDS,
    preview=preview_refund,
    idempotent=True,
)
def submit_refund(arguments: DraftReference, context: Context) -> Result[Refund]:
    """Sends a draft from draft_refund to its approver."""
    claim = _claim_in(arguments, context) | {"requester": context.user.username}
    refund = Refund.model_validate(api.write(context, "POST", "refunds", Refund.domain, claim, REFUSALS))
    return Result(refund, object=refund.id, next_actions=("Promise the customer nothing until it is approved.",))
