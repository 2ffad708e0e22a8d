from datetime import date
from typing import Annotated

from pydantic import BaseModel, Field

from tools.plugin import Arguments, Context, Mark, Preview, Record, Result, System, tool

PAGE_SIZE = 20
TICKETS = System(name="tickets", title="Service desk")


class TicketQuery(Arguments):
    query: str = Field("", max_length=200, description="A ticket id, or words from it. Leave it out for the newest.")
    page: int = Field(1, ge=1, le=1000, description=f"Each page holds {PAGE_SIZE} tickets.")


class NewTicket(Arguments):
    title: str = Field(max_length=200, description="One line that says what is needed.")
    description: str = Field(max_length=8000, description="What the service desk must know in order to act.")


class Ticket(Record):
    domain = "tickets"

    id: str
    title: str
    description: str
    status: str
    requester: Annotated[str, Mark.OWNER]
    department: Annotated[str, Mark.DEPARTMENT]
    opened_on: date


class Tickets(BaseModel):
    tickets: list[Ticket]


class Opened(BaseModel):
    id: str
    title: str
    status: str


@tool(
    title="Search tickets",
    use_when="someone asks about existing service desk tickets or their progress.",
    cannot="open, change or close a ticket.",
    aliases=("find my tickets", "ticket status", "查询工单", "工单进度"),
    group="service desk",
    version=1,
    label="tickets.read",
    effect="read",
    system=TICKETS,
    if_empty="No ticket that you may see matches. Try fewer words.",
)
def search_tickets(arguments: TicketQuery, context: Context) -> Result[Tickets]:
    """Lists service desk tickets, newest first."""
    query = arguments.model_dump() | context.visible_rows(Ticket.domain) | {"page_size": PAGE_SIZE}
    answer = context.http.get("tickets", params=query).raise_for_status().json()
    more = (f"There are more. Ask for page {arguments.page + 1}.",) if answer["more"] else ()
    return Result(Tickets.model_validate(answer), truncated=bool(more), next_actions=more)


def preview_ticket(arguments: NewTicket, context: Context) -> Preview:
    return Preview(
        action=f"Open a service desk ticket titled “{arguments.title}”",
        affects=["The service desk gets one new ticket.", f"You ({context.user.username}) are named as its requester."],
        reversible=False,
        undo_note="The service desk can close it.",
    )


@tool(
    title="Create a ticket",
    use_when="someone asks to open a ticket, report a fault, or get help from the service desk.",
    cannot="change or close a ticket, or open one in someone else's name.",
    aliases=("open a ticket", "report a problem", "创建工单", "提交工单", "报修"),
    group="service desk",
    version=1,
    label="tickets.create",
    effect="write",
    system=TICKETS,
    preview=preview_ticket,
    idempotent=True,
)
def create_ticket(arguments: NewTicket, context: Context) -> Result[Opened]:
    """Opens a service desk ticket in the person's name, once they have approved it."""
    department = context.user.department
    ticket = arguments.model_dump() | {"requester": context.user.username, "department": str(department or "")}
    answer = context.http.post("tickets", json=ticket, headers={"Idempotency-Key": context.idempotency_key})
    opened = Opened.model_validate(answer.raise_for_status().json())
    return Result(opened, object=opened.id)
