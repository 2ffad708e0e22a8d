"""Service desk tickets. The simplest writes are here, and one that can be undone."""

from datetime import date
from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field, model_validator

from demo.tools import api
from demo.tools.fields import DateRange, PageArguments, record_id
from tools.plugin import Aliases, Arguments, Context, Mark, Preview, Record, Result, Undo, tool

TICKETS = api.system("tickets", "Service desk")
TicketStatus = Annotated[
    Literal["open", "in_progress", "closed"],
    Aliases(
        open=["new", "reopened", "待处理", "未处理", "新建"],
        in_progress=["working", "ongoing", "处理中", "进行中"],
        closed=["done", "finished", "resolved", "已关闭", "关闭", "已完成", "完成", "已解决"],
    ),
]


class TicketQuery(PageArguments, DateRange):
    query: str = Field("", max_length=200, description="An id, or words from its text, requester or department.")
    status: TicketStatus | None = Field(None, description="The ticket's stage.")


class NewTicket(Arguments):
    title: str = Field(max_length=200, description="One line that says what is needed.")
    description: str = Field(max_length=8000, description="What the service desk must know in order to act.")


class TicketChange(Arguments):
    ticket_id: Annotated[str, record_id("TK")] = Field(description="The ticket.")
    status: TicketStatus | None = Field(None, description="The new stage.")
    comment: str | None = Field(None, max_length=2000, description="For the requester. On closing, the resolution.")

    @model_validator(mode="after")
    def _changes_something(self) -> Self:
        if not (self.status or self.comment):
            raise ValueError("give a status, a comment or both")
        return self


class Ticket(Record):
    domain = "tickets"

    id: str
    title: str
    description: str
    status: str
    requester: Annotated[str, Mark.OWNER]
    department: Annotated[str, Mark.DEPARTMENT]
    opened_on: date
    last_comment: str | None = None


class Tickets(BaseModel):
    tickets: list[Ticket]


class Opened(BaseModel):
    id: str
    title: str
    status: str


@tool(
    title="Search tickets",
    suggestion="Which tickets are still open?",
    use_when="someone asks about existing service desk tickets, their progress, or those of a period.",
    cannot="open, change or close a ticket.",
    aliases=("find my tickets", "ticket status", "this week's tickets", "查询工单", "工单进度", "本周工单"),
    group="service desk",
    version=2,
    changes={2: "Takes a status and a range of dates, and gives the last comment."},
    label="tickets.read",
    effect="read",
    system=TICKETS,
    if_empty="No ticket that you may see matches. Try fewer words or filters.",
)
def search_tickets(arguments: TicketQuery, context: Context) -> Result[Tickets]:
    """Lists service desk tickets, newest first. Dates apply to the day a ticket was opened."""
    return api.read_page(context, "tickets", Ticket.domain, arguments, Tickets)


def preview_ticket(arguments: NewTicket, context: Context) -> Preview:
    return Preview(
        action=f"Open a service desk ticket titled “{arguments.title}”",
        affects=["The service desk gets one new ticket.", f"You ({context.user.username}) are named as its requester."],
        reversible=False,
        undo_note="The service desk can close it.",
    )


@tool(
    title="Create a ticket",
    suggestion="Help me report a problem to the service desk",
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
    ticket = api.values_of(arguments) | api.requester_of(context)
    opened = Opened.model_validate(api.write(context, "POST", "tickets", Ticket.domain, ticket))
    return Result(opened, object=opened.id)


def preview_change(arguments: TicketChange, context: Context) -> Preview:
    before = Ticket.model_validate(api.read(context, f"tickets/{arguments.ticket_id}", Ticket.domain))
    changed = {"status": arguments.status or before.status, "last_comment": arguments.comment or before.last_comment}
    return Preview(
        action=f"Update the ticket {before.id}, “{before.title}”",
        affects=[f"Its requester ({before.requester}) and the service desk see the change."],
        reversible=not arguments.comment,
        undo_note="The status can be set back, but the comment stays." if arguments.comment else "",
        before=before,
        after=before.model_copy(update=changed),
    )


@tool(
    title="Update a ticket",
    use_when="a support agent starts, closes, reopens or comments on an existing ticket.",
    not_for="a new problem (create_ticket).",
    cannot="reword or delete a ticket or a comment.",
    aliases=("close a ticket", "comment on a ticket", "更新工单", "关闭工单", "回复工单"),
    group="service desk",
    version=1,
    label="tickets.update",
    effect="write",
    system=TICKETS,
    preview=preview_change,
    idempotent=True,
)
def update_ticket(arguments: TicketChange, context: Context) -> Result[Ticket]:
    """Changes a ticket's status, adds a comment to it, or both."""
    change = api.values_of(arguments, "ticket_id") | {"author": context.user.username}
    answer = api.write(context, "PATCH", f"tickets/{arguments.ticket_id}", Ticket.domain, change)
    earlier = {"ticket_id": arguments.ticket_id, "status": answer["before"]["status"]}
    undo = None if arguments.comment else Undo("update_ticket", earlier)
    return Result(api.changed_record(answer, Ticket), object=arguments.ticket_id, undo=undo)
