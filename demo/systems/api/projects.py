from datetime import date
from typing import Annotated, Literal

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from demo.systems.database import Database, Row, insert, lock, pool, today
from demo.systems.listing import Listing, RowAccess, View
from demo.systems.weeks import monday_of
from demo.systems.writing import Write

router = APIRouter(tags=["projects"])
PROGRESS = View(
    "projects",
    """
    SELECT DISTINCT ON (id) projects.*, week, status, percent, summary, author
    FROM projects JOIN progress ON project_id = id
    WHERE week <= coalesce(%(as_of)s::date, 'infinity') ORDER BY id, week DESC, number DESC
    """,
    searched="id || ' ' || name",
)


class AsOf(RowAccess):
    as_of: date | None = Field(None, description="Leaves out the reports of later weeks.")


class ProgressListing(Listing, AsOf):
    pass


class Update(BaseModel):
    status: Literal["on_track", "at_risk", "delayed", "finished"]
    percent: int = Field(ge=0, le=100)
    summary: str = Field(min_length=1, max_length=1000)
    author: str


@router.get("/projects")
def projects(asked: Annotated[ProgressListing, Query()]) -> Row:
    return PROGRESS.page(asked)


@router.get("/projects/{project_id}")
def project(project_id: str, sight: Annotated[AsOf, Query()]) -> Row:
    with pool.connection() as database:
        return PROGRESS.one(database, project_id, sight)


@router.post("/projects/{project_id}/progress", status_code=201)
def report(project_id: str, update: Update, sight: Annotated[AsOf, Query()], write: Write) -> Row:
    """This week's report. It supersedes an earlier one of the same week."""

    def change(database: Database) -> Row:
        lock(database, project_id)
        before = PROGRESS.one(database, project_id, sight)
        insert(database, "progress", update.model_dump() | {"project_id": project_id, "week": monday_of(today())})
        return {"before": before, "after": PROGRESS.one(database, project_id, sight)}

    return write.once(change)
