"""Orders to suppliers. Purchasing, finance and the warehouse each have a part in one."""

from datetime import date
from functools import partial
from typing import Annotated, Any

from pydantic import BaseModel, Field

from demo.tools import api
from demo.tools.api import Refusals
from demo.tools.fields import PageArguments, Yuan, record_id
from tools.plugin import Arguments, Context, Mark, Preview, Record, Result, Undo, tool

PURCHASING = api.system("purchasing", "Purchasing")
REFUSALS: Refusals = {
    "cancelled": ("This purchase order is cancelled.", "Ask purchasing to place a new one."),
    "day_has_passed": ("That day has passed.", "Another day is needed."),
    "warehouse_closed": ("The warehouse takes no deliveries on Sundays.", "Another day is needed."),
}
purchasing_tool = partial(tool, group="purchasing", version=1, system=PURCHASING)
purchasing_write = partial(purchasing_tool, effect="write", idempotent=True)


class PurchaseQuery(PageArguments):
    query: str | None = Field(None, max_length=200, description="An id, or part of what was ordered.")


class NewOrder(Arguments):
    item: str = Field(max_length=500, description="What, to which specification, and how many.")
    supplier: str = Field(max_length=500, description="The proposed supplier.")
    amount: Yuan = Field(description="The total in CNY, with tax.")
    request: str | None = Field(None, max_length=20, description="The request that it is for.")


class OneOrder(Arguments):
    order_id: Annotated[str, record_id("PO")] = Field(description="The purchase order.")


class Hold(OneOrder):
    budget_held: bool = Field(True, description="No releases it.")


class Delivery(OneOrder):
    delivery_on: date = Field(description="The day it must arrive.")


class PurchaseOrder(Record):
    domain = "purchasing"

    id: str
    item: str
    supplier: str
    amount: float
    status: str
    budget_held: bool
    delivery_on: date | None
    request: str
    owner: Annotated[str, Mark.OWNER]
    department: Annotated[str, Mark.DEPARTMENT]


class PurchaseOrders(BaseModel):
    purchase_orders: list[PurchaseOrder]


@purchasing_tool(
    title="Search purchase orders",
    use_when="someone asks what was ordered from suppliers.",
    not_for="customers' orders (search_orders).",
    cannot="show invoices or stock.",
    aliases=("supplier orders", "采购订单", "采购单查询"),
    label="purchasing.read",
    effect="read",
)
def search_purchase_orders(arguments: PurchaseQuery, context: Context) -> Result[PurchaseOrders]:
    """Lists orders to suppliers, newest first. Amounts are in CNY."""
    return api.read_page(context, "purchase-orders", PurchaseOrder.domain, arguments, PurchaseOrders)


def preview_order(arguments: NewOrder, context: Context) -> Preview:
    return Preview(
        action=f"Order from {arguments.supplier}",
        affects=["The supplier gets the order."],
        reversible=True,
        amount=arguments.amount,
    )


@purchasing_write(
    title="Place a purchase order",
    use_when="a buyer orders from a supplier.",
    not_for="asking for something to be bought (request_purchase).",
    cannot="hold budget or book the delivery.",
    aliases=("order from the supplier", "下采购单"),
    label="purchasing.order",
    preview=preview_order,
)
def place_purchase_order(arguments: NewOrder, context: Context) -> Result[PurchaseOrder]:
    """Places an order with a supplier."""
    body = api.values_of(arguments) | api.requester_of(context)
    order = PurchaseOrder.model_validate(api.write(context, "POST", "purchase-orders", PurchaseOrder.domain, body))
    return Result(order, object=order.id, undo=Undo("cancel_purchase_order", {"order_id": order.id}))


def _change_of(arguments: OneOrder) -> dict[str, Any]:
    return api.values_of(arguments, "order_id") or {"status": "cancelled"}


def preview_change(arguments: OneOrder, context: Context) -> Preview:
    path, visible = f"purchase-orders/{arguments.order_id}/plan", context.visible_rows(PurchaseOrder.domain)
    states = api.json_of(context.http.post(path, params=visible, json=_change_of(arguments)), REFUSALS)
    before, after = (PurchaseOrder.model_validate(states[side]) for side in ("before", "after"))
    cancels = not isinstance(arguments, Hold | Delivery)
    return Preview(
        action=f"Cancel the purchase order {before.id}" if cancels else f"Change the purchase order {before.id}",
        affects=["Purchasing, finance and the warehouse see the change."],
        reversible=isinstance(arguments, Hold),
        undo_note="A new order would have to be placed." if cancels else "",
        before=before,
        after=after,
        amount=before.amount,
    )


def _changed(arguments: OneOrder, context: Context) -> Result[PurchaseOrder]:
    path = f"purchase-orders/{arguments.order_id}"
    answer = api.write(context, "PATCH", path, PurchaseOrder.domain, _change_of(arguments), REFUSALS)
    earlier = {"order_id": arguments.order_id, "budget_held": answer["before"]["budget_held"]}
    undo = Undo("hold_budget", earlier) if isinstance(arguments, Hold) else None
    return Result(api.changed_record(answer, PurchaseOrder), object=arguments.order_id, undo=undo)


@purchasing_write(
    title="Cancel a purchase order",
    use_when="a buyer withdraws an order from a supplier.",
    cannot="release its budget, or bring it back.",
    aliases=("withdraw the supplier order", "取消采购单"),
    label="purchasing.order",
    preview=preview_change,
)
def cancel_purchase_order(arguments: OneOrder, context: Context) -> Result[PurchaseOrder]:
    """Cancels an order to a supplier."""
    return _changed(arguments, context)


@purchasing_write(
    title="Hold budget",
    use_when="finance sets money aside for a purchase order, or releases it.",
    cannot="pay the supplier.",
    aliases=("reserve budget", "占用预算", "释放预算"),
    label="purchasing.budget",
    preview=preview_change,
)
def hold_budget(arguments: Hold, context: Context) -> Result[PurchaseOrder]:
    """Holds or releases the budget for a purchase order."""
    return _changed(arguments, context)


@purchasing_write(
    title="Book a delivery",
    use_when="the warehouse sets the day on which a purchase order arrives.",
    cannot="ship anything to a customer.",
    aliases=("goods inward", "预约入库", "安排收货"),
    label="purchasing.receive",
    preview=preview_change,
)
def book_delivery(arguments: Delivery, context: Context) -> Result[PurchaseOrder]:
    """Books the warehouse to take in a purchase order."""
    return _changed(arguments, context)
