"""The first rows must tell the same story on whatever day the demo is first started."""

from datetime import date, timedelta
from pathlib import Path

import psycopg
import pytest
from dateutil.relativedelta import relativedelta
from psycopg.rows import dict_row

from demo import company
from demo.systems import seeds
from demo.systems.api.receivables import INVOICES
from demo.systems.api.refunds import REFUNDS
from demo.systems.approval_rules import working_days
from demo.systems.database import SERVER
from demo.systems.seeds.receivables import TARGETS

# A quarter's first and last days, a Monday, a Sunday, a leap day, and the days around a short month's end.
DAYS = ["2030-01-01", "2030-04-01", "2030-06-30", "2030-12-31", "2032-02-29", "2031-03-01", "2031-03-31", "2031-08-14"]


@pytest.fixture
def database(stack):
    with psycopg.connect(**SERVER, row_factory=dict_row) as scratch, scratch.transaction(force_rollback=True):
        scratch.execute("CREATE SCHEMA scratch; SET LOCAL search_path = scratch")
        yield scratch


@pytest.mark.parametrize("today", [date.fromisoformat(one) for one in DAYS], ids=DAYS)
def test_any_first_day_has_two_regions_below_target_ambiguous_refunds_and_new_tickets(database, today):
    seeds.create_missing(database, today)
    invoices, quarter = (
        database.execute(INVOICES.source).fetchall(),
        date(today.year, (today.month - 1) // 3 * 3 + 1, 1),
    )
    three_months, one_day = relativedelta(months=3), timedelta(1)
    for first, end in [
        (quarter - three_months, quarter),
        (quarter, quarter + three_months),
        (quarter, today + one_day),
    ]:
        for region, target in TARGETS.items():
            due = [one for one in invoices if one["region"] == region and first <= one["due_on"] < end]
            rate = 100 * sum(one["collected"] for one in due) / sum(one["amount"] for one in due)
            assert rate <= target - 10 if region in ("south", "west") else rate >= target
    assert max(one["issued_on"] for one in invoices) <= today

    refunds, last_month = database.execute(REFUNDS.source).fetchall(), (today.replace(day=1) - one_day).month
    requested, paid = (
        {one["id"] for one in refunds if one[column] and one[column].month == last_month}
        for column in ("requested_on", "paid_on")
    )
    assert requested - paid and paid - requested
    assert {one["status"] for one in refunds} == {"pending", "approved", "paid", "rejected"}

    opened = [one["opened_on"] for one in database.execute("SELECT opened_on FROM tickets")]
    this_week = [one for one in opened if one.isocalendar()[:2] == today.isocalendar()[:2]]
    assert (len(opened), len(this_week), max(opened)) == (25, 8, today)


def test_a_home_with_only_orders_and_tickets_gains_the_other_systems_and_keeps_its_rows(database):
    for seed in (seeds.orders, seeds.tickets):
        database.execute(seed.TABLES)
        seed.fill(database, date(2030, 1, 1))
    database.execute("DROP TABLE ticket_comments; DELETE FROM tickets WHERE status <> 'open'")

    def counts():
        tables = ("orders", "tickets", "invoices", "ticket_comments")
        return [database.execute(f"SELECT count(*) FROM {table}").fetchone()["count"] for table in tables]

    seeds.create_missing(database, date(2030, 9, 9))
    orders, tickets, invoices, comments = first = counts()
    assert (orders, tickets, invoices > 0, comments) == (60, 12, True, 0)
    seeds.create_missing(database, date(2031, 1, 1))
    assert counts() == first


def test_the_targets_are_those_of_the_receivables_procedure():
    text = (Path(company.__file__).with_name("documents") / "finance/应收账款催收办法.md").read_text(encoding="utf-8")
    assert "东区和南区的目标为 {east}%，北区和西区为 {north}%".format(**TARGETS) in text
    assert (TARGETS["south"], TARGETS["west"]) == (TARGETS["east"], TARGETS["north"])


def test_working_days_are_those_counted_one_by_one():
    days = [date(2030, 1, 1) + timedelta(number) for number in range(24)]
    for first in days:
        for last in days:
            assert working_days(first, last) == sum(first <= one <= last and one.weekday() < 5 for one in days)
