"""A task's plan. Its steps are ticked off from the ledger, never by the model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal
from uuid import UUID

from agents.runtime.steering_tools import set_plan
from tools.models import Call

State = Literal["pending", "waiting", "done", "failed"]
Status = Call.Status
_UNDER_WAY = {Status.AWAITING, Status.APPROVED, Status.EXECUTING}
_AS_A_CALL = {"done": Status.SUCCEEDED, "failed": Status.FAILED}  # A subtask in any other state is not over.


@dataclass
class PlanItem:
    text: str
    tool: str
    state: State = "pending"


def plan_of(calls: Sequence[Call], subtasks: Mapping[UUID, str], *, is_done: bool) -> list[PlanItem]:
    plans = [call for call in calls if call.tool == set_plan.name and call.status == Status.SUCCEEDED]
    if not plans:
        return []
    items = [PlanItem(step["text"], step.get("tool", "")) for step in plans[-1].arguments["steps"]]
    in_order = sorted(calls, key=lambda call: (call.step, call.tool))
    for (_, tool), together in groupby(in_order, lambda call: (call.step, call.tool)):
        statuses = [_AS_A_CALL.get(subtasks[one.pk], "") if one.pk in subtasks else one.status for one in together]
        _tick([item for item in items if item.tool == tool and item.state != "done"], statuses)

    # A step without a tool is thinking. It is over once what comes before it is done, and the work has moved on.
    for place, item in enumerate(items):
        has_moved_on = is_done or any(later.state != "pending" for later in items[place + 1 :])
        if not item.tool and has_moved_on and (place == 0 or items[place - 1].state == "done"):
            item.state = "done"
    return items


def _tick(open_items: list[PlanItem], calls: list[str]) -> None:
    """Each item takes the status of one call, in order. The last item also takes any calls that are left over."""
    for place, item in enumerate(open_items[: len(calls)]):
        statuses = set(calls[place : None if item is open_items[-1] else place + 1])
        if statuses & _UNDER_WAY:
            item.state = "waiting"
        elif "" in statuses:
            item.state = "pending"
        else:
            item.state = "done" if statuses <= {Status.SUCCEEDED, Status.UNDONE} else "failed"
