"""Refunds, by the refunds and returns policy. Each is approved as a request in OA."""

from dataclasses import replace
from decimal import Decimal
from typing import Annotated, Literal

from dateutil.relativedelta import relativedelta
from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from demo.systems.api.approvals import open_request
from demo.systems.api.orders import ORDERS
from demo.systems.database import Database, Row, insert, lock, pool, today
from demo.systems.hierarchy import FINANCE_MANAGER, GENERAL_MANAGER, SUPPORT_MANAGER, approvers_for
from demo.systems.listing import Listing, RowAccess, View, Within
from demo.systems.writing import Money, Write, refusal

router = APIRouter(tags=["refunds"])
DAYS_ALLOWED = {"unopened": 30, "opened": 14, "damaged_or_wrong": 7, "defective": 30}
SHARE_AFTER_RESTOCKING = Decimal("0.9")
REFUNDS = View(
    "refunds",
    """
    SELECT refunds.id, order_id, name AS customer, region, owner, customers.department, reason, approvals.amount,
           CASE WHEN paid_on IS NULL THEN approvals.status ELSE 'paid' END AS status,
           requester, requested_on, paid_on, approval_id, waiting_for
    FROM refunds JOIN approvals ON approvals.id = approval_id JOIN orders ON orders.id = order_id
    JOIN customers ON customers.id = customer_id
    """,
    searched="concat_ws(' ', id, order_id, customer)",
)


class RefundListing(Listing):
    date_of: Literal["requested", "paid"] = "requested"


class Claim(BaseModel):
    order_id: str
    reason: Literal["unopened", "opened", "damaged_or_wrong", "defective"]
    requester: str
    amount: Money | None = Field(None, description="Left out, the most that the policy allows.")
    draft: str | None = None


class Question(Claim, RowAccess):
    pass


class NewRefund(Claim):
    amount: Money
    draft: str = Field(max_length=100, description="Each is accepted once.")
    note: str = Field("", max_length=1000)


def approver_of(amount: Decimal, requester: str) -> str:
    required = SUPPORT_MANAGER if amount <= 5000 else FINANCE_MANAGER if amount <= 50000 else GENERAL_MANAGER
    return approvers_for(requester, required)[0]


def _terms(database: Database, claim: Claim, sight: RowAccess) -> Row:
    order = ORDERS.one(database, claim.order_id, sight)
    [facts] = database.execute(
        f"""
        SELECT (SELECT delivered_on FROM shipments WHERE order_id = %(order_id)s),
               (SELECT coalesce(sum(collected), 0) FROM invoices WHERE order_id = %(order_id)s) AS paid,
               (SELECT coalesce(sum(amount), 0) FROM ({REFUNDS.source}) AS earlier
                WHERE order_id = %(order_id)s AND status <> 'rejected') AS already_refunded,
               EXISTS (SELECT FROM refunds WHERE draft = %(draft)s) AS is_used
        """,
        claim.model_dump(),
    ).fetchall()
    price = order["amount"] * (SHARE_AFTER_RESTOCKING if claim.reason == "opened" else 1)
    most: Decimal = round(min(price, facts["paid"]) - facts["already_refunded"], 2)
    rule = _broken_rule(claim, facts, most)
    most = most if rule in (None, "too_much") else Decimal(0)
    amount = claim.amount or most
    about = {name: order[name] for name in ("customer", "product", "region", "owner", "department")}
    outcome = {"rule": rule, "refundable": most, "amount": amount, "order_amount": order["amount"]}
    approver = None if rule else approver_of(amount, claim.requester)
    return {"order_id": claim.order_id, "reason": claim.reason, "approver": approver} | about | facts | outcome


def _broken_rule(claim: Claim, facts: Row, most: Decimal) -> str | None:
    if facts["is_used"]:
        return "draft_used"
    if not (delivered_on := facts["delivered_on"]):
        return "not_delivered"
    if (today() - delivered_on).days > DAYS_ALLOWED[claim.reason]:
        is_under_warranty = claim.reason == "defective" and today() <= delivered_on + relativedelta(months=24)
        return "warranty" if is_under_warranty else "too_late"
    if not facts["paid"]:
        return "unpaid"
    if most <= 0:
        return "nothing_left"
    return "too_much" if claim.amount and claim.amount > most else None


@router.get("/refunds")
def refunds(asked: Annotated[RefundListing, Query()]) -> Row:
    return replace(REFUNDS, dated=f"{asked.date_of}_on").page(asked)


@router.get("/refunds/terms")
def terms(asked: Annotated[Question, Query()]) -> Row:
    """What may be refunded, and who approves it; or else the rule that forbids it."""
    with pool.connection() as database:
        return _terms(database, asked, asked)


@router.post("/refunds", status_code=201)
def submit(new: NewRefund, sight: Within, write: Write) -> Row:
    def change(database: Database) -> Row:
        lock(database, "new refunds")
        found = _terms(database, new, sight)
        if found["rule"]:
            raise refusal(found["rule"])
        summary = f"Refund on {new.order_id} ({new.reason.replace('_', ' ')}). {new.note}".strip()
        request = {"kind": "refund", "summary": summary, "approvers": [found["approver"]]}
        approval = open_request(database, request | new.model_dump(include={"requester", "amount"}))
        refund = new.model_dump(include={"order_id", "reason", "draft"}) | {"approval_id": approval["id"]}
        return REFUNDS.one(database, insert(database, "refunds", refund)["id"], sight)

    return write.once(change)
