"""Invoices, and each region's target for collecting them."""

from datetime import date
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from demo.tools import api
from demo.tools.fields import DateRange, NumberedRecord, PageArguments, Region, RegionalRecord
from tools.plugin import Aliases, Arguments, Context, Mark, Result, tool

RECEIVABLES = api.system("receivables", "Receivables")
INVOICES_PER_PAGE = 200  # So that a quarter is one result, which other tools can compute on.
InvoiceStatus = Annotated[
    Literal["paid", "overdue", "not_yet_due"],
    Aliases(
        paid=["settled", "已结清", "已回款"], overdue=["late", "逾期", "已逾期"], not_yet_due=["not due", "未到期"]
    ),
]


class InvoiceQuery(PageArguments, DateRange):
    page: int = Field(1, ge=1, le=1000, description=f"Each page holds {INVOICES_PER_PAGE}.")
    region: Region | None = Field(None, description="The sales region.")
    status: InvoiceStatus | None = Field(None, description="Only an invoice that is collected in full is paid.")
    query: str | None = Field(None, max_length=200, description="An invoice or order id, or part of a customer's name.")


class Invoice(NumberedRecord):
    domain = "receivables"

    customer: str
    order_id: str | None
    issued_on: date
    due_on: date
    amount: float
    collected: float
    outstanding: float
    status: str


class Invoices(BaseModel):
    invoices: list[Invoice]


class Target(RegionalRecord):
    domain = "receivables"

    target_percent: float
    manager: Annotated[str, Mark.PERSONAL]
    manager_email: Annotated[str, Mark.PERSONAL]


class Targets(BaseModel):
    targets: list[Target]


@tool(
    title="Search receivables",
    suggestion="Which invoices are overdue?",
    use_when="someone asks about invoices, what customers owe, or what is overdue.",
    not_for="rates by region (get_collection_report).",
    cannot="record a payment or remind a customer.",
    aliases=("overdue invoices", "accounts receivable", "应收账款", "逾期发票", "客户欠款"),
    group="finance",
    version=1,
    label="receivables.read",
    effect="read",
    system=RECEIVABLES,
    if_empty="No invoice that you may see matches. Try fewer filters.",
)
def search_receivables(arguments: InvoiceQuery, context: Context) -> Result[Invoices]:
    """Lists invoices with their amounts and what is collected, in CNY. Dates apply to the due date."""
    return api.read_page(context, "invoices", Invoice.domain, arguments, Invoices, page_size=INVOICES_PER_PAGE)


@tool(
    title="Collection targets",
    use_when="someone asks what collection rate a region must reach, or who answers for it.",
    not_for="the rates reached (get_collection_report).",
    cannot="change a target.",
    aliases=("collection target", "regional managers", "回款目标", "回款率目标"),
    group="finance",
    version=1,
    label="receivables.read",
    effect="read",
    system=RECEIVABLES,
    if_empty="You may see no region's target.",
)
def get_collection_targets(arguments: Arguments, context: Context) -> Result[Targets]:
    """Gives each region's target for the quarterly collection rate, and its manager's name and mail address."""
    return Result(Targets.model_validate(api.read(context, "collection-targets", Target.domain)))
