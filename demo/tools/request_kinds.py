"""What the tools that make a request in the OA system share."""

from dataclasses import dataclass

from pydantic import BaseModel

from demo.tools import api
from demo.tools.api import Refusals
from demo.tools.approvals import OwnRequest
from tools.plugin import Arguments, Context, Preview, Result


class Plan(BaseModel):
    summary: str
    approvers: list[str]
    amount: float = 0
    days: float = 0


@dataclass(frozen=True)
class RequestKind:
    name: str
    action: str  # For the card. It may name `days` and `amount`.
    refusals: Refusals

    def _body(self, arguments: Arguments, context: Context) -> dict[str, object]:
        return api.values_of(arguments) | api.requester_of(context) | {"kind": self.name}

    def preview(self, arguments: Arguments, context: Context) -> Preview:
        """The system checks the request against its policy first, so a card is raised only for one that fits."""
        response = context.http.post("approvals/plan", json=self._body(arguments, context))
        plan = Plan.model_validate(api.json_of(response, self.refusals))
        return Preview(
            action=self.action.format(days=plan.days, amount=plan.amount),
            affects=[f"It goes in your name to {', then '.join(plan.approvers)}, as “{plan.summary}”."],
            reversible=False,
            undo_note="An approver can reject it.",
            amount=plan.amount,
        )

    def submit(self, arguments: Arguments, context: Context) -> Result[OwnRequest]:
        answer = api.write(
            context, "POST", "approvals", OwnRequest.domain, self._body(arguments, context), self.refusals
        )
        request = OwnRequest.model_validate(answer)
        return Result(request, object=request.id)
