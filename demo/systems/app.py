"""The demo company's order and ticket systems: a separate process that WorkMate reaches only over HTTP."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated, Any

from django.conf import settings
from django.db import connection
from fastapi import Depends, FastAPI, Header, HTTPException, Query
from psycopg.rows import dict_row
from psycopg_pool import ConnectionPool
from pydantic import BaseModel, Field

from demo.systems import groups, office, records

Row = dict[str, Any]
TOKEN = settings.HOME.secret("demo-systems")
_server = {key: value for key, value in connection.get_connection_params().items() if isinstance(value, str | int)}
pool: ConnectionPool[Any] = ConnectionPool(
    kwargs=_server | {"row_factory": dict_row, "options": f"-c search_path={records.SCHEMA}"},
    min_size=1,
    max_size=4,
    check=ConnectionPool.check_connection,
    open=False,
)


@asynccontextmanager
async def lifespan(_: FastAPI) -> AsyncIterator[None]:
    with pool:
        with pool.connection() as database:
            records.create_once(database)
        yield


def require_token(authorization: Annotated[str, Header()] = "") -> None:
    if not secrets.compare_digest(authorization.encode(), f"Bearer {TOKEN}".encode()):
        raise HTTPException(401)


app = FastAPI(
    title="Larkspur Instruments",
    lifespan=lifespan,
    dependencies=[Depends(require_token)],
    docs_url=None,
    redoc_url=None,
)


groups.attach_to(app)
office.attach_to(app)


class Listing(BaseModel):
    query: str = ""
    region: str | None = None
    status: str | None = None
    page: int = Field(1, ge=1)
    page_size: int = Field(25, ge=1, le=500)
    restricted: bool = Field(False, description="Only rows within one of the following.")
    within_region: list[str] = []
    within_department: list[str] = []
    within_owner: list[str] = []


def _page(name: str, source: str, searched: str, asked: Listing, owner: str = "owner") -> Row:
    with pool.connection() as database:
        rows = database.execute(
            f"""
            SELECT * FROM ({source}) AS found
            WHERE NOT EXISTS (SELECT FROM unnest(%(words)s::text[]) word WHERE strpos(lower({searched}), word) = 0)
              AND to_jsonb(found) @> jsonb_strip_nulls(
                  jsonb_build_object('region', %(region)s::text, 'status', %(status)s::text))
              AND (NOT %(restricted)s OR to_jsonb(found) ->> 'region' = ANY(%(within_region)s)
                   OR department = ANY(%(within_department)s) OR {owner} = ANY(%(within_owner)s))
            ORDER BY id DESC LIMIT %(page_size)s + 1 OFFSET (%(page)s::bigint - 1) * %(page_size)s
            """,
            asked.model_dump() | {"words": asked.query.lower().split()},
        ).fetchall()
    return {name: rows[: asked.page_size], "more": len(rows) > asked.page_size}


@app.get("/customers")
def customers(asked: Annotated[Listing, Query()]) -> Row:
    return _page("customers", "SELECT * FROM customers", "id || ' ' || name", asked)


@app.get("/orders")
def orders(asked: Annotated[Listing, Query()]) -> Row:
    source = """
        SELECT orders.*, amount - cost AS margin, 'CNY' AS currency, name AS customer,
               contact, region, owner, department
        FROM orders JOIN customers ON customers.id = customer_id
    """
    return _page("orders", source, "id || ' ' || customer", asked)


@app.get("/tickets")
def tickets(asked: Annotated[Listing, Query()]) -> Row:
    source = "SELECT id, title, description, status, requester, department, opened_on, resolution FROM tickets"
    return _page("tickets", source, "concat_ws(' ', id, title, description)", asked, owner="requester")


class NewTicket(BaseModel):
    title: str = Field(min_length=1, max_length=200)
    description: str
    requester: str
    department: str


@app.post("/tickets", status_code=201)
def create_ticket(ticket: NewTicket, idempotency_key: Annotated[str | None, Header()] = None) -> Row:
    """A repeated Idempotency-Key gets the ticket that it made the first time."""
    with pool.connection() as database:
        [created] = database.execute(
            """
            INSERT INTO tickets (title, description, requester, department, idempotency_key)
            VALUES (%(title)s, %(description)s, %(requester)s, %(department)s, %(key)s)
            ON CONFLICT (idempotency_key) DO UPDATE SET idempotency_key = excluded.idempotency_key
            RETURNING id, title, status
            """,
            ticket.model_dump() | {"key": idempotency_key},
        ).fetchall()
    return dict(created)
