import sqlite3
import time
from collections.abc import Generator
from pathlib import Path
from urllib.parse import unquote, urlsplit
from zoneinfo import ZoneInfo

from django.conf import settings

from common.translation.messages import Message
from tools.builtin.sql.engines import base, sqlite_time
from tools.builtin.sql.engines.base import Engine, Row
from tools.builtin.sql.limits import MAX_ROW_BYTES
from tools.plugin import Link, ToolError

_COLUMNS = """
    SELECT tables.name, own.name, own.type, (
        SELECT "table" || '.' || coalesce("to", (SELECT name FROM pragma_table_info("table") WHERE pk = 1))
        FROM pragma_foreign_key_list(tables.name) WHERE "from" = own.name)
    FROM sqlite_master AS tables, pragma_table_xinfo(tables.name) AS own
    WHERE tables.type IN ('table', 'view') AND tables.name NOT GLOB 'sqlite_*' AND own.hidden <> 1
    ORDER BY tables.name, own.cid
"""
_READING = (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION, sqlite3.SQLITE_RECURSIVE)


def _only_reading(action: int, table: str | None, *_: str | None) -> int:
    is_catalog = action == sqlite3.SQLITE_READ and str(table).lower().startswith(("sqlite_", "pragma_"))
    return sqlite3.SQLITE_OK if action in _READING and not is_catalog else sqlite3.SQLITE_DENY


def _file_at(address: str) -> Path:
    parts, home = urlsplit(address), settings.HOME.path
    if parts.netloc or not parts.path.startswith("/"):
        raise ToolError.upstream("The connection needs an address like sqlite:///srv/data/sales.db.")
    file = Path("/", unquote(parts.path).lstrip("/")).resolve()
    if file.is_relative_to(home) and not file.is_relative_to(home / "databases"):
        way = Message("Ask an administrator to keep the file elsewhere, or in the home's folder named databases.")
        raise ToolError.permission("WorkMate's own files cannot be queried.", way)
    if not file.is_file():
        raise ToolError.upstream("There is no database file at the connection's address.")
    return file


class Sqlite(Engine):
    title, dialect = "SQLite", "sqlite"
    functions = "datetime group_concat ifnull iif instr julianday strftime time total trunc unixepoch"
    exact = "CAST({0} AS TEXT) COLLATE BINARY"
    masked = "CASE WHEN length({0}) >= 8 THEN '****' || substr({0}, -4) ELSE '****' END"
    fence = "LIMIT -1 OFFSET 0"
    adapt = staticmethod(sqlite_time.use_persons_zone)

    def __init__(self, link: Link, zone: ZoneInfo) -> None:
        super().__init__(link, zone)
        try:
            self.connection = sqlite3.connect(f"{_file_at(link.address).as_uri()}?mode=ro", uri=True)
        except sqlite3.Error as error:
            raise self._explain(error) from None
        self.connection.text_factory = lambda stored: stored.decode(errors="replace")
        self.connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, MAX_ROW_BYTES)
        self.connection.setlimit(sqlite3.SQLITE_LIMIT_LIKE_PATTERN_LENGTH, 500)
        sqlite_time.add_conversions(self.connection, zone)

    def select(self, sql: str) -> Generator[Row, None, None]:
        self.connection.set_authorizer(_only_reading)
        return self._stream(sql)

    def columns(self) -> list[Row]:
        self.connection.set_authorizer(None)
        return list(self._stream(_COLUMNS))

    def can_write(self) -> bool:
        return False

    def close(self) -> None:
        self.connection.close()

    def _stream(self, sql: str) -> Generator[Row, None, None]:
        deadline = time.monotonic() + self.options.time_limit_seconds
        self.connection.set_progress_handler(lambda: time.monotonic() > deadline, 2000)
        try:
            cursor = self.connection.execute(sql)
            self.names = [column[0] for column in cursor.description]
            yield from cursor
        except sqlite3.Error as error:
            raise self._explain(error) from None

    def _explain(self, error: sqlite3.Error) -> ToolError:
        match getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR):
            case sqlite3.SQLITE_INTERRUPT:
                return self.too_slow()
            case sqlite3.SQLITE_TOOBIG:
                return base.row_too_large()
            case sqlite3.SQLITE_AUTH:
                return base.not_allowed()
            case sqlite3.SQLITE_ERROR | sqlite3.SQLITE_MISMATCH:  # None of the allowed functions quotes a value.
                return base.mistake(str(error))
        return ToolError.upstream("The database file is locked, damaged or unreadable.")


ENGINE = Sqlite
