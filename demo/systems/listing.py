"""Lists, fetches and totals records, always within the rows that the caller names."""

from dataclasses import dataclass
from datetime import date
from typing import Annotated

from fastapi import HTTPException, Query
from pydantic import BaseModel, Field

from demo.systems.database import Database, Row, pool

HAS_WORDS = "NOT EXISTS (SELECT FROM unnest(%(words)s::text[]) word WHERE strpos(lower({}), word) = 0)"


class RowAccess(BaseModel):
    restricted: bool = Field(False, description="Only rows within one of the following.")
    within_region: list[str] = []
    within_department: list[str] = []
    within_owner: list[str] = []


class Search(RowAccess):
    query: str = ""
    page: int = Field(1, ge=1, le=100_000)
    page_size: int = Field(25, ge=1, le=500)

    @property
    def parameters(self) -> Row:
        paging = {"limit": self.page_size + 1, "offset": (self.page - 1) * self.page_size}
        return self.model_dump() | paging | {"words": self.query.lower().split()}

    def page_of(self, name: str, rows: list[Row]) -> Row:
        return {name: rows[: self.page_size], "more": len(rows) > self.page_size}


class Listing(Search):
    region: str | None = None
    status: str | None = None
    from_date: date | None = None
    to_date: date | None = None


Within = Annotated[RowAccess, Query()]
Asked = Annotated[Listing, Query()]


@dataclass(frozen=True)
class View:
    """A kind of record. All but `name` is SQL."""

    name: str
    source: str
    searched: str = "id"
    dated: str = "NULL::date"
    region: str = "region"
    owner: str = "owner"
    status: str = "status"

    @property
    def visible(self) -> str:
        return f"""
            SELECT * FROM ({self.source}) AS found
            WHERE (NOT %(restricted)s OR {self.region} = ANY(%(within_region)s)
                   OR department = ANY(%(within_department)s) OR {self.owner} = ANY(%(within_owner)s))
        """

    @property
    def matching(self) -> str:
        return f"""
            {self.visible} AND {HAS_WORDS.format(self.searched)}
            AND (%(region)s::text IS NULL OR {self.region} = %(region)s)
            AND (%(status)s::text IS NULL OR {self.status} = %(status)s)
            AND (%(from_date)s::date IS NULL OR {self.dated} >= %(from_date)s)
            AND (%(to_date)s::date IS NULL OR {self.dated} <= %(to_date)s)
        """

    def page(self, asked: Listing) -> Row:
        with pool.connection() as database:
            query = f"{self.matching} ORDER BY id DESC LIMIT %(limit)s OFFSET %(offset)s"
            return asked.page_of(self.name, database.execute(query, asked.parameters).fetchall())

    def one(self, database: Database, record_id: str, sight: RowAccess) -> Row:
        """A record that the caller may not see looks missing."""
        found = database.execute(f"{self.visible} AND id = %(id)s", sight.model_dump() | {"id": record_id}).fetchone()
        if found is None:
            raise HTTPException(404)
        return found
