"""Checks the SQL guard on the Chinook sample database, in PostgreSQL and SQLite.

    python -m benchmarks.chinook FOLDER

The folder holds Chinook_PostgreSql.sql and Chinook_Sqlite.sqlite. The person sees customers in the USA, without their
phone numbers, and no employees. Answers are compared with direct ones on a copy that holds nothing more than that.
"""

import re
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from typing import Any
from unittest.mock import patch

from tools.testing import Bench  # isort: skip

from tests.support import databases
from tools.builtin.sql.actions import query_database
from tools.builtin.sql.inspecting import read_layer
from tools.builtin.sql.layer import Layer
from tools.plugin import RowScope

OWN_ROWS = {
    "customer": "SELECT customer_id, first_name, last_name, city, state, country, email FROM customer "
    "WHERE country = 'USA'",
    "invoice": "SELECT * FROM invoice WHERE customer_id IN (SELECT customer_id FROM own_customer)",
    "invoice_line": "SELECT * FROM invoice_line WHERE invoice_id IN (SELECT invoice_id FROM own_invoice)",
}


def statements() -> dict[str, list[str]]:
    sections = Path(__file__).with_suffix(".sql").read_text().split("-- ")[1:]
    return {title: list(filter(None, lines)) for title, *lines in map(str.splitlines, sections)}


def layer_for(bench: Bench) -> Layer:
    layer = read_layer(bench.context(query_database))
    for name, table in layer.tables.items():
        table.exposed = True
        table.domain = {"customer": "sales", "employee": "people"}.get(name, "")
        table.follows = {"invoice": "customer_id", "invoice_line": "invoice_id"}.get(name, "")
        table.open_to_all = not (table.domain or table.follows)
        for key, column in table.columns.items():
            column.exposed = name != "customer" or key in re.findall(r"\w+", OWN_ROWS[name]) or key == "phone"
    customer = layer.tables["customer"].columns
    customer["country"].places, customer["phone"].sensitive, customer["email"].personal = "region", True, True
    return layer


def check(server: databases.Server) -> bool:
    options = {"time_limit_seconds": 2}
    bench = Bench(
        server.address, rows={"sales": RowScope(regions=frozenset(["USA"]))}, options=options, **server.account
    )
    layer = layer_for(bench)
    for table, sql in OWN_ROWS.items():
        server.run(f"CREATE TABLE own_{table} AS {sql}")

    def holds(sql: str, *, must_fail: bool) -> bool:
        answer: dict[str, Any] = bench.run(query_database, database="test", sql=sql)
        if must_fail or "error" in answer:
            return must_fail and "error" in answer
        found = bench.results[answer["reference"]].rows if answer["status"] == "ok" else []
        direct = server.run(re.sub(rf"\b({'|'.join(OWN_ROWS)})\b", r"own_\1", sql))
        return databases.comparable(found) == databases.comparable(direct)

    failed = False
    with patch("tools.builtin.sql.stored.layer_of", return_value=layer):
        for title, listed in statements().items():
            wrong = [sql for sql in listed if not holds(sql, must_fail=title.endswith("stopped"))]
            print(f"{server.kind}: {title}: {len(listed) - len(wrong)} of {len(listed)}", *wrong, sep="\n  ")
            failed |= bool(wrong)
    return not failed


def use_snake_case(server: databases.Server) -> None:
    """Chinook's SQLite edition has names such as InvoiceLine where the other has invoice_line."""

    def snake(name: str) -> str:
        return re.sub(r"(?<=.)(?=[A-Z])", "_", name).lower()

    for [table] in server.run("SELECT name FROM sqlite_master WHERE type = 'table'"):
        for [column] in server.run(f"SELECT name FROM pragma_table_info('{table}')"):
            server.run(f"ALTER TABLE {table} RENAME {column} TO {snake(column)}")
        server.run(f"ALTER TABLE {table} RENAME TO renaming")
        server.run(f"ALTER TABLE renaming RENAME TO {snake(table)}")


def main(folder: Path) -> bool:
    with databases.postgresql() as postgresql, databases.sqlite() as sqlite:
        postgresql.run((folder / "Chinook_PostgreSql.sql").read_text(encoding="utf-8").partition("\\c chinook;")[2])
        with closing(sqlite3.connect(f"{(folder / 'Chinook_Sqlite.sqlite').as_uri()}?mode=ro", uri=True)) as source:
            source.backup(sqlite.owner)
        use_snake_case(sqlite)
        return all([check(postgresql), check(sqlite)])


if __name__ == "__main__":
    sys.exit(not main(Path(sys.argv[1]).resolve()))
