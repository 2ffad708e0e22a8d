"""Customers, their notes and their sales opportunities."""

from datetime import date
from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field, model_validator

from demo.tools import api
from demo.tools.fields import NumberedRecord, PageArguments, Region, Yuan, record_id
from tools.plugin import Aliases, Arguments, Context, Mark, Preview, Result, Undo, tool

CRM = api.system("crm", "CRM")
Stage = Annotated[
    Literal["lead", "proposal", "negotiation", "won", "lost"],
    Aliases(
        lead=["prospect", "线索", "初步接触"],
        proposal=["quoted", "方案", "报价", "已报价"],
        negotiation=["negotiating", "谈判", "商务谈判"],
        won=["closed won", "赢单", "成交", "已成交"],
        lost=["closed lost", "输单", "丢单"],
    ),
]


class OpportunityChange(Arguments):
    opportunity_id: Annotated[str, record_id("OP")] = Field(description="From get_customer.")
    stage: Stage | None = Field(None, description="The new stage.")
    amount: Yuan | None = Field(None, description="The new expected value in CNY.")
    expected_close: date | None = Field(None, description="The new expected closing day.")

    @model_validator(mode="after")
    def _changes_something(self) -> Self:
        if not (self.stage or self.amount or self.expected_close):
            raise ValueError("give a stage, an amount or an expected_close")
        return self


class Opportunity(NumberedRecord):
    name: str
    customer: str
    stage: str
    amount: float
    expected_close: date


class CustomerQuery(PageArguments):
    query: str | None = Field(None, max_length=200, description="A customer id, or part of the company's name.")
    region: Region | None = Field(None, description="The sales region.")


class OneCustomer(Arguments):
    customer_id: Annotated[str, record_id("CU", 4)] = Field(description="From search_customers.")


class NewNote(OneCustomer):
    text: str = Field(max_length=2000, description="The note.")


class Customer(NumberedRecord):
    name: str
    contact: Annotated[str, Mark.PERSONAL]


class Customers(BaseModel):
    customers: list[Customer]


class Contact(BaseModel):
    name: Annotated[str, Mark.PERSONAL]
    role: str
    phone: Annotated[str, Mark.PERSONAL]
    email: Annotated[str, Mark.PERSONAL]


class Note(BaseModel):
    id: str
    written_on: date
    author: str
    text: str


class CustomerFile(Customer):
    contacts: list[Contact]
    notes: list[Note]
    opportunities: list[Opportunity]


@tool(
    title="Search customers",
    suggestion="List the customers that I can see",
    use_when="someone looks for a customer, its id or its account owner.",
    not_for="contact details, notes or opportunities (get_customer).",
    cannot="add or change a customer.",
    aliases=("find a customer", "list accounts", "查询客户", "客户列表"),
    group="customers",
    version=1,
    label="crm.read",
    effect="read",
    system=CRM,
    if_empty="No customer that you may see matches. Try a shorter part of the name.",
)
def search_customers(arguments: CustomerQuery, context: Context) -> Result[Customers]:
    """Lists customer companies in the CRM."""
    return api.read_page(context, "customers", Customer.domain, arguments, Customers)


@tool(
    title="Open a customer's file",
    use_when="someone needs a customer's contact details, history or deals.",
    not_for="orders (search_orders) or invoices (search_receivables).",
    cannot="find a customer by name.",
    aliases=("customer details", "customer's phone number", "客户详情", "客户联系人", "客户商机"),
    group="customers",
    version=1,
    label="crm.read",
    effect="read",
    system=CRM,
    if_empty="No customer that you may see has this id. Search for it first.",
)
def get_customer(arguments: OneCustomer, context: Context) -> Result[CustomerFile]:
    """Gives a customer's contacts, ten latest notes and opportunities."""
    return Result(CustomerFile.model_validate(api.read(context, f"customers/{arguments.customer_id}", Customer.domain)))


def preview_note(arguments: NewNote, context: Context) -> Preview:
    customer = Customer.model_validate(api.read(context, f"customers/{arguments.customer_id}", Customer.domain))
    return Preview(
        action=f"Add a note to the customer {customer.name}",
        affects=["Everyone who can open this customer's file sees it, under your name."],
        reversible=False,
        undo_note="A later note can correct it.",
        before=customer,
    )


@tool(
    title="Add a customer note",
    use_when="someone wants a call, visit or promise recorded for a customer.",
    not_for="a deal's stage or amount (update_opportunity).",
    cannot="change or delete a note, or contact the customer.",
    aliases=("log a customer call", "record a visit", "添加客户备注", "跟进记录"),
    group="customers",
    version=1,
    label="crm.write",
    effect="write",
    system=CRM,
    preview=preview_note,
    idempotent=True,
)
def add_customer_note(arguments: NewNote, context: Context) -> Result[Note]:
    """Adds a dated note to a customer's file."""
    new = {"text": arguments.text, "author": context.user.username}
    note = Note.model_validate(
        api.write(context, "POST", f"customers/{arguments.customer_id}/notes", Customer.domain, new)
    )
    return Result(note, object=note.id)


def preview_opportunity(arguments: OpportunityChange, context: Context) -> Preview:
    before = Opportunity.model_validate(
        api.read(context, f"opportunities/{arguments.opportunity_id}", Opportunity.domain)
    )
    return Preview(
        action=f"Update the opportunity “{before.name}” with {before.customer}",
        affects=[f"Its owner ({before.owner}) and everyone who can open the customer's file see the change."],
        reversible=True,
        amount=arguments.amount or before.amount,
        before=before,
        after=before.model_copy(update=arguments.model_dump(exclude_none=True, exclude={"opportunity_id"})),
    )


@tool(
    title="Update an opportunity",
    use_when="a deal has moved on, or its value or closing day has changed.",
    not_for="remarks (add_customer_note).",
    cannot="create an opportunity or an order.",
    aliases=("move a deal", "mark a deal as won", "更新商机", "修改商机阶段"),
    group="customers",
    version=1,
    label="crm.write",
    effect="write",
    system=CRM,
    preview=preview_opportunity,
    idempotent=True,
)
def update_opportunity(arguments: OpportunityChange, context: Context) -> Result[Opportunity]:
    """Changes a sales opportunity's stage, amount or expected closing day."""
    path, change = f"opportunities/{arguments.opportunity_id}", api.values_of(arguments, "opportunity_id")
    answer = api.write(context, "PATCH", path, Opportunity.domain, change)
    earlier = {name: answer["before"][name] for name in change} | {"opportunity_id": arguments.opportunity_id}
    return Result(
        api.changed_record(answer, Opportunity),
        object=arguments.opportunity_id,
        undo=Undo("update_opportunity", earlier),
    )
