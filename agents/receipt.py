"""What a task did and did not do, drawn from the ledger."""

from collections.abc import Sequence
from dataclasses import dataclass

from tools.models import Call
from tools.registry import title_of

Status = Call.Status
_WHY_NOT: dict[str, str] = {Status.REJECTED: "rejected", Status.EXPIRED: "not approved", Status.FAILED: "failed"}


@dataclass(frozen=True)
class Receipt:
    done: list[str]
    not_done: list[str]
    uncertain: list[str]
    only_drafted: list[str]

    def __bool__(self) -> bool:
        return any(vars(self).values())


def receipt_of(calls: Sequence[Call]) -> Receipt:
    writes = [call for call in calls if call.effect == "write"]
    succeeded = [call for call in writes if call.status in (Status.SUCCEEDED, Status.UNDONE)]
    uncertain = [call for call in writes if call.status == Status.UNKNOWN]
    submitted = str([(call.arguments, call.edited_from) for call in succeeded + uncertain])
    # A proposal that was refused before any card, and then put right, is no loss.
    undone = [
        call
        for call in writes
        if call.status in _WHY_NOT
        and (call.confirmations.all() or not any(one.tool == call.tool and one.step > call.step for one in writes))
    ]
    drafts = [call for call in calls if (call.effect, call.status) == ("draft", Status.SUCCEEDED)]
    return Receipt(
        done=[
            f"{_action(call)} {call.envelope['write']['object']}".strip() + " (undone)" * (call.status == Status.UNDONE)
            for call in succeeded
        ],
        not_done=[f"{_action(call)} ({_WHY_NOT[call.status]})" for call in undone],
        uncertain=list(map(_action, uncertain)),
        only_drafted=[
            title_of(one.tool) for one in drafts if "files" not in one.envelope and one.reference not in submitted
        ],
    )


def _action(call: Call) -> str:
    cards = list(call.confirmations.all())
    return str(cards[-1].preview["action"]) if cards else title_of(call.tool)
