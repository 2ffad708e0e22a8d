"""Office automation (OA): requests, each decided by its approvers in turn."""

from typing import Annotated, Literal

from fastapi import APIRouter, Body, HTTPException, Query
from pydantic import BaseModel, Field

from demo.systems.approval_rules import Expense, Leave, Purchase, leave_balance
from demo.systems.database import Database, Row, insert, lock, pool, today
from demo.systems.listing import Search
from demo.systems.writing import Write, refusal

router = APIRouter(tags=["approvals"])
NewRequest = Annotated[Leave | Expense | Purchase, Body(discriminator="kind")]


class Inbox(Search):
    user: str
    view: Literal["mine", "waiting_for_me"] = "mine"
    kind: str | None = None
    status: str | None = None


class Decision(BaseModel):
    user: str
    decision: Literal["approve", "reject"]
    comment: str | None = Field(None, max_length=1000)


def open_request(database: Database, plan: Row) -> Row:
    return insert(database, "approvals", {"requested_on": today()} | plan)


def _awaiting(database: Database, request_id: str, user: str) -> Row:
    query = "SELECT * FROM approvals WHERE id = %s AND %s = ANY(approvers || requester)"
    if (found := database.execute(query, [request_id, user]).fetchone()) is None:
        raise HTTPException(404)
    if found["requester"] == user:
        raise refusal("own_request", 403)
    if found["waiting_for"] != user:
        raise refusal("not_your_turn")
    return found


@router.get("/leave-balance")
def balance(user: str, year: int | None = None) -> Row:
    with pool.connection() as database:
        return leave_balance(database, user, year or today().year)


@router.get("/approvals")
def approvals(asked: Annotated[Inbox, Query()]) -> Row:
    query = f"""
        SELECT * FROM approvals WHERE {"requester" if asked.view == "mine" else "waiting_for"} = %(user)s
        AND kind = coalesce(%(kind)s, kind) AND status = coalesce(%(status)s, status)
        ORDER BY id DESC LIMIT %(limit)s OFFSET %(offset)s
    """
    with pool.connection() as database:
        return asked.page_of("requests", database.execute(query, asked.parameters).fetchall())


@router.post("/approvals/plan")
def plan(new: NewRequest) -> Row:
    """Checks a request and names its approvers. It changes nothing."""
    with pool.connection() as database:
        return new.plan(database)


@router.post("/approvals", status_code=201)
def submit(new: NewRequest, write: Write) -> Row:
    def change(database: Database) -> Row:
        lock(database, "new requests")
        return open_request(database, new.plan(database))

    return write.once(change)


@router.get("/approvals/{request_id}/decision")
def awaiting(request_id: str, user: str) -> Row:
    """The request, if it is this user's turn to decide it."""
    with pool.connection() as database:
        return _awaiting(database, request_id, user)


@router.post("/approvals/{request_id}/decision")
def decide(request_id: str, made: Decision, write: Write) -> Row:
    def change(database: Database) -> Row:
        lock(database, request_id)
        before = _awaiting(database, request_id, made.user)
        if made.decision == "reject" and not made.comment:
            raise refusal("reason_needed", 422)
        is_last = before["approvers"][-1] == made.user
        status = "rejected" if made.decision == "reject" else "approved" if is_last else "pending"
        [after] = database.execute(
            """
            UPDATE approvals SET status = %s, step = step + 1, comment = coalesce(%s, comment)
            WHERE id = %s RETURNING *
            """,
            [status, made.comment, request_id],
        ).fetchall()
        return {"before": before, "after": after}

    return write.once(change)
