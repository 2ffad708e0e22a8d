import re
from collections.abc import Generator
from contextlib import closing, suppress
from zoneinfo import ZoneInfo

import psycopg
from psycopg import errors
from psycopg.sql import quote
from psycopg.types.string import TextLoader

from common.translation.messages import Message
from tools.builtin.sql.engines import base
from tools.builtin.sql.engines.base import Engine, Row
from tools.builtin.sql.limits import MAX_ROW_BYTES, MAX_ROWS
from tools.plugin import Link, ToolError

# The driver takes in a row of any size, so the server is made to fail on a large one.
_TOO_LARGE = "workmate: row too large"
_BOUNDED = f"""
    SELECT * FROM (SELECT * FROM ({{}}) AS asked LIMIT {MAX_ROWS + 1}) AS found
    WHERE (CASE WHEN octet_length(ROW(found.*)::text) > {MAX_ROW_BYTES} THEN '{_TOO_LARGE}' ELSE 't' END)::boolean
"""
_TABLES = "SELECT oid, relname FROM pg_class WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT relispartition"
_COLUMNS = f"""
    SELECT relname, attname, format_type(atttypid, NULL), (
        SELECT min(parent.relname || '.' || key.attname) FROM pg_constraint
        JOIN pg_class parent ON parent.oid = confrelid
        JOIN pg_attribute key ON key.attrelid = confrelid AND key.attnum = confkey[1]
        WHERE contype = 'f' AND conrelid = tables.oid AND conkey = ARRAY[own.attnum])
    FROM ({_TABLES} AND relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = {{}})) AS tables
    JOIN pg_attribute own ON attrelid = tables.oid AND attnum > 0 AND NOT attisdropped
    ORDER BY relname, attnum
"""
_CAN_WRITE = f"""
    SELECT has_database_privilege(current_database(), 'CREATE') OR EXISTS (
        {_TABLES} AND relnamespace <> 'pg_catalog'::regnamespace
        AND (has_table_privilege(oid, 'DELETE, TRUNCATE') OR has_any_column_privilege(oid, 'INSERT, UPDATE')))
"""


class PostgreSql(Engine):
    title, dialect = "PostgreSQL", "postgres"
    functions = """
        age bool_and bool_or btrim char_length concat concat_ws corr date_part date_trunc greatest initcap least left
        lpad make_date mode now percentile_cont percentile_disc reverse right rpad split_part starts_with stddev
        stddev_pop stddev_samp string_agg strpos to_char to_date to_timestamp trunc var_pop var_samp variance
    """
    exact = 'CAST({0} AS text) COLLATE "C"'
    masked = "CASE WHEN length({0}) >= 8 THEN '****' || right({0}, 4) ELSE '****' END"
    fence = "OFFSET 0"
    # The planner tries a condition on a bare column's statistics, which hold values from every row.
    fenced_column = "COALESCE({0}, {0})"

    def __init__(self, link: Link, zone: ZoneInfo) -> None:
        super().__init__(link, zone)
        host, port, name = self.server(5432)
        try:
            self.connection = psycopg.connect(
                host=host,
                port=port,
                dbname=name,
                user=link.username,
                password=link.secret,
                passfile="/dev/null/none",  # Or an empty password would be looked up in WorkMate's own file.
                sslmode="verify-full" if self.options.verify_tls else "prefer",
                sslrootcert="system" if self.options.verify_tls else None,
                connect_timeout=base.CONNECT_SECONDS,
                client_encoding="utf8",
                application_name="WorkMate",
                prepare_threshold=None,
            )
        except psycopg.OperationalError as error:
            is_refused = "FATAL" in str(error) or "password" in str(error)
            raise (base.refused_sign_in() if is_refused else base.unreachable()) from None
        self.connection.read_only = True
        for kind in ("interval", "json", "jsonb"):
            self.connection.adapters.register_loader(kind, TextLoader)

    def select(self, sql: str) -> Generator[Row, None, None]:
        return self._stream(_BOUNDED.format(sql))

    def columns(self) -> list[Row]:
        return list(self._stream(_COLUMNS.format(quote(self.options.schema_name, self.connection))))

    def can_write(self) -> bool:
        [[answer]] = self._stream(_CAN_WRITE)
        return bool(answer)

    def close(self) -> None:
        self.connection.close()

    def _stream(self, sql: str) -> Generator[Row, None, None]:
        settings = {
            "statement_timeout": round(self.options.time_limit_seconds * 1000),
            "search_path": "pg_catalog",  # So that an allowed name means the built-in function.
            "standard_conforming_strings": "on",
            "jit": "off",  # Compiling cannot be interrupted.
            "timezone": self.zone.key,
        }
        try:
            cursor = self.connection.cursor()
            cursor.execute("; ".join(f"SET LOCAL {name} = {quote(value)}" for name, value in settings.items()))
            with closing(cursor.stream(sql, size=200)) as rows:  # type: ignore[type-var]
                for place, row in enumerate(rows):
                    if not place:
                        self.names = [column.name for column in cursor.description or ()]
                    yield row
        except psycopg.Error as error:
            raise self._explain(error) from None
        finally:
            with suppress(psycopg.OperationalError):
                self.connection.rollback()

    def _explain(self, error: psycopg.Error) -> ToolError:
        said = error.diag.message_primary or ""
        if isinstance(error, errors.QueryCanceled):
            return self.too_slow()
        if isinstance(error, errors.InsufficientPrivilege | errors.ReadOnlySqlTransaction):
            return base.not_allowed()
        if _TOO_LARGE in said:
            return base.row_too_large()
        if self.connection.broken:
            return base.unreachable()
        # Only these classes speak of the statement alone. Others may quote a value.
        if (error.sqlstate or "").startswith(("42", "0A")):
            return base.mistake(said)
        in_words = re.sub(r"(?<=.)(?=[A-Z])", " ", type(error).__name__).lower()
        return base.mistake(Message("{error}. Check its casts, divisions, formats and subqueries", error=in_words))


ENGINE = PostgreSql
