from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from demo.systems.database import Database, Row, insert, lock, pool, today
from demo.systems.listing import Asked, View, Within
from demo.systems.writing import Write

router = APIRouter(tags=["tickets"])
TICKETS = View(
    "tickets",
    """
    SELECT id, title, description, status, requester, department, opened_on, resolution,
           (SELECT text FROM ticket_comments WHERE ticket_id = tickets.id ORDER BY number DESC LIMIT 1) AS last_comment
    FROM tickets
    """,
    searched="concat_ws(' ', id, title, description, requester, department)",
    dated="opened_on",
    region="NULL",
    owner="requester",
)


class NewTicket(BaseModel):
    title: str = Field(min_length=1, max_length=200)
    description: str
    requester: str
    department: str


class TicketChange(BaseModel):
    status: Literal["open", "in_progress", "closed"] | None = None
    comment: str | None = Field(None, min_length=1, max_length=2000)
    author: str


@router.get("/tickets")
def tickets(asked: Asked) -> Row:
    return TICKETS.page(asked)


@router.get("/tickets/{ticket_id}")
def ticket(ticket_id: str, sight: Within) -> Row:
    with pool.connection() as database:
        return TICKETS.one(database, ticket_id, sight)


@router.post("/tickets", status_code=201)
def create_ticket(new: NewTicket, write: Write) -> Row:
    return write.once(lambda database: insert(database, "tickets", new.model_dump() | {"opened_on": today()}))


@router.patch("/tickets/{ticket_id}")
def update_ticket(ticket_id: str, wanted: TicketChange, sight: Within, write: Write) -> Row:
    """The comment that closes a ticket is its resolution."""

    def change(database: Database) -> Row:
        lock(database, ticket_id)
        before = TICKETS.one(database, ticket_id, sight)
        if wanted.comment:
            comment = {"ticket_id": ticket_id, "author": wanted.author, "text": wanted.comment}
            insert(database, "ticket_comments", comment)
        if wanted.status:
            resolution = (wanted.comment or before["resolution"]) if wanted.status == "closed" else None
            query = "UPDATE tickets SET status = %s, resolution = %s WHERE id = %s"
            database.execute(query, [wanted.status, resolution, ticket_id])
        return {"before": before, "after": TICKETS.one(database, ticket_id, sight)}

    return write.once(change)
