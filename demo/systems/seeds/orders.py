import random
from datetime import date, timedelta

from demo.company import REGIONS
from demo.systems.database import Database

TABLES = """
CREATE TABLE IF NOT EXISTS customers (
    id text PRIMARY KEY, name text NOT NULL, contact text NOT NULL,
    region text NOT NULL, owner text NOT NULL, department text NOT NULL
);
CREATE TABLE IF NOT EXISTS orders (
    id text PRIMARY KEY, customer_id text NOT NULL REFERENCES customers, placed_on date NOT NULL,
    product text NOT NULL, status text NOT NULL, amount numeric NOT NULL, cost numeric NOT NULL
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
CANCELLED = (4, 13, 18)
DAYS_TO_DELIVER = 17


def fill(database: Database, today: date) -> None:
    customers = {
        region: [
            (f"CU-{place}{number:03}", *customer, region, region, f"Sales {region.title()}")
            for number, customer in enumerate(CUSTOMERS[region], 1)
        ]
        for place, region in enumerate(REGIONS, 1)
    }
    chance, orders = random.Random(7), []
    for number, region in enumerate(REGIONS * ORDERS_PER_REGION):
        days_ago = (len(REGIONS) * ORDERS_PER_REGION - number) * 2
        status = "open" if days_ago < 9 else "shipped" if days_ago < DAYS_TO_DELIVER else "delivered"
        product, price = chance.choice(list(PRICES.items()))
        amount = price * chance.randint(1, 6)
        placed = (f"SO-{204101 + number}", chance.choice(customers[region])[0], today - timedelta(days_ago), product)
        cost = round(amount * chance.uniform(0.55, 0.75), 2)
        orders.append((*placed, "cancelled" if number in CANCELLED else status, amount, cost))
    with database.cursor() as cursor:
        rows = [customer for region in REGIONS for customer in customers[region]]
        cursor.executemany("INSERT INTO customers VALUES (%s, %s, %s, %s, %s, %s)", rows)
        cursor.executemany("INSERT INTO orders VALUES (%s, %s, %s, %s, %s, %s, %s)", orders)
