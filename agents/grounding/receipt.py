"""What a task did and did not do, drawn from the ledger."""

from collections.abc import Sequence
from dataclasses import dataclass

from common.translation.messages import Message, join
from tools.catalogue.registry import title_of
from tools.models import Call

Status = Call.Status
_WHY_NOT: dict[str, str] = {
    Status.REJECTED: Message("rejected"),
    Status.EXPIRED: Message("not approved"),
    Status.FAILED: Message("failed"),
}


@dataclass(frozen=True)
class Receipt:
    succeeded: list[Call]
    partial: list[Call]
    refused: list[Call]
    unknown: list[Call]
    drafts: list[Call]  # Those that were never submitted.

    def __bool__(self) -> bool:
        return any(vars(self).values())

    @property
    def done(self) -> list[str]:
        return [
            with_remark(_made(call), Message("undone")) if call.status == Status.UNDONE else _made(call)
            for call in self.succeeded
        ]

    @property
    def partly_done(self) -> list[str]:
        return list(map(_made, self.partial))

    @property
    def not_done(self) -> list[str]:
        parts: list[str] = [
            Message("{action} (only partly done). {why}", action=action_of(call), why=join(" ", call.not_done))
            for call in self.partial
        ]
        return parts + [with_remark(action_of(call), _why_not(call)) for call in self.refused]

    @property
    def uncertain(self) -> list[str]:
        return list(map(action_of, self.unknown))

    @property
    def only_drafted(self) -> list[str]:
        return list(map(action_of, self.drafts))


def with_remark(action: str, why: str) -> str:
    return Message("{action} ({why})", action=Message(action), why=why)


def _made(call: Call) -> str:
    made = call.envelope["write"]["object"]
    return Message("{action} {object}", action=action_of(call), object=made) if made else action_of(call)


def _why_not(call: Call) -> str:
    return Message("only previewed") if call.error.get("code") == "dry_run" else _WHY_NOT[call.status]


def receipt_of(calls: Sequence[Call]) -> Receipt:
    writes = [call for call in calls if call.effect == "write"]
    succeeded = [call for call in writes if call.status in (Status.SUCCEEDED, Status.UNDONE)]
    partial = [call for call in writes if call.status == Status.PARTLY_DONE]
    unknown = [call for call in writes if call.status == Status.UNKNOWN]
    submitted = str([(call.arguments, call.edited_from) for call in succeeded + partial + unknown])
    # A proposal that was refused before any card, and then put right, is no loss.
    refused = [
        call
        for call in writes
        if call.status in _WHY_NOT
        and (call.confirmations.all() or not any(one.tool == call.tool and one.step > call.step for one in writes))
    ]
    drafts = [call for call in calls if (call.effect, call.status) == ("draft", Status.SUCCEEDED)]
    kept = [one for one in drafts if "files" not in one.envelope and one.reference not in submitted]
    return Receipt(succeeded, partial, refused, unknown, kept)


def action_of(call: Call) -> str:
    cards = list(call.confirmations.all())
    action = cards[-1].preview["action"] if cards else title_of(call)
    return Message(action)
