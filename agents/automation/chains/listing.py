"""The tool that says how requests stand."""

from datetime import date
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from agents.automation.chains.deciders import requests_for
from agents.automation.chains.tools import Sent, waiting_for
from tools.plugin import Arguments, Context, Mark, Result, tool

LISTED = 50


class RequestQuery(Arguments):
    status: Literal["open", "ended"] | None = Field(None, description="The request's stage.")


class Listed(Sent):
    title: str
    requester: Annotated[str, Mark.PERSONAL]
    requested_on: date
    status: str
    details: dict[str, Any]


class Requests(BaseModel):
    requests: list[Listed]


@tool(
    title="List cross-department requests",
    use_when="someone asks how a request with an id like RQ-000000 stands.",
    not_for="leave, expenses and other OA requests (search_approvals).",
    cannot="decide a step: people do that in their inbox.",
    aliases=("approval chain status", "where is my order request", "跨部门审批", "流程进度"),
    group="approvals",
    version=1,
    label="chains.read",
    effect="read",
    shaped=True,
    if_empty="You have no part in any such request.",
)
def list_chain_requests(arguments: RequestQuery, context: Context) -> Result[Requests]:
    """Lists the requests in approval chains that you sent, decided or must decide, newest first."""
    found = requests_for(context.user).select_related("requester").prefetch_related("steps").order_by("-pk")
    if arguments.status:
        found = found.filter(ended_at__isnull=arguments.status == "open")
    latest = list(found[: LISTED + 1])
    listed = [
        Listed(
            id=str(one),
            waiting_for=waiting_for(one),
            title=one.title,
            requester=one.requester.get_full_name(),
            requested_on=one.created_at.astimezone(context.zone).date(),
            status=one.status,
            details=one.details,
        )
        for one in latest[:LISTED]
    ]
    return Result(Requests(requests=listed), truncated=len(latest) > LISTED)
