from datetime import date

from demo.systems.database import Database, insert

TABLES = """
CREATE SEQUENCE IF NOT EXISTS purchase_numbers START 700001;
CREATE TABLE IF NOT EXISTS purchase_orders (
    id text PRIMARY KEY DEFAULT 'PO-' || nextval('purchase_numbers'), item text NOT NULL, supplier text NOT NULL,
    amount numeric NOT NULL, request text NOT NULL DEFAULT '', owner text NOT NULL, department text NOT NULL,
    status text NOT NULL DEFAULT 'placed', budget_held boolean NOT NULL DEFAULT false, delivery_on date
);
"""
ORDERS = [("Load cells, 200 pieces", "Tamarack Sensors", 42_000), ("离心机转子 40 个", "青禾精密", 18_500)]


def fill(database: Database, today: date) -> None:
    for item, supplier, amount in ORDERS:
        order = {"item": item, "supplier": supplier, "amount": amount}
        insert(database, "purchase_orders", order | {"owner": "purchasing", "department": "Purchasing"})
