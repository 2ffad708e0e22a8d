"""Finding and deciding requests in the office automation (OA) system."""

from collections.abc import Sequence
from datetime import date
from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field, model_validator

from demo.tools import api
from demo.tools.api import Refusals
from demo.tools.fields import PageArguments, record_id
from tools.plugin import Aliases, Arguments, Context, Mark, Preview, Record, Result, tool

APPROVALS = api.system("approvals", "OA approvals")
View = Annotated[
    Literal["mine", "waiting_for_me"],
    Aliases(mine=["my requests", "我的申请", "我发起的"], waiting_for_me=["to approve", "inbox", "待我审批", "待办"]),
]
Kind = Annotated[
    Literal["leave", "expense", "purchase", "refund"],
    Aliases(leave=["请假", "年假"], expense=["expenses", "报销"], purchase=["采购"], refund=["退款"]),
]
Status = Annotated[
    Literal["pending", "approved", "rejected"],
    Aliases(pending=["waiting", "待审批", "审批中"], approved=["已批准", "已通过"], rejected=["已拒绝", "已驳回"]),
]
Choice = Annotated[
    Literal["approve", "reject"],
    Aliases(approve=["approved", "同意", "批准", "通过"], reject=["rejected", "refuse", "拒绝", "驳回"]),
]
REFUSALS: Refusals = {
    "own_request": ("Nobody may decide their own request.", "Wait for its approver."),
    "not_your_turn": ("This request is decided, or waits for someone else.", "List those that wait for you."),
}


class RequestQuery(PageArguments):
    view: View = Field(description="The person's own requests, or those that they must decide now.")
    kind: Kind | None = Field(None, description="The kind of request.")
    status: Status | None = Field(None, description="The request's stage.")


class Decision(Arguments):
    request_id: Annotated[str, record_id("AP")] = Field(description="From search_approvals.")
    decision: Choice = Field(description="What the person decided.")
    comment: str | None = Field(None, max_length=1000, description="For the requester. A rejection needs one.")

    @model_validator(mode="after")
    def _gives_a_reason(self) -> Self:
        if self.decision == "reject" and not self.comment:
            raise ValueError("a rejection needs its reason as the comment")
        return self


class Request(BaseModel):
    id: str
    kind: str
    summary: str
    requester: str
    requested_on: date
    amount: float | None
    days: float | None
    status: str
    waiting_for: str | None
    comment: str | None


class OwnRequest(Request, Record):
    domain = "approvals"

    requester: Annotated[str, Mark.OWNER]


class WaitingRequest(Request, Record):
    """While it waits, a request belongs to its approver too."""

    domain = "approvals"

    waiting_for: Annotated[str, Mark.OWNER]


class Requests(BaseModel):
    requests: Sequence[Request]


class Own(Requests):
    requests: list[OwnRequest]


class Inbox(Requests):
    requests: list[WaitingRequest]


@tool(
    title="Search approvals",
    suggestion="Which requests are waiting for my approval?",
    use_when="someone asks how their requests stand, or what waits for their approval.",
    cannot="show other people's requests, unless they wait for this person.",
    aliases=("my requests", "waiting for my approval", "我的申请", "待我审批", "审批进度"),
    group="approvals",
    version=1,
    label="approvals.read",
    effect="read",
    system=APPROVALS,
    if_empty="No request matches. Try the other view, or fewer filters.",
)
def search_approvals(arguments: RequestQuery, context: Context) -> Result[Requests]:
    """Lists leave, expense, purchase and refund requests, newest first. Amounts are in CNY."""
    output: type[Requests] = Own if arguments.view == "mine" else Inbox
    return api.read_page(context, "approvals", OwnRequest.domain, arguments, output, user=context.user.username)


def preview_decision(arguments: Decision, context: Context) -> Preview:
    response = context.http.get(f"approvals/{arguments.request_id}/decision", params={"user": context.user.username})
    before = WaitingRequest.model_validate(api.json_of(response, REFUSALS))
    outcome = (
        "goes to its next approver, or is granted if you are the last" if arguments.decision == "approve" else "ends"
    )
    verb = "Approve" if arguments.decision == "approve" else "Reject"
    return Preview(
        action=f"{verb} the {before.kind} request {before.id} from {before.requester}",
        affects=[
            f"The request {outcome}.",
            f"Its requester ({before.requester}) can see the outcome and your comment.",
        ],
        reversible=False,
        before=before,
        amount=before.amount or 0,
    )


@tool(
    title="Decide a request",
    use_when="the person says to approve or reject a request that waits for them.",
    cannot="decide the person's own request or another approver's, or take a decision back.",
    aliases=("approve a request", "reject a request", "审批", "批准申请", "驳回申请"),
    group="approvals",
    version=1,
    label="approvals.decide",
    effect="write",
    system=APPROVALS,
    preview=preview_decision,
    idempotent=True,
)
def decide_approval(arguments: Decision, context: Context) -> Result[Request]:
    """Approves or rejects a leave, expense, purchase or refund request."""
    path = f"approvals/{arguments.request_id}/decision"
    decision = api.values_of(arguments, "request_id") | {"user": context.user.username}
    answer = api.write(context, "POST", path, OwnRequest.domain, decision, REFUSALS)
    return Result(api.changed_record(answer, Request), object=arguments.request_id)
