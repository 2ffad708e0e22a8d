"""The leave, expenses and purchasing policies. Each request checks itself, and says who must approve it."""

from datetime import date, timedelta
from typing import Literal

from dateutil.relativedelta import relativedelta
from fastapi import HTTPException
from pydantic import BaseModel, Field

from demo.systems.database import Database, Row, today
from demo.systems.hierarchy import FINANCE_MANAGER, GENERAL_MANAGER, approvers_for, department_head, line_manager
from demo.systems.writing import Money, refusal

HOTEL_LIMITS = {"major_city": 600, "other_domestic": 400, "international": 1200}
MEAL_LIMITS = {"major_city": 150, "other_domestic": 100, "international": 350}
GUEST_LIMIT = 300


def working_days(first: date, last: date) -> int:
    """Both ends count."""
    weeks, rest = divmod(max((last - first).days + 1, 0), 7)
    return weeks * 5 + sum((first.weekday() + day) % 7 < 5 for day in range(rest))


def _notice(day: date) -> int:
    return working_days(today() + timedelta(1), day)


def leave_balance(database: Database, username: str, year: int) -> Row:
    found = database.execute(
        """
        SELECT hired_on, coalesce(sum(days) FILTER (WHERE status = 'approved'), 0) AS approved,
               coalesce(sum(days) FILTER (WHERE status = 'pending'), 0) AS pending
        FROM employees LEFT JOIN approvals ON requester = username AND extract(year FROM first_day) = %s
        WHERE username = %s GROUP BY hired_on
        """,
        [year, username],
    ).fetchone()
    if found is None:
        raise HTTPException(404)
    years = relativedelta(today(), found.pop("hired_on")).years
    entitled = 22 if years >= 8 else 18 if years >= 3 else 15
    remaining = entitled - found["approved"] - found["pending"]
    return {"employee": username, "year": year, "entitled": entitled, "remaining": remaining} | found


class _Request(BaseModel):
    requester: str
    department: str

    @property
    def manager(self) -> str:
        return line_manager(self.requester, self.department)

    def routed(self, summary: str, *approvers: str) -> Row:
        about = self.model_dump(include={"kind", "requester", "department", "amount", "first_day", "last_day"})
        return about | {"summary": summary, "approvers": approvers_for(self.requester, *approvers)}


class Leave(_Request):
    kind: Literal["leave"]
    first_day: date
    last_day: date
    half_day: bool = False
    cover: str

    def plan(self, database: Database) -> Row:
        days = working_days(self.first_day, self.last_day) - 0.5 * self.half_day
        if days <= 0:
            raise refusal("no_working_day")
        if self.first_day.year != self.last_day.year:
            raise refusal("two_years")
        if _notice(self.first_day) < (3 if days <= 5 else 15):
            raise refusal("leave_notice")
        if days > leave_balance(database, self.requester, self.first_day.year)["remaining"]:
            raise refusal("leave_balance")
        clash = """
            SELECT 1 FROM approvals WHERE requester = %(requester)s AND status <> 'rejected'
            AND first_day <= %(last_day)s AND last_day >= %(first_day)s
        """
        if database.execute(clash, self.model_dump()).fetchone():
            raise refusal("leave_overlap")
        summary = f"Annual leave from {self.first_day} to {self.last_day}, covered by {self.cover}"
        approvers = [self.manager, department_head(self.department)] if days > 5 else [self.manager]
        return self.routed(summary, *approvers) | {"days": days}


class Expense(_Request):
    kind: Literal["expense"]
    category: Literal["transport", "hotel", "meals", "entertainment", "other"]
    amount: Money
    ended_on: date
    purpose: str
    count: int = Field(1, ge=1, description="Nights, days or diners.")
    destination: Literal["major_city", "other_domestic", "international"] = "other_domestic"

    def plan(self, database: Database) -> Row:
        if not 0 <= (today() - self.ended_on).days <= 30:
            raise refusal("claim_period")
        limit = {"meals": MEAL_LIMITS[self.destination], "entertainment": GUEST_LIMIT}.get(self.category)
        if limit and self.amount > limit * self.count:
            raise refusal(f"{self.category}_limit")
        summary, approvers = f"{self.category.title()}, {self.ended_on}: {self.purpose}", [self.manager]
        if self.category == "hotel" and self.amount > HOTEL_LIMITS[self.destination] * self.count:
            summary += " (above the hotel limit, which the department head must have approved before booking)"
            approvers.append(department_head(self.department))
        if self.amount > 5000:
            approvers.append(FINANCE_MANAGER)
        return self.routed(summary, *approvers)


class Purchase(_Request):
    kind: Literal["purchase"]
    category: Literal["materials", "equipment", "office_supplies", "services"]
    item: str
    amount: Money
    supplier: str
    quotes: int = Field(1, ge=1)
    needed_by: date
    purpose: str

    def plan(self, database: Database) -> Row:
        if _notice(self.needed_by) < 10:
            raise refusal("purchase_notice")
        # Splitting a purchase must not lower its approval.
        series = f"{self.category} from {self.supplier.casefold()}"
        [earlier] = database.execute(
            """
            SELECT coalesce(sum(amount), 0) AS amount FROM approvals
            WHERE series = %s AND department = %s AND status <> 'rejected' AND requested_on >= %s
            """,
            [series, self.department, today() - timedelta(30)],
        ).fetchall()
        total = self.amount + earlier["amount"]
        if 5000 < total <= 50000 and self.quotes < 3:
            raise refusal("quotes")
        if total <= 5000:
            approvers = [self.manager]
        elif total <= 50000:
            approvers = [department_head(self.department), FINANCE_MANAGER]
        else:
            approvers = [FINANCE_MANAGER, GENERAL_MANAGER]
        summary = f"{self.item} from {self.supplier} by {self.needed_by}: {self.purpose}"
        return self.routed(summary, *approvers) | {"series": series}
