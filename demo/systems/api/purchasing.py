from datetime import date
from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from demo.systems.database import Database, Row, insert, lock, pool, today
from demo.systems.listing import Asked, View, Within
from demo.systems.writing import Money, Write, refusal

router = APIRouter(tags=["purchasing"])
ORDERS = View("purchase_orders", "TABLE purchase_orders", searched="id || ' ' || item || ' ' || request", region="NULL")
SUNDAY = 6


class NewOrder(BaseModel):
    item: str = Field(min_length=1, max_length=500)
    supplier: str = Field(min_length=1, max_length=500)
    amount: Money
    request: str = ""
    requester: str
    department: str


class Change(BaseModel):
    status: Literal["cancelled"] | None = None
    budget_held: bool | None = None
    delivery_on: date | None = None


def _changed(database: Database, order_id: str, change: Change, sight: Within) -> Row:
    before = ORDERS.one(database, order_id, sight)
    if before["status"] == "cancelled" and change.budget_held is not False:
        raise refusal("cancelled")
    if change.delivery_on and change.delivery_on.weekday() == SUNDAY:
        raise refusal("warehouse_closed")
    if change.delivery_on and change.delivery_on < today():
        raise refusal("day_has_passed")
    return {"before": before, "after": before | change.model_dump(exclude_none=True)}


@router.get("/purchase-orders")
def orders(asked: Asked) -> Row:
    return ORDERS.page(asked)


@router.post("/purchase-orders", status_code=201)
def place(new: NewOrder, write: Write) -> Row:
    row = new.model_dump(exclude={"requester"}) | {"owner": new.requester}
    return write.once(lambda database: insert(database, "purchase_orders", row))


@router.post("/purchase-orders/{order_id}/plan")
def plan(order_id: str, change: Change, sight: Within) -> Row:
    """Checks a change, and makes none."""
    with pool.connection() as database:
        return _changed(database, order_id, change, sight)


@router.patch("/purchase-orders/{order_id}")
def update(order_id: str, change: Change, sight: Within, write: Write) -> Row:
    def apply(database: Database) -> Row:
        lock(database, order_id)
        states = _changed(database, order_id, change, sight)
        columns = "status = %(status)s, budget_held = %(budget_held)s, delivery_on = %(delivery_on)s"
        database.execute(f"UPDATE purchase_orders SET {columns} WHERE id = %(id)s", states["after"])
        return states

    return write.once(apply)
