from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from demo.systems.api.approvals import open_request
from demo.systems.api.refunds import approver_of
from demo.systems.database import Database, insert

TABLES = """
CREATE SEQUENCE IF NOT EXISTS refund_numbers START 400001;
CREATE TABLE IF NOT EXISTS refunds (
    id text PRIMARY KEY DEFAULT 'RF-' || nextval('refund_numbers'), order_id text NOT NULL REFERENCES orders,
    approval_id text NOT NULL REFERENCES approvals, reason text NOT NULL, draft text UNIQUE, paid_on date
);
"""
OLDEST_RETURNABLE = """
    SELECT order_id, collected, owner FROM invoices JOIN customers ON customers.id = customer_id
    WHERE region = %(region)s AND collected > 0 AND issued_on BETWEEN %(day)s::date - 30 AND %(day)s
    AND order_id IS NOT NULL AND order_id NOT IN (SELECT order_id FROM refunds) ORDER BY issued_on LIMIT 1
"""


def fill(database: Database, today: date) -> None:
    this_month, day = today.replace(day=1), timedelta(1)
    last_month = this_month - relativedelta(months=1)
    # Some cross the end of a month, so that those requested last month are not those paid in it.
    history = [
        ("east", last_month - 4 * day, "approved", last_month + 5 * day),
        ("south", last_month - 2 * day, "approved", last_month + 8 * day),
        ("north", last_month + 3 * day, "approved", last_month + 14 * day),
        ("west", last_month + 9 * day, "rejected", None),
        ("east", this_month - 8 * day, "approved", this_month),
        ("south", this_month - 6 * day, "approved", this_month),
        ("north", today - 4 * day, "approved", None),
        ("west", today - 2 * day, "pending", None),
        ("east", today - day, "pending", None),
    ]
    for number, (region, requested_on, status, paid_on) in enumerate(sorted(history, key=lambda one: one[1])):
        for sale in database.execute(OLDEST_RETURNABLE, {"region": region, "day": requested_on}).fetchall():
            amount, reason = sale["collected"] // 4, ("unopened", "defective")[number % 2]
            request = {
                "kind": "refund",
                "summary": f"Refund on {sale['order_id']} ({reason}).",
                "requester": sale["owner"],
                "requested_on": requested_on,
                "amount": amount,
                "status": status,
                "approvers": [approver_of(amount, sale["owner"])],
            }
            refund = {"order_id": sale["order_id"], "reason": reason, "paid_on": paid_on}
            insert(database, "refunds", refund | {"approval_id": open_request(database, request)["id"]})
