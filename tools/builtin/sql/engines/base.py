"""What every kind of database must provide, and the words for its failures."""

import re
from abc import ABC, abstractmethod
from collections.abc import Generator, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, cast
from urllib.parse import unquote, urlsplit
from zoneinfo import ZoneInfo

from common.translation.messages import Message, clause
from tools.builtin.sql.limits import MAX_ROW_BYTES, DatabaseOptions
from tools.plugin import Link, ToolError

if TYPE_CHECKING:
    from sqlglot import exp

CONNECT_SECONDS = 5
Row = Sequence[Any]
FIX_IT = Message("Correct the SQL and try again. describe_database lists the tables and columns.")


class Engine(ABC):
    """A read-only connection. Every failure leaves it as a `ToolError` that holds no value from a row."""

    title: ClassVar[str]
    dialect: ClassVar[str]  # As sqlglot names it.
    quote: ClassVar[str] = '"'
    functions: ClassVar[str]  # Allowed here, beyond those that all engines share.
    exact: ClassVar[str]  # A value as text that equals only the very same characters.
    masked: ClassVar[str]  # Stars and the last four characters.
    fence: ClassVar[str]  # Keeps the planner from moving outside conditions into a subquery.
    fenced_column: ClassVar[str] = "{0}"

    names: list[str]  # Of the running query's columns, once it has given a row.

    def __init__(self, link: Link, zone: ZoneInfo) -> None:
        self.link, self.zone, self.options = link, zone, cast(DatabaseOptions, link.options)

    @staticmethod  # noqa: B027
    def adapt(tree: "exp.Expr") -> None:
        """Changes a checked query where this database would otherwise read it differently from the others."""

    @abstractmethod
    def select(self, sql: str) -> Generator[Row, None, None]:
        """Streams the rows, within the time limit."""

    @abstractmethod
    def columns(self) -> list[Row]:
        """Each column as its table, name, type, and the `table.column` that it refers to."""

    @abstractmethod
    def can_write(self) -> bool: ...

    @abstractmethod
    def close(self) -> None: ...

    def server(self, usual_port: int) -> tuple[str, int, str]:
        """Host, port and database. Never a socket's path, since WorkMate's own database trusts its socket."""
        parts = urlsplit(self.link.address)
        found = re.fullmatch(r"([\w.-]+|\[[0-9a-fA-F:]+\])(?::(\d{1,5}))?", parts.netloc)
        if not found or parts.query or not parts.path[1:] or not self.link.username:
            raise ToolError.upstream(
                "The connection needs an address like {scheme}://host:{port}/name, "
                "with the username and password in their own fields.",
                scheme=parts.scheme,
                port=usual_port,
            )
        return found[1].strip("[]"), int(found[2] or usual_port), unquote(parts.path[1:])

    def too_slow(self) -> ToolError:
        message = Message(
            "The query was stopped after {seconds} seconds.", seconds=f"{self.options.time_limit_seconds:g}"
        )
        return ToolError("timeout", message, way_forward="Filter it further, and check that each join has a condition.")


def mistake(said: str) -> ToolError:
    """A long message is quoting a value, and a cut through that would keep it from being masked."""
    shown = said if len(said) <= 600 else re.split("['\"]", said)[0][:300] + "…"
    return ToolError.argument(Message("The database did not accept the query: {reason}.", reason=clause(shown)), FIX_IT)


def row_too_large() -> ToolError:
    return ToolError.argument(
        "A row is larger than {size} KB.", "Select fewer or shorter values.", size=MAX_ROW_BYTES // 1000
    )


def not_allowed() -> ToolError:
    return ToolError.permission("The database does not let this connection's account do that.")


def unreachable() -> ToolError:
    return ToolError.upstream("The database cannot be reached.", retryable=True)


def refused_sign_in() -> ToolError:
    return ToolError.permission("The database refused the sign-in.", "Check the connection's account and address.")
