from datetime import date, datetime, time, timedelta

from demo.company import ZONE
from demo.systems.api.orders import ORDERS
from demo.systems.database import Database
from demo.systems.seeds.orders import DAYS_TO_DELIVER

TABLES = """
CREATE TABLE IF NOT EXISTS shipments (
    order_id text PRIMARY KEY REFERENCES orders, carrier text NOT NULL, tracking_number text NOT NULL,
    shipped_on date NOT NULL, delivered_on date
);
CREATE TABLE IF NOT EXISTS tracking_events (
    order_id text NOT NULL REFERENCES shipments, at timestamptz NOT NULL, code int NOT NULL, place text NOT NULL
);
"""
CARRIERS = ("Kestrel Freight", "远帆速运")
CITIES = {"east": "Hangzhou", "south": "Guangzhou", "north": "Tianjin", "west": "Chengdu"}
# Days after shipping, hour, status code and place.
ON_THE_WAY = [(0, 16, 10, "Suzhou warehouse"), (1, 6, 20, "{} hub")]
DELAYED = [(1, 18, 50, "{} hub")]
ARRIVED = [(2, 8, 30, "{}"), (2, 14, 40, "{}")]


def fill(database: Database, today: date) -> None:
    shipments, events = [], []
    sent = database.execute(f"{ORDERS.source} WHERE status IN ('shipped', 'delivered') ORDER BY orders.id")
    for number, order in enumerate(sent):
        delivered_on = order["placed_on"] + timedelta(DAYS_TO_DELIVER) if order["status"] == "delivered" else None
        shipped_on = (delivered_on or today) - timedelta(2)
        shipments.append((order["id"], CARRIERS[number % 2], f"LK{730000 + number * 37}", shipped_on, delivered_on))
        for days, hour, code, place in ON_THE_WAY + (ARRIVED if delivered_on else DELAYED * (number % 2)):
            at = datetime.combine(shipped_on + timedelta(days), time(hour), ZONE)
            events.append((order["id"], at, code, place.format(CITIES[order["region"]])))
    with database.cursor() as cursor:
        cursor.executemany("INSERT INTO shipments VALUES (%s, %s, %s, %s, %s)", shipments)
        cursor.executemany("INSERT INTO tracking_events VALUES (%s, %s, %s, %s)", events)
