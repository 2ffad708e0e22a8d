"""The demo company's sales warehouse: a SQLite file, copied afresh from its order system at each start."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import Any
from urllib.parse import quote

import httpx2
from django.conf import settings
from django.core.management import call_command

from demo.loading.connections import demo_token, set_address
from tools.models import Connection
from tools.plugin import SignIn

NAME = "Sales warehouse"
HERE = Path(__file__).parent
COPIED = {
    "customers": "VALUES (:id, :name, :contact, :region, :owner, :department)",
    "orders": "VALUES (:id, :customer_id, :placed_on, :product, :status, :amount, :cost, :margin)",
}


def connect(systems_url: str) -> None:
    file = settings.HOME.folder("databases") / "demo-warehouse.sqlite"
    _build(file, systems_url)
    is_new = not Connection.objects.filter(name=NAME).exists()
    about = "Customers, orders, products and quarterly targets"
    set_address(NAME, "database", f"sqlite://{quote(str(file))}", sign_in=SignIn.NONE, description=about)
    if is_new:  # Later starts keep what an administrator has changed.
        call_command("sql_layer", "load", NAME, HERE / "warehouse.yaml")


def _build(file: Path, systems_url: str) -> None:
    draft = file.with_suffix(".new")
    draft.unlink(missing_ok=True)
    headers = {"Authorization": f"Bearer {demo_token()}"}
    with (
        httpx2.Client(base_url=systems_url, headers=headers, trust_env=False) as client,
        closing(sqlite3.connect(draft)) as database,
    ):
        database.executescript((HERE / "warehouse.sql").read_text(encoding="utf-8"))
        for table, values in COPIED.items():
            database.executemany(f"INSERT INTO {table} {values}", _records(client, table))
        database.commit()
    draft.replace(file)


def _records(client: httpx2.Client, name: str) -> Iterator[dict[str, Any]]:
    for page in count(1):
        answer = client.get(name, params={"page": page, "page_size": 500}).raise_for_status().json()
        yield from answer[name]
        if not answer["more"]:
            return
