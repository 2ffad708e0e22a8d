"""Annual leave, which is requested in the OA system."""

from datetime import date
from typing import Annotated

from pydantic import Field

from demo.tools import api
from demo.tools.approvals import APPROVALS, OwnRequest
from demo.tools.request_kinds import RequestKind
from tools.plugin import Arguments, Context, Mark, Record, Result, tool

LEAVE = RequestKind(
    "leave",
    "Request annual leave (working days: {days:g})",
    {
        "no_working_day": ("There is no working day from first_day to last_day.", "Check the dates."),
        "two_years": ("Leave is counted by calendar year.", "Make one request for each year."),
        "leave_notice": (
            "Leave of up to 5 working days needs 3 working days' notice, and longer leave needs 15.",
            "Later dates are needed.",
        ),
        "leave_balance": ("That is more leave than remains.", "See what remains with get_leave_balance."),
        "leave_overlap": ("Leave is already requested for one of these days.", "See it with search_approvals."),
    },
)


class LeaveYear(Arguments):
    year: int | None = Field(None, ge=2000, le=2100, description="Leave it out for this year.")


class NewLeave(Arguments):
    first_day: date = Field(description="The first day off.")
    last_day: date = Field(description="The last day off.")
    half_day: bool = Field(False, description="Whether only half of the last day is taken.")
    cover: str = Field(max_length=100, description="The colleague who covers open orders and tickets.")


class Balance(Record):
    domain = "approvals"

    employee: Annotated[str, Mark.OWNER]
    year: int
    entitled: float
    approved: float
    pending: float
    remaining: float


@tool(
    title="Leave balance",
    suggestion="How much leave do I have left?",
    use_when="someone asks how much annual leave they have left.",
    not_for="the leave rules (search_knowledge).",
    cannot="show anyone else's balance, or other kinds of leave.",
    aliases=("how many days off do I have left", "年假余额", "还剩几天年假"),
    group="approvals",
    version=1,
    label="approvals.read",
    effect="read",
    system=APPROVALS,
    if_empty="No leave balance is open to you. Ask an administrator.",
)
def get_leave_balance(arguments: LeaveYear, context: Context) -> Result[Balance]:
    """Gives the person's annual leave in working days: entitled, approved, pending and remaining."""
    answer = api.read(context, "leave-balance", Balance.domain, user=context.user.username, **api.values_of(arguments))
    return Result(Balance.model_validate(answer))


@tool(
    title="Request leave",
    suggestion="I want to request leave",
    use_when="someone wants to book annual leave.",
    cannot="book sick, marriage or parental leave, book for someone else, or withdraw a request.",
    aliases=("book a holiday", "take days off", "请假", "申请年假"),
    group="approvals",
    version=1,
    label="approvals.request",
    effect="write",
    system=APPROVALS,
    preview=LEAVE.preview,
    idempotent=True,
)
def request_leave(arguments: NewLeave, context: Context) -> Result[OwnRequest]:
    """Sends a request for annual leave to the person's approvers."""
    return LEAVE.submit(arguments, context)
