from datetime import date
from typing import Annotated

from pydantic import BaseModel, Field

from demo.tools.business import Numbered, Paged, Region, read, read_page, record_id, write
from demo.tools.opportunities import CRM, Opportunity
from tools.plugin import Arguments, Context, Mark, Preview, Result, tool


class CustomerQuery(Paged):
    query: str | None = Field(None, max_length=200, description="A customer id, or part of the company's name.")
    region: Region | None = Field(None, description="The sales region.")


class OneCustomer(Arguments):
    customer_id: Annotated[str, record_id("CU", 4)] = Field(description="From search_customers.")


class NewNote(OneCustomer):
    text: str = Field(max_length=2000, description="The note.")


class Customer(Numbered):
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
    return read_page(context, "customers", Customer.domain, arguments, Customers)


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
    return Result(CustomerFile.model_validate(read(context, f"customers/{arguments.customer_id}", Customer.domain)))


def preview_note(arguments: NewNote, context: Context) -> Preview:
    customer = Customer.model_validate(read(context, f"customers/{arguments.customer_id}", Customer.domain))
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
    note = Note.model_validate(write(context, "POST", f"customers/{arguments.customer_id}/notes", Customer.domain, new))
    return Result(note, object=note.id)
