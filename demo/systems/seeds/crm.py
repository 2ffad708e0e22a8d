from datetime import date, timedelta

from demo.systems.database import Database, insert

TABLES = """
CREATE TABLE IF NOT EXISTS contacts (
    customer_id text NOT NULL REFERENCES customers, name text NOT NULL, role text NOT NULL,
    phone text NOT NULL, email text NOT NULL
);
CREATE SEQUENCE IF NOT EXISTS note_numbers START 300001;
CREATE TABLE IF NOT EXISTS notes (
    id text PRIMARY KEY DEFAULT 'NT-' || nextval('note_numbers'), customer_id text NOT NULL REFERENCES customers,
    written_on date NOT NULL, author text NOT NULL, text text NOT NULL
);
CREATE TABLE IF NOT EXISTS opportunities (
    id text PRIMARY KEY, customer_id text NOT NULL REFERENCES customers, name text NOT NULL,
    stage text NOT NULL, amount numeric NOT NULL, expected_close date NOT NULL
);
"""
ACCOUNTANTS = (
    *("陆思齐", "Maren Oakhurst", "许知秋", "黎婉清", "Tobias Wrenfield", "麦嘉树"),
    *("高映雪", "Celia Marchbank", "崔望舒", "唐予安", "Rafael Dunmore", "白亦舟"),
)
NOTES = (
    "Visited the laboratory. They plan to replace their older balances next year.",
    "客户希望报价中包含年度校准服务。",
    "They asked for two days' notice before each delivery.",
    "预算已获批，等待采购部门比价。",
    "The demonstration went well. A competitor has also quoted.",
)
DEALS = ("Laboratory refit", "Three-year calibration plan", "Second site equipment")
STAGES = ("lead", "proposal", "negotiation", "proposal", "won")


def fill(database: Database, today: date) -> None:
    for number, customer in enumerate(database.execute("SELECT * FROM customers ORDER BY id").fetchall()):
        of = {"customer_id": customer["id"]}
        for place, (name, role) in enumerate([(customer["contact"], "buyer"), (ACCOUNTANTS[number], "finance")]):
            phone, email = f"+1 202 555 01{number * 2 + place:02}", f"{role}@{customer['id'].lower()}.example"
            insert(database, "contacts", of | {"name": name, "role": role, "phone": phone, "email": email})
        for place, days_ago in enumerate((40 + number, 3 + number)):
            note = {"written_on": today - timedelta(days_ago), "text": NOTES[(number + place) % len(NOTES)]}
            insert(database, "notes", of | note | {"author": customer["owner"]})
        stage = STAGES[number % len(STAGES)]
        deal = {"id": f"OP-{500101 + number}", "name": DEALS[number % len(DEALS)], "amount": 48000 + 17500 * number}
        closing = today + timedelta(-10 if stage == "won" else 14 + 6 * number)
        insert(database, "opportunities", of | deal | {"stage": stage, "expected_close": closing})
