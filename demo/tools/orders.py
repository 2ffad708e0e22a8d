"""Sales orders and their shipments. The simplest reads are here."""

from datetime import date, datetime
from typing import Annotated, Literal

from pydantic import AwareDatetime, BaseModel, Field

from demo.tools import api
from demo.tools.fields import DateRange, NumberedRecord, PageArguments, Region, RegionalRecord, record_id
from tools.plugin import Aliases, Arguments, Context, Mark, Result, tool

ORDERS = api.system("orders", "Orders")
OrderId = Annotated[str, record_id("SO")]
OrderStatus = Annotated[
    Literal["open", "shipped", "delivered", "cancelled"],
    Aliases(
        open=["unshipped", "not shipped", "pending", "待发货", "未发货"],
        shipped=["in transit", "dispatched", "已发货", "运输中"],
        delivered=["received", "signed", "已签收", "已交付", "已送达"],
        cancelled=["canceled", "已取消", "取消"],
    ),
]
SHIPPING_CODES = {
    0: "not shipped yet",
    10: "picked up by the carrier",
    20: "in transit",
    30: "out for delivery",
    40: "delivered and signed for",
    50: "delayed by the carrier",
    90: "cancelled, and will not be shipped",
}


class OrderQuery(PageArguments, DateRange):
    region: Region | None = Field(None, description="The sales region.")
    status: OrderStatus | None = Field(None, description="The order's stage.")
    query: str | None = Field(
        None, max_length=200, description="An order id, or part of a customer's name.", examples=["SO-000000"]
    )


class OneOrder(Arguments):
    order_id: OrderId = Field(description="The order.")


class Order(NumberedRecord):
    placed_on: date
    customer: str
    contact: Annotated[str, Mark.PERSONAL]
    product: str
    status: str
    currency: str
    amount: float
    cost: Annotated[float, Mark.SENSITIVE]
    margin: Annotated[float, Mark.SENSITIVE]


class Orders(BaseModel):
    orders: list[Order]


class Consignment(RegionalRecord):
    order_id: str
    customer: str
    carrier: str | None = None
    tracking_number: str | None = None
    shipped_on: date | None = None
    delivered_on: date | None = None


class CodedEvent(BaseModel):
    at: AwareDatetime
    code: int
    place: str


class CodedShipment(Consignment):
    code: int
    events: list[CodedEvent]


class Event(BaseModel):
    at: datetime
    status: str
    place: str


class Shipment(Consignment):
    status: str
    events: list[Event]


@tool(
    title="Search orders",
    suggestion="Show the latest orders",
    use_when="someone asks about sales orders, their customers, amounts or progress.",
    not_for="totals (get_sales_report) or tracking (get_shipment).",
    cannot="change an order, or show regions and fields that the person has no right to.",
    aliases=("show sales orders", "order status", "查询订单", "销售订单"),
    group="sales",
    version=2,
    changes={2: "Takes a range of dates, and other names for regions and statuses."},
    label="orders.read",
    effect="read",
    system=ORDERS,
    if_empty="No order that you may see matches. Try fewer filters.",
)
def search_orders(arguments: OrderQuery, context: Context) -> Result[Orders]:
    """Lists sales orders, newest first. Dates apply to the day an order was placed."""
    return api.read_page(context, "orders", Order.domain, arguments, Orders)


def _in_words(code: int) -> str:
    return SHIPPING_CODES.get(code, f"unknown (the carrier's code is {code})")


@tool(
    title="Track a shipment",
    worded=("status",),
    use_when="someone asks where an order is, or when it was shipped or signed for.",
    not_for="finding an order's id (search_orders).",
    cannot="change or hurry a delivery.",
    aliases=("track a delivery", "where is the order", "查物流", "发货状态", "快递到哪了"),
    group="sales",
    version=1,
    label="orders.read",
    effect="read",
    system=ORDERS,
    if_empty="No order that you may see has this id. Search for it first.",
)
def get_shipment(arguments: OneOrder, context: Context) -> Result[Shipment]:
    """Gives an order's carrier, tracking number and tracking events."""
    coded = CodedShipment.model_validate(api.read(context, f"orders/{arguments.order_id}/shipment", Shipment.domain))
    events = [
        Event(at=one.at.astimezone(context.zone), status=_in_words(one.code), place=one.place) for one in coded.events
    ]
    return Result(Shipment.model_validate(coded.model_dump() | {"status": _in_words(coded.code), "events": events}))
