from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from demo.company import DEPARTMENT_OF
from demo.systems.database import Database, insert
from demo.systems.weeks import monday_of

TABLES = """
CREATE TABLE IF NOT EXISTS employees (username text PRIMARY KEY, hired_on date NOT NULL);
CREATE SEQUENCE IF NOT EXISTS approval_numbers START 600001;
CREATE TABLE IF NOT EXISTS approvals (
    id text PRIMARY KEY DEFAULT 'AP-' || nextval('approval_numbers'), kind text NOT NULL, summary text NOT NULL,
    requester text NOT NULL, department text, requested_on date NOT NULL,
    amount numeric, series text, days numeric, first_day date, last_day date,
    approvers text[] NOT NULL CHECK (requester <> ALL(approvers)), step int NOT NULL DEFAULT 1,
    status text NOT NULL DEFAULT 'pending', comment text,
    waiting_for text GENERATED ALWAYS AS (CASE WHEN status = 'pending' THEN approvers[step] END) STORED
);
"""
YEARS_OF_SERVICE = {"director": 11, "finance": 8, "admin": 6, "east": 4, "support": 3}
# Requester, Mondays from now, working days, status and approver.
LEAVE = [("east", -2, 2, "approved", "director"), ("south", 2, 3, "pending", "director")]
# Requester, days ago, kind, amount, summary, status and approvers.
SPENDING = [
    ("east", 20, "expense", 1160, "Hotel: 杭州客户拜访，三晚", "approved", ["director"]),
    ("support", 9, "purchase", 3200, "Calibration weights for the test bench", "approved", ["director"]),
    ("west", 3, "expense", 6480, "Transport: flights to two installations", "pending", ["director", "finance"]),
    ("admin", 2, "purchase", 18600, "Air conditioner for the server room", "pending", ["director", "finance"]),
    ("intern", 1, "expense", 86, "Transport: taxi with a demonstration balance", "pending", ["director"]),
]


def fill(database: Database, today: date) -> None:
    for username in DEPARTMENT_OF:
        hired_on = today - relativedelta(years=YEARS_OF_SERVICE.get(username, 1), months=2)
        insert(database, "employees", {"username": username, "hired_on": hired_on})

    def add(requester: str, requested_on: date, **request: object) -> None:
        asked = {"requester": requester, "department": DEPARTMENT_OF[requester], "requested_on": requested_on}
        insert(database, "approvals", asked | request)

    for requester, weeks, days, status, approver in LEAVE:
        first_day = monday_of(today) + timedelta(weeks=weeks)
        last_day = first_day + timedelta(days - 1)
        leave = {"kind": "leave", "days": days, "first_day": first_day, "last_day": last_day}
        summary, asked_on = f"Annual leave from {first_day} to {last_day}", min(today, first_day - timedelta(14))
        add(requester, asked_on, **leave, summary=summary, status=status, approvers=[approver])
    for requester, days_ago, kind, amount, summary, status, approvers in SPENDING:
        asked_on = today - timedelta(days_ago)
        add(requester, asked_on, kind=kind, amount=amount, summary=summary, status=status, approvers=approvers)
