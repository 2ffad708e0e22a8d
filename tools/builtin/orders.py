from datetime import date
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from tools.plugin import Arguments, Context, Mark, Record, Result, System, tool

PAGE_SIZE = 25
ORDERS = System(name="orders", title="Orders")


class OrderQuery(Arguments):
    region: Literal["east", "south", "north", "west"] | None = Field(None, description="The sales region.")
    status: Literal["open", "shipped", "delivered", "cancelled"] | None = Field(None, description="The order's stage.")
    query: str | None = Field(
        None, max_length=200, description="An order id, or part of a customer's name.", examples=["SO-000000"]
    )
    page: int = Field(1, ge=1, le=1000, description=f"Each page holds {PAGE_SIZE} orders.")


class Order(Record):
    domain = "sales"

    id: str
    placed_on: date
    region: Annotated[str, Mark.REGION]
    customer: str
    contact: Annotated[str, Mark.PERSONAL]
    product: str
    status: str
    owner: Annotated[str, Mark.OWNER]
    department: Annotated[str, Mark.DEPARTMENT]
    currency: str
    amount: float
    cost: Annotated[float, Mark.SENSITIVE]
    margin: Annotated[float, Mark.SENSITIVE]


class Orders(BaseModel):
    orders: list[Order]


@tool(
    title="Search orders",
    use_when="someone asks about sales orders, their customers, amounts or progress.",
    cannot="change an order, or show regions and fields that the person has no right to.",
    aliases=("show sales orders", "order status", "查询订单", "销售订单"),
    group="sales",
    version=1,
    label="orders.read",
    effect="read",
    system=ORDERS,
    if_empty="No order that you may see matches. Try fewer filters.",
)
def search_orders(arguments: OrderQuery, context: Context) -> Result[Orders]:
    """Lists sales orders, newest first."""
    query = arguments.model_dump(exclude_none=True) | context.visible_rows(Order.domain) | {"page_size": PAGE_SIZE}
    answer = context.http.get("orders", params=query).raise_for_status().json()
    more = (f"There are more. Ask for page {arguments.page + 1}.",) if answer["more"] else ()
    return Result(Orders.model_validate(answer), truncated=bool(more), next_actions=more)
