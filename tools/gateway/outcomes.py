"""Records what came of an approved call."""

from django.db import transaction
from django.utils import timezone

from privacy.redaction import storable
from privacy.secrets import without_secrets
from tools.gateway import envelopes, ledger
from tools.gateway.stages import GatewayCall
from tools.models import Call
from tools.plugin import ToolError

MAX_REASON_CHARACTERS = 1000
Status = Call.Status
_BY_ENVELOPE = {"error": Status.FAILED, "partly-done": Status.PARTLY_DONE}


def record_answer(passage: GatewayCall) -> None:
    call, envelope = passage.call, passage.envelope
    status = _BY_ENVELOPE.get(envelope["status"], Status.SUCCEEDED)
    if call.effect == "write":
        envelope["write"] = {
            "actor": call.user.username,
            "object": storable(passage.result.object),
            "time": timezone.now().isoformat(),
            "before": call.confirmations.latest("created_at").preview["before"],
            "after": envelope["data"],
            "needs_review": status != Status.SUCCEEDED,
        }
    with transaction.atomic():
        undone = Call.objects.select_for_update().filter(pk=call.undoes_id).first() if call.undoes_id else None
        is_first = ledger.advance(call, status, result=envelope, kept=passage.kept, acting_user=call.user)
        if is_first and undone and status == Status.SUCCEEDED:
            ledger.advance(undone, Status.UNDONE, result=undone.result, acting_user=call.user)


def record_error(call: Call, status: str, error: ToolError) -> None:
    result, call.reason = envelopes.failure(error), reason_of(error)
    if status == Status.UNKNOWN:
        result["write"] = {"actor": call.user.username, "time": timezone.now().isoformat(), "needs_review": True}
    ledger.advance(call, status, result=result, acting_user=call.user)


def reason_of(error: ToolError) -> str:
    return str(without_secrets(storable(error.reason)))[:MAX_REASON_CHARACTERS]
