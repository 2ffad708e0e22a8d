import re
import ssl
from collections.abc import Generator
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

import pymysql
from pymysql.constants import FIELD_TYPE
from pymysql.converters import conversions
from pymysql.cursors import SSCursor

from common.translation.messages import Message
from tools.builtin.sql.engines import base
from tools.builtin.sql.engines.base import Engine, Row
from tools.builtin.sql.limits import MAX_ROW_BYTES
from tools.plugin import Link, ToolError

_COLUMNS = """
    SELECT table_name, column_name, data_type, joins FROM information_schema.columns LEFT JOIN (
        SELECT table_name, column_name, MIN(CONCAT(referenced_table_name, '.', referenced_column_name)) AS joins
        FROM information_schema.key_column_usage WHERE table_schema = DATABASE() GROUP BY table_name, column_name
    ) AS foreign_keys USING (table_name, column_name)
    WHERE table_schema = DATABASE() ORDER BY table_name, ordinal_position
"""
_WRITING = re.compile(r"\b(ALL PRIVILEGES|INSERT|UPDATE|DELETE|CREATE|DROP|ALTER|FILE|SUPER)\b")
_TIMED_OUT = {1969, 3024}
_UNKNOWN_ZONE = 1298
_DENIED = {1044, 1045, 1142, 1143, 1698, 1792}
# These speak of the statement alone. Others may quote a value.
_ABOUT_THE_SQL = {1052, 1054, 1055, 1056, 1060, 1064, 1066, 1111, 1140, 1222, 1235, 1241, 1242, 1247, 1248, 1463, 1582}


class _Connection(pymysql.Connection):
    """The driver would take in a row of any size, and read a result to its end before closing."""

    _result: Any

    def _read_bytes(self, num_bytes: int) -> Any:
        if num_bytes > MAX_ROW_BYTES:
            raise base.row_too_large()
        return super()._read_bytes(num_bytes)  # type: ignore[misc]

    def abandon_result(self) -> None:
        if self._result:
            self._result.unbuffered_active = self._result.has_next = False


class MySql(Engine):
    title, dialect, quote = "MySQL", "mysql", "`"
    functions = """
        char_length concat concat_ws convert_tz curdate date_add date_format date_sub datediff day dayname dayofmonth
        dayofweek dayofyear from_unixtime greatest group_concat hour if ifnull instr last_day least left locate lpad
        minute month monthname now quarter reverse right rpad stddev stddev_pop stddev_samp str_to_date
        substring_index time timestampdiff truncate unix_timestamp var_pop var_samp variance week weekday year yearweek
    """
    exact = "CAST(CONVERT({0} USING utf8mb4) AS BINARY)"
    masked = "CASE WHEN CHAR_LENGTH({0}) >= 8 THEN CONCAT('****', RIGHT({0}, 4)) ELSE '****' END"
    fence = "LIMIT 18446744073709551615"

    def __init__(self, link: Link, zone: ZoneInfo) -> None:
        super().__init__(link, zone)
        host, port, name = self.server(3306)
        seconds = self.options.time_limit_seconds
        try:
            self.connection = _Connection(
                host=host,
                port=port,
                database=name,
                user=link.username,
                password=link.secret.encode(),
                ssl=ssl.create_default_context() if self.options.verify_tls else None,
                charset="utf8mb4",
                conv=conversions | {FIELD_TYPE.TIME: str},
                connect_timeout=base.CONNECT_SECONDS,
                read_timeout=seconds + base.CONNECT_SECONDS,
                # Replaces any mode that would read quotes or backslashes differently from the guard.
                sql_mode="ONLY_FULL_GROUP_BY",
            )
            # At their defaults, the limits on recursion and GROUP_CONCAT cut a result without failing.
            limits = (
                f"max_statement_time = {seconds}, max_recursive_iterations = 4294967295"
                if "MariaDB" in self.connection.get_server_info()
                else f"max_execution_time = {round(seconds * 1000)}"
            )
            offset = datetime.now(zone).isoformat()[-6:]
            self.connection.query(f"SET {limits}, group_concat_max_len = {2 * MAX_ROW_BYTES}, time_zone = '{offset}'")
            self.connection.query("START TRANSACTION READ ONLY")
        except pymysql.Error as error:
            if error.args[0] == _UNKNOWN_ZONE:
                message = Message("This database cannot work in a time zone that is more than 13 hours ahead of UTC.")
                raise ToolError("upstream", message, way_forward="Choose another time zone in your settings.") from None
            raise (base.refused_sign_in() if error.args[0] in {*_DENIED, 1049} else base.unreachable()) from None

    def select(self, sql: str) -> Generator[Row, None, None]:
        cursor = SSCursor(self.connection)
        try:
            cursor.execute(sql)
            self.names = [column[0] for column in cursor.description]
            yield from iter(cursor.fetchone, None)
        except pymysql.Error as error:
            raise self._explain(error.args[0], str(error.args[-1])) from None
        finally:
            self.connection.abandon_result()

    def columns(self) -> list[Row]:
        return list(self.select(_COLUMNS))

    def can_write(self) -> bool:
        rights = [grant.partition(" ON ")[0] for [grant] in self.select("SHOW GRANTS")]
        return any(map(_WRITING.search, rights))

    def close(self) -> None:
        self.connection.close()

    def _explain(self, code: int, said: str) -> ToolError:
        if code in _TIMED_OUT or (code == 2013 and "timed out" in said):
            return self.too_slow()
        if code in _DENIED:
            return base.not_allowed()
        if code in (2006, 2013):
            return base.unreachable()
        general = Message("error {code}. Check its casts, arithmetic, grouping and function arguments", code=code)
        return base.mistake(said if code in _ABOUT_THE_SQL else general)


ENGINE = MySql
