"""What came of a call, as the ledger stores it."""

import logging
import time

from django.db import connection, transaction
from django.utils import timezone

from common.text import storable
from common.translation.messages import Message
from privacy.redaction import without_secrets
from tools.gateway import envelopes, ledger, stages
from tools.gateway.states import DATABASE_ERRORS, AuthorisedCall, CallFailed, Denied, ExecutedCall, FinishedCall
from tools.models import Call
from tools.plugin import ToolError
from tools.plugin.cutting import Cutter

logger = logging.getLogger(__name__)
MAX_REASON_CHARACTERS = 1000
RECORD_PAUSES_SECONDS = (0.5, 2, 5, 10)
Status = Call.Status
_BY_ENVELOPE = {"error": Status.FAILED, "partly-done": Status.PARTLY_DONE}


def failed(failure: CallFailed) -> FinishedCall:
    """For a call that is not in the ledger yet."""
    state, error = failure.state, failure.error
    call = state.call
    if isinstance(state, AuthorisedCall):  # An error can quote what the tool had read.
        stages.note_origin(state)
        drawn_on = state.context.drawn_on
        call.is_private = bool(drawn_on)
        call.personal_values = sorted(set(call.personal_values).union(*(one.personal for one in drawn_on)))
        envelope = envelopes.failure(error, Cutter(state.context, call.personal_values).start_of)
    else:
        envelope = envelopes.failure(error)
    call.status, call.reason, call.result = Status.FAILED, _reason_of(error), envelope
    is_denied = isinstance(error, Denied) or error.code in ("forbidden_by_rule", "private_address")
    return FinishedCall(call, envelope, is_denied=is_denied)


def record_answer(executed: ExecutedCall) -> None:
    """For an approved call. Only this worker has the system's answer, so it waits for a database that is away."""
    for pause in (*RECORD_PAUSES_SECONDS, None):
        try:
            _store_answer(executed, _as_much_as_can_be_kept(executed))
            return
        except DATABASE_ERRORS:
            if pause is None:
                raise
            if not connection.in_atomic_block:
                connection.close()
            time.sleep(pause)


def _as_much_as_can_be_kept(executed: ExecutedCall) -> FinishedCall:
    """The write has happened, so a fault here costs only the part of its answer that it touches."""
    try:
        stages.keep_undo(executed)
        trimmed = stages.trim(stages.filter_rows_and_fields(executed))
    except CallFailed as failure:
        logger.error("A write's answer could not be kept whole", exc_info=failure.cause)
        envelope = envelopes.without_data(executed.result) | {"notice": Message("Its answer could not be kept.")}
        return FinishedCall(executed.call, envelope)
    try:
        return stages.keep_files(executed, trimmed)
    except CallFailed as failure:
        logger.error("A write's answer could not be kept whole", exc_info=failure.cause)
        trimmed.envelope["notice"] = Message("The files in its answer could not be kept.")
        return trimmed


def _store_answer(executed: ExecutedCall, finished: FinishedCall) -> None:
    call, envelope = finished.call, finished.envelope
    status = _BY_ENVELOPE.get(envelope["status"], Status.SUCCEEDED)
    if call.effect == "write":
        envelope["write"] = {
            "actor": call.user.username,
            "object": storable(executed.result.object),
            "time": timezone.now().isoformat(),
            "before": call.confirmations.latest("created_at").preview["before"],
            "after": envelope["data"],
            "needs_review": status != Status.SUCCEEDED,
        }
    with transaction.atomic():
        undone = Call.objects.select_for_update().filter(pk=call.undoes_id).first() if call.undoes_id else None
        is_first = ledger.advance(call, status, result=envelope, kept=finished.kept, acting_user=call.user)
        if is_first and undone and status == Status.SUCCEEDED:
            ledger.advance(undone, Status.UNDONE, result=undone.result, acting_user=call.user)


def record_error(call: Call, status: str, error: ToolError) -> None:
    result, call.reason = envelopes.failure(error), _reason_of(error)
    if status == Status.UNKNOWN:
        result["write"] = {"actor": call.user.username, "time": timezone.now().isoformat(), "needs_review": True}
    ledger.advance(call, status, result=result, acting_user=call.user)


def _reason_of(error: ToolError) -> str:
    return str(without_secrets(storable(error.reason)))[:MAX_REASON_CHARACTERS]
