"""Totals of orders and invoices. Each is added up from the person's own rows, and from no sensitive field."""

from collections import defaultdict
from datetime import date, datetime
from typing import Annotated, Literal, TypeVar

from dateutil.relativedelta import relativedelta
from pydantic import BaseModel, Field

from demo.tools import api
from demo.tools.fields import DateRange, Region, RegionalRecord
from demo.tools.orders import ORDERS, Order
from demo.tools.receivables import RECEIVABLES, Invoice, Target, Targets
from tools.plugin import Aliases, Arguments, Context, Mark, Result, tool

Grouping = Annotated[
    Literal["region", "month", "product", "customer"],
    Aliases(region=["区域", "大区"], month=["monthly", "月", "月份"], product=["产品"], customer=["客户"]),
]


class SalesQuery(DateRange):
    group_by: Grouping = Field("region", description="What each row stands for.")
    region: Region | None = Field(None, description="Only this sales region.")


class Quarter(Arguments):
    quarter_of: date | None = Field(None, description="Any day in the quarter. Leave it out for this quarter.")


class Subtotal(BaseModel):
    """The part of a group's total that belongs to one place."""

    group: str
    region: str
    owner: str
    department: str


PartT = TypeVar("PartT", bound=Subtotal)


class SalesPart(Subtotal):
    orders: int
    amount: float


class SalesParts(BaseModel):
    totals: list[SalesPart]


class SalesRow(BaseModel):
    group: str
    orders: int
    amount: float


class SalesReport(BaseModel):
    rows: list[SalesRow]
    total_amount: float | None


class CollectionPart(Subtotal):
    invoices: int
    amount: float
    collected: float


class CollectionParts(BaseModel):
    totals: list[CollectionPart]


class CollectionRow(BaseModel):
    region: str
    due_from: date
    due_to: date
    invoices: int
    amount: float
    collected: float
    rate_percent: float | None
    target_percent: float | None = None
    below_target: bool | None = None
    manager: Annotated[str | None, Mark.PERSONAL] = None
    manager_email: Annotated[str | None, Mark.PERSONAL] = None


class CollectionReport(BaseModel):
    regions: list[CollectionRow]


def is_visible(context: Context, domain: str, row: RegionalRecord | Subtotal) -> bool:
    return context.rights.row_scope(domain).allows(region=row.region, department=row.department, owner=row.owner)


def visible_groups(context: Context, domain: str, parts: list[PartT]) -> dict[str, list[PartT]]:
    """The gateway cannot filter a sum, so its parts are checked before they are added."""
    groups = defaultdict(list)
    for part in parts:
        if is_visible(context, domain, part):
            groups[part.group].append(part)
    return groups


@tool(
    title="Sales report",
    suggestion="Chart last quarter's sales by month",
    use_when="someone asks for sales totals, a trend or a comparison.",
    not_for="single orders (search_orders) or money received (get_collection_report).",
    cannot="total cost or margin, or count orders that the person may not see.",
    aliases=("sales by region", "monthly sales", "销售报表", "销售额统计"),
    group="sales",
    version=1,
    label="sales.report",
    effect="read",
    system=ORDERS,
    if_empty="No order that you may see matches. The region or period may have none, or be closed to you.",
)
def get_sales_report(arguments: SalesQuery, context: Context) -> Result[SalesReport]:
    """Counts orders and totals their amounts in CNY, by the day placed. Cancelled orders are left out."""
    parts = SalesParts.model_validate(
        api.read(context, "reports/sales", Order.domain, **api.values_of(arguments))
    ).totals
    rows = [
        SalesRow(group=name, orders=sum(one.orders for one in own), amount=round(sum(one.amount for one in own), 2))
        for name, own in visible_groups(context, Order.domain, parts).items()
    ]
    return Result(SalesReport(rows=rows, total_amount=round(sum(row.amount for row in rows), 2) if rows else None))


@tool(
    title="Collection report",
    suggestion="Show this quarter's collection rate by region",
    use_when="someone asks for collection rates, or which regions are below target.",
    not_for="single invoices or other periods (search_receivables).",
    cannot="count invoices that the person may not see, or remind anyone.",
    aliases=("collection rate by region", "regions below target", "回款率", "各区域回款情况"),
    group="finance",
    version=1,
    label="receivables.read",
    effect="read",
    system=RECEIVABLES,
    if_empty="No invoice that you may see falls due in that quarter.",
)
def get_collection_report(arguments: Quarter, context: Context) -> Result[CollectionReport]:
    """Gives each region's collection rate, target and manager. The rate is what is collected over the amount, in CNY,
    of the invoices that fall due in the quarter."""
    day = arguments.quarter_of or datetime.now(context.zone).date()
    first = date(day.year, day.month - (day.month - 1) % 3, 1)
    last = first + relativedelta(months=2, day=31)
    answer = api.read(context, "reports/collections", Invoice.domain, from_date=str(first), to_date=str(last))
    targets = Targets.model_validate(api.read(context, "collection-targets", Invoice.domain)).targets
    # The gateway cannot filter what is copied out of a record.
    target_of = {target.region: target for target in targets if is_visible(context, Target.domain, target)}
    rows = []
    for region, own in visible_groups(context, Invoice.domain, CollectionParts.model_validate(answer).totals).items():
        amount, collected = round(sum(one.amount for one in own), 2), round(sum(one.collected for one in own), 2)
        row = CollectionRow(
            region=region,
            due_from=first,
            due_to=last,
            invoices=sum(one.invoices for one in own),
            amount=amount,
            collected=collected,
            rate_percent=round(100 * collected / amount, 1) if amount else None,
        )
        if target := target_of.get(region):
            row.target_percent = target.target_percent
            row.below_target = 100 * collected < target.target_percent * amount if amount else None
            row.manager, row.manager_email = target.manager, target.manager_email
        rows.append(row)
    return Result(CollectionReport(regions=rows))
