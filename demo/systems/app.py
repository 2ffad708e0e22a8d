"""The demo company's business systems: a separate process that WorkMate reaches only over HTTP."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import Depends, FastAPI

from demo.systems import access, office, seeds
from demo.systems.api import approvals, crm, groups, logs, orders, projects, purchasing, receivables, refunds, tickets
from demo.systems.database import SCHEMA, pool, today


@asynccontextmanager
async def lifespan(_: FastAPI) -> AsyncIterator[None]:
    with pool:
        with pool.connection() as database:
            database.execute(f"CREATE SCHEMA IF NOT EXISTS {SCHEMA}")
            seeds.create_missing(database, today())
        yield


app = FastAPI(
    title="Larkspur Instruments",
    lifespan=lifespan,
    dependencies=[Depends(access.require_token)],
    docs_url=None,
    redoc_url=None,
)

for system in (access, approvals, crm, logs, orders, projects, purchasing, receivables, refunds, tickets):
    app.include_router(system.router)
groups.attach_to(app)
if office.has_office_servers():
    office.attach_to(app)
