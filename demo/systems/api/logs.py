from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import AwareDatetime

from demo.systems.database import Row, pool
from demo.systems.listing import HAS_WORDS, Search

router = APIRouter(tags=["logs"])
# Lines belong to no region, department or owner, so a restricted caller gets none. Today's appear as the day goes on.
MATCHING = f"""
    FROM log_lines WHERE NOT %(restricted)s
    AND at BETWEEN coalesce(%(from_time)s::timestamptz, '-infinity') AND least(%(to_time)s::timestamptz, now())
    AND service = coalesce(%(service)s, service) AND level = coalesce(%(level)s, level)
    AND (%(query)s = '' OR {HAS_WORDS.format("message")})
"""
LINES = f"SELECT at, service, level, message {MATCHING} ORDER BY at DESC, id LIMIT %(limit)s OFFSET %(offset)s"
COUNTS = f"SELECT level, count(*) {MATCHING} GROUP BY level ORDER BY count DESC"
WORST_HOUR = f"""
    SELECT date_trunc('hour', at, 'UTC') AS start, service, count(*) AS errors {MATCHING} AND level = 'error'
    GROUP BY 1, 2 ORDER BY errors DESC, 1 DESC, 2 LIMIT 1
"""


class LogSearch(Search):
    service: str | None = None
    level: str | None = None
    from_time: AwareDatetime | None = None
    to_time: AwareDatetime | None = None


@router.get("/logs")
def logs(asked: Annotated[LogSearch, Query()]) -> Row:
    with pool.connection() as database:
        lines = database.execute(LINES, asked.parameters).fetchall()
        counts = {row["level"]: row["count"] for row in database.execute(COUNTS, asked.parameters)}
        worst_hour = database.execute(WORST_HOUR, asked.parameters).fetchone()
    return asked.page_of("lines", lines) | {"counts_by_level": counts, "worst_hour": worst_hour}
