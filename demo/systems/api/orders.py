from typing import Annotated, Literal

from fastapi import APIRouter, Query

from demo.systems.database import Row, pool
from demo.systems.listing import Asked, Listing, View, Within

router = APIRouter(tags=["orders"])
ORDERS = View(
    "orders",
    """
    SELECT orders.*, amount - cost AS margin, 'CNY' AS currency, name AS customer, contact, region, owner, department
    FROM orders JOIN customers ON customers.id = customer_id
    """,
    searched="id || ' ' || customer",
    dated="placed_on",
)
GROUPS = {"region": "region", "month": "to_char(placed_on, 'YYYY-MM')", "product": "product", "customer": "customer"}


class Totalling(Listing):
    group_by: Literal["region", "month", "product", "customer"] = "region"


@router.get("/orders")
def orders(asked: Asked) -> Row:
    return ORDERS.page(asked)


@router.get("/orders/{order_id}/shipment")
def shipment(order_id: str, sight: Within) -> Row:
    """Codes: 0 not shipped, 10 picked up, 20 in transit, 30 out for delivery, 40 signed for, 50 delayed, 90 void."""
    with pool.connection() as database:
        order = ORDERS.one(database, order_id, sight)
        carried = database.execute("SELECT * FROM shipments WHERE order_id = %s", [order_id]).fetchone() or {}
        query = "SELECT at, code, place FROM tracking_events WHERE order_id = %s ORDER BY at"
        events = database.execute(query, [order_id]).fetchall()
    code = events[-1]["code"] if events else 90 if order["status"] == "cancelled" else 0
    about = {name: order[name] for name in ("customer", "region", "owner", "department")}
    return {"order_id": order_id, "code": code, "events": events} | about | carried


@router.get("/reports/sales")
def sales_totals(asked: Annotated[Totalling, Query()]) -> Row:
    """Totals of the orders that were not cancelled, for each group and each place that they belong to."""
    query = f"""
        SELECT {GROUPS[asked.group_by]} AS "group", region, department, owner, count(*) AS orders, sum(amount) AS amount
        FROM ({ORDERS.matching}) AS matching WHERE status <> 'cancelled' GROUP BY 1, 2, 3, 4 ORDER BY 1
    """
    with pool.connection() as database:
        return {"totals": database.execute(query, asked.parameters).fetchall()}
