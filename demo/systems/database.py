"""The systems keep their tables in a schema that WorkMate never reads."""

from datetime import date, datetime
from typing import Any

from django.db import connection
from psycopg import Connection
from psycopg.rows import dict_row
from psycopg_pool import ConnectionPool

from demo.company import ZONE

SCHEMA = "demo_systems"
Row = dict[str, Any]
Database = Connection[Row]

SERVER = {key: value for key, value in connection.get_connection_params().items() if isinstance(value, str | int)}
pool: ConnectionPool[Database] = ConnectionPool(
    kwargs=SERVER | {"row_factory": dict_row, "options": f"-c search_path={SCHEMA}"},
    min_size=1,
    max_size=4,
    check=ConnectionPool.check_connection,
    open=False,
)


def today() -> date:
    return datetime.now(ZONE).date()


def insert(database: Database, table: str, row: Row) -> Row:
    columns, values = ", ".join(row), ", ".join(f"%({column})s" for column in row)
    return database.execute(f"INSERT INTO {table} ({columns}) VALUES ({values}) RETURNING *", row).fetchall()[0]


def lock(database: Database, name: str) -> None:
    """Until the transaction ends."""
    database.execute("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", [f"{SCHEMA} {name}"])
