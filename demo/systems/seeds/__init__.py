"""Each system's tables and first rows. The rows depend on nothing but the date."""

import re
from datetime import date

from demo.systems.database import Database
from demo.systems.seeds import (
    approvals,
    crm,
    logs,
    orders,
    projects,
    purchasing,
    receivables,
    refunds,
    shipping,
    tickets,
)

# Later ones build on the rows of earlier ones.
SEEDS = (orders, shipping, crm, tickets, receivables, approvals, refunds, projects, logs, purchasing)
COMMON_TABLES = "CREATE TABLE IF NOT EXISTS answers (key text PRIMARY KEY, request text NOT NULL, answer json NOT NULL)"


def create_missing(database: Database, today: date) -> None:
    """A system is filled only when its first table is new, so a later start keeps what people have changed."""
    database.execute(COMMON_TABLES)
    for seed in SEEDS:
        first_table = re.findall(r"CREATE TABLE IF NOT EXISTS (\w+)", seed.TABLES)[0]
        is_new = database.execute("SELECT 1 WHERE to_regclass(%s) IS NULL", [first_table]).fetchone()
        database.execute(seed.TABLES)
        if is_new:
            seed.fill(database, today)
