from datetime import date, timedelta
from itertools import cycle, product

from dateutil.relativedelta import relativedelta

from demo.company import MANAGERS, PEOPLE, email_of
from demo.systems.database import Database, insert

TABLES = """
CREATE TABLE IF NOT EXISTS invoices (
    id text PRIMARY KEY, customer_id text NOT NULL REFERENCES customers, order_id text REFERENCES orders,
    issued_on date NOT NULL, due_on date NOT NULL, amount numeric NOT NULL, collected numeric NOT NULL
);
CREATE TABLE IF NOT EXISTS collection_targets (
    region text PRIMARY KEY, target_percent int NOT NULL, department text NOT NULL, owner text NOT NULL,
    manager text NOT NULL, manager_email text NOT NULL
);
"""
TARGETS = {"east": 90, "south": 90, "north": 85, "west": 85}
# Every invoice of a region is on the same side of its target, so the same two regions miss it in any period.
PERCENT_PAID = {"east": (100, 100, 95), "south": (70, 50, 75, 0), "north": (100, 90, 100), "west": (60, 70, 0, 65)}
TERMS = timedelta(30)


def fill(database: Database, today: date) -> None:
    names = {person[0]: person[1] for person in PEOPLE}
    for region, target in TARGETS.items():
        manager = MANAGERS[department := f"Sales {region.title()}"]
        about = {"department": department, "owner": manager, "manager": names[manager]}
        about["manager_email"] = email_of(manager)
        insert(database, "collection_targets", {"region": region, "target_percent": target} | about)

    billed = database.execute(
        """
        SELECT delivered_on, customer_id, region, order_id, amount FROM shipments
        JOIN orders ON orders.id = order_id JOIN customers ON customers.id = customer_id WHERE delivered_on IS NOT NULL
        """
    ).fetchall()
    bills = [tuple(row.values()) for row in billed]
    # Service contracts have no order. Their invoices fall due from the first day of each quarter on.
    this_quarter = date(today.year, today.month - (today.month - 1) % 3, 1)
    customers = database.execute("SELECT id, region FROM customers ORDER BY id").fetchall()
    for start, (number, customer) in product(
        (this_quarter - relativedelta(months=3), this_quarter), enumerate(customers)
    ):
        if (issued_on := start + TERMS * (number % 3 - 1)) <= today:
            bills.append((issued_on, customer["id"], customer["region"], None, 12000 + 1500 * number))

    # Orders have their own cycle, so that what is paid on each does not depend on the date.
    shares = {(region, for_order): cycle(PERCENT_PAID[region]) for region, for_order in product(TARGETS, (True, False))}
    invoices = []
    for number, bill in enumerate(sorted(bills, key=lambda one: (one[0], one[1], one[4])), 700101):
        issued_on, customer_id, region, order_id, amount = bill
        collected = amount * next(shares[region, bool(order_id)]) // 100
        invoices.append((f"IN-{number}", customer_id, order_id, issued_on, issued_on + TERMS, amount, collected))
    database.cursor().executemany("INSERT INTO invoices VALUES (%s, %s, %s, %s, %s, %s, %s)", invoices)
