from datetime import date
from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from demo.systems.database import Database, Row, insert, lock, pool, today
from demo.systems.listing import Asked, View, Within
from demo.systems.writing import Money, Write

router = APIRouter(tags=["crm"])
CUSTOMERS = View("customers", "SELECT * FROM customers", searched="id || ' ' || name", status="NULL")
OPPORTUNITIES = View(
    "opportunities",
    """
    SELECT opportunities.*, customers.name AS customer, region, owner, department
    FROM opportunities JOIN customers ON customers.id = customer_id
    """,
)
PARTS = {
    "contacts": "SELECT name, role, phone, email FROM contacts WHERE customer_id = %s ORDER BY role",
    "notes": "SELECT * FROM notes WHERE customer_id = %s ORDER BY id DESC LIMIT 10",
    "opportunities": f"{OPPORTUNITIES.source} WHERE customer_id = %s ORDER BY id",
}


class NewNote(BaseModel):
    text: str = Field(min_length=1, max_length=2000)
    author: str


class OpportunityChange(BaseModel):
    stage: Literal["lead", "proposal", "negotiation", "won", "lost"] | None = None
    amount: Money | None = None
    expected_close: date | None = None


@router.get("/customers")
def customers(asked: Asked) -> Row:
    return CUSTOMERS.page(asked)


@router.get("/customers/{customer_id}")
def customer(customer_id: str, sight: Within) -> Row:
    with pool.connection() as database:
        found = CUSTOMERS.one(database, customer_id, sight)
        return found | {name: database.execute(query, [customer_id]).fetchall() for name, query in PARTS.items()}


@router.post("/customers/{customer_id}/notes", status_code=201)
def add_note(customer_id: str, note: NewNote, sight: Within, write: Write) -> Row:
    def change(database: Database) -> Row:
        CUSTOMERS.one(database, customer_id, sight)
        return insert(database, "notes", note.model_dump() | {"customer_id": customer_id, "written_on": today()})

    return write.once(change)


@router.get("/opportunities/{opportunity_id}")
def opportunity(opportunity_id: str, sight: Within) -> Row:
    with pool.connection() as database:
        return OPPORTUNITIES.one(database, opportunity_id, sight)


@router.patch("/opportunities/{opportunity_id}")
def update_opportunity(opportunity_id: str, wanted: OpportunityChange, sight: Within, write: Write) -> Row:
    def change(database: Database) -> Row:
        lock(database, opportunity_id)
        before = OPPORTUNITIES.one(database, opportunity_id, sight)
        database.execute(
            """
            UPDATE opportunities SET stage = %(stage)s, amount = %(amount)s, expected_close = %(expected_close)s
            WHERE id = %(id)s
            """,
            before | wanted.model_dump(exclude_none=True),
        )
        return {"before": before, "after": OPPORTUNITIES.one(database, opportunity_id, sight)}

    return write.once(change)
