"""The demo systems' own tables, in a schema that WorkMate never reads, and their first rows."""

import random
from datetime import date, timedelta
from typing import Any

from psycopg import Connection

from demo.company import REGIONS

SCHEMA = "demo_systems"
TABLES = f"""
CREATE SCHEMA {SCHEMA};
CREATE TABLE customers (
    id text PRIMARY KEY, name text NOT NULL, contact text NOT NULL,
    region text NOT NULL, owner text NOT NULL, department text NOT NULL
);
CREATE TABLE orders (
    id text PRIMARY KEY, customer_id text NOT NULL REFERENCES customers, placed_on date NOT NULL,
    product text NOT NULL, status text NOT NULL, amount numeric NOT NULL, cost numeric NOT NULL
);
CREATE SEQUENCE ticket_numbers START 100001;
CREATE TABLE tickets (
    id text PRIMARY KEY DEFAULT 'TK-' || nextval('ticket_numbers'), title text NOT NULL, description text NOT NULL,
    status text NOT NULL DEFAULT 'open', requester text NOT NULL, department text NOT NULL,
    opened_on date NOT NULL DEFAULT current_date, resolution text, idempotency_key text UNIQUE
);
"""
CUSTOMERS = {
    "east": [("澄川生物科技", "顾明远"), ("Harbourlight Diagnostics", "Ingrid Salo"), ("青芜环境检测", "沈若溪")],
    "south": [("榕湾医学检验", "梁启峰"), ("Coralgate Foods", "Mateo Quill"), ("荔原新材料", "邓书瑶")],
    "north": [("松岭制药", "韩立冬"), ("Birchmoor Water Labs", "Anika Thorne"), ("朔原农业研究所", "魏长歌")],
    "west": [("岷泽矿业化验", "罗文岳"), ("Sandpiper Energy", "Owen Tarrant"), ("雪栈乳业", "马清禾")],
}
PRICES = {"Analytical balance": 8600, "Benchtop centrifuge": 14200, "pH meter": 2350, "Spectrophotometer": 38500}
ORDERS_PER_REGION = 15
TICKETS = [
    ("VPN drops every hour", "The connection closes about once an hour at home.", "open", "finance", "Finance"),
    ("打印机无法双面打印", "三楼打印机选择双面后仍然单面输出。", "closed", "east", "Sales East"),
    ("Access to the price list folder", "I need read access for my quotes.", "closed", "south", "Sales South"),
    ("Meeting room screen flickers", "It flickers when a cable is connected.", "open", "director", "Sales"),
    ("Badge does not open the side door", "It works at the main entrance only.", "open", "support", "Support"),
]
RESOLUTIONS = {
    "打印机无法双面打印": "在打印机驱动的设备选项中启用双面单元后恢复正常。",
    "Access to the price list folder": "The sales director approved it, and IT added the account to the pricing group.",
}


def create_once(database: Connection[Any]) -> None:
    if database.execute("SELECT FROM pg_namespace WHERE nspname = %s", [SCHEMA]).fetchall():
        return
    database.execute(TABLES)
    customers = {
        region: [
            (f"CU-{place}{number:03}", *customer, region, region, f"Sales {region.title()}")
            for number, customer in enumerate(CUSTOMERS[region], 1)
        ]
        for place, region in enumerate(REGIONS, 1)
    }
    chance, today, orders = random.Random(7), date.today(), []  # noqa: DTZ011
    for number, region in enumerate(REGIONS * ORDERS_PER_REGION):
        days_ago = (len(REGIONS) * ORDERS_PER_REGION - number) * 2
        status = "open" if days_ago < 15 else "shipped" if days_ago < 35 else "delivered"
        product, price = chance.choice(list(PRICES.items()))
        amount = price * chance.randint(1, 6)
        placed = (f"SO-{204101 + number}", chance.choice(customers[region])[0], today - timedelta(days_ago), product)
        cost = round(amount * chance.uniform(0.55, 0.75), 2)
        orders.append((*placed, "cancelled" if chance.random() < 0.07 else status, amount, cost))
    with database.cursor() as cursor:
        rows = [customer for region in REGIONS for customer in customers[region]]
        cursor.executemany("INSERT INTO customers VALUES (%s, %s, %s, %s, %s, %s)", rows)
        cursor.executemany("INSERT INTO orders VALUES (%s, %s, %s, %s, %s, %s, %s)", orders)
        columns = "title, description, status, requester, department"
        cursor.executemany(f"INSERT INTO tickets ({columns}) VALUES (%s, %s, %s, %s, %s)", TICKETS)
        resolved = [(text, title) for title, text in RESOLUTIONS.items()]
        cursor.executemany("UPDATE tickets SET resolution = %s WHERE title = %s", resolved)
