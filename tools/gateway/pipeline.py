"""The only way in which a tool runs."""

import logging
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, closing
from contextvars import Context, copy_context
from functools import partial
from typing import Any, Protocol
from uuid import UUID

from django.db import InterfaceError, OperationalError, connection

from common.database import release_database
from permissions.models import User
from tools.approvals import card_warnings, confirmations, drafts, repeats, standing_approvals
from tools.gateway import envelopes, ledger, outbound, outcomes, stages
from tools.gateway.constraints import Constraints
from tools.gateway.stages import GatewayCall
from tools.models import Call, Confirmation
from tools.plugin import ToolError
from tools.plugin.cutting import Cutter

logger = logging.getLogger(__name__)
ADMIT = (stages.authorise, stages.obey_switch, stages.normalise, stages.validate)
PREVIEW = (stages.preview, stages.weigh_risks)
SHAPE = (stages.filter_rows_and_fields, stages.trim, stages.keep_files)
RESEND_PAUSES_SECONDS = (0.5, 2)
RECORD_PAUSES_SECONDS = (0.5, 2, 5, 10)
READS_AT_ONCE = 6
ANSWER_LOST = "The answer was lost."
Status = Call.Status
Stage = Callable[[GatewayCall], None]
Request = tuple[str, dict[str, Any] | str]


class Run(Protocol):
    """Whatever proposes calls on a person's behalf."""

    id: UUID
    user: User
    conversation: UUID
    undoes: UUID | None
    constraints: Constraints

    def fenced(self) -> AbstractContextManager[object]:
        """A transaction that raises if the run was cancelled or taken over."""

    def provenance(self) -> outbound.Provenance: ...

    def messages(self) -> list[str]: ...

    def personal_values(self) -> Iterable[str]: ...


def propose(
    run: Run, step: int, requests: Mapping[int, Request], earlier: Sequence[Call], seen: Sequence[str] = ()
) -> Iterator[Call]:
    """Runs a step's reads and drafts side by side, and opens its cards. Each call enters the ledger in its position."""
    passages: list[GatewayCall] = []
    for position, (tool, arguments) in requests.items():
        call = Call(user=run.user, run=run.id, step=step, position=position, tool=tool[:64], undoes_id=run.undoes)
        call.conversation, call.asked_by_id = run.conversation, run.constraints.asked_by
        call.arguments = arguments if isinstance(arguments, dict) else {"unreadable": arguments}
        before = [*earlier, *(one.call for one in passages)]
        passages.append(
            passage := GatewayCall(call, arguments, before, run.messages, seen, run.constraints, run.personal_values)
        )
        error = attempt(passage, *ADMIT, drafts.follow_edits, stages.refuse_repeat)
        if not error and _needs_card(run, passage):
            call.status, error = Status.AWAITING, attempt(passage, *PREVIEW)
        if error:
            _fail(passage, error)

    with ThreadPoolExecutor(READS_AT_ONCE) as pool:
        is_parallel = sum(not one.call.status for one in passages) > 1
        if is_parallel:
            release_database()
        contexts = [copy_context() for _ in passages]  # So that logs and spans name the task.
        for passage in pool.map(_read_in_thread, passages, contexts) if is_parallel else map(_read, passages):
            provenance = run.provenance() if passage.call.status == Status.AWAITING else None
            with run.fenced():
                if provenance:
                    _enter_with_card(passage, provenance)
                else:
                    ledger.enter(passage.call, kept=passage.kept, denied=passage.denied)
            yield passage.call
            if is_parallel:
                release_database()


def _enter_with_card(passage: GatewayCall, provenance: outbound.Provenance) -> None:
    if error := attempt(passage, partial(repeats.refuse_sent_draft, replaced=provenance.replaced)):
        _fail(passage, error)
        ledger.enter(passage.call)
        return
    approval, why_asked = standing_approvals.find(passage, provenance)
    ledger.enter(passage.call)
    card = open_card(passage, provenance, why_asked)
    if passage.constraints.is_dry:
        confirmations.only_show(card, "This is a dry run, so nothing was changed.")
    elif passage.is_shadowed:
        confirmations.only_show(card, stages.IN_SHADOW)
    elif approval and not provenance.was_restored:
        standing_approvals.use(approval, card)


def _read(passage: GatewayCall) -> GatewayCall:
    call = passage.call
    if not call.status:
        if error := attempt(passage, stages.execute, *SHAPE):
            _fail(passage, error)
            passage.kept.clear()
        else:
            call.status, call.result = Status.SUCCEEDED, passage.envelope
    return passage


def _read_in_thread(passage: GatewayCall, context: Context) -> GatewayCall:
    with closing(connection):
        return context.run(_read, passage)


def _fail(passage: GatewayCall, error: Exception) -> None:
    call, explained = passage.call, envelopes.explain(error)
    passage.denied |= explained.code in ("forbidden_by_rule", "private_address")
    call.status, call.reason = Status.FAILED, outcomes.reason_of(explained)
    if hasattr(passage, "context"):  # An error can quote what the tool had read.
        stages.note_origin(passage)
        call.is_private = bool(passage.context.drawn_on)
        call.personal_values = sorted(
            set(call.personal_values).union(*(one.personal for one in passage.context.drawn_on))
        )
        call.result = envelopes.failure(explained, Cutter(passage.context, call.personal_values).start_of)
    else:
        call.result = envelopes.failure(explained)


def _needs_card(run: Run, passage: GatewayCall) -> bool:
    tool = passage.tool
    could_leak = tool.sends_out and outbound.needs_card(tool, passage.call.arguments, run.provenance())
    return tool.effect == "write" or bool(could_leak)


def open_card(
    passage: GatewayCall, provenance: outbound.Provenance, why_asked: str = "", approved: Confirmation | None = None
) -> Confirmation:
    call, preview = passage.call, passage.preview
    written = [call.arguments, found[1].arguments if (found := drafts.draft_of(call)) else None]
    marked = outbound.only_from_outside(
        written, preview["after"], provenance, passage.intent.own_values, call.user.email
    )
    warnings = card_warnings.for_card(call, preview, provenance, approved)
    reach = None if provenance.has_outside_content else standing_approvals.reach_of(passage)
    return confirmations.open_card(call, preview, marked, reach=reach, why_asked=why_asked, **warnings)


def carry_out(run: Run, call: Call) -> None:
    """Does an approved call once. Rights and preview are checked again, since either may have changed."""
    passage = GatewayCall(call, call.arguments, constraints=run.constraints, known_values=run.personal_values)
    error = attempt(passage, *ADMIT, stages.refuse_in_shadow, *PREVIEW)
    with run.fenced():
        repeats.wait_for_its_like(call)
        if error := error or attempt(passage, repeats.refuse_sent_draft):
            outcomes.record_error(call, Status.FAILED, envelopes.explain(error))
            return
        card = confirmations.own_card(call)
        if not (
            confirmations.is_approved_as_it_stands(call, passage.preview)
            and standing_approvals.still_holds(passage)
            and card_warnings.were_all_given(card, call)
        ):
            if ledger.advance(call, Status.AWAITING, acting_user=run.user):
                open_card(passage, run.provenance(), approved=card)
            return
        if not ledger.advance(call, Status.EXECUTING, acting_user=run.user):
            return
    error = attempt(passage, stages.execute)
    if not error:
        _record_answer(passage)
    elif call.effect != "write" or envelopes.changed_nothing(error):
        outcomes.record_error(call, Status.FAILED, envelopes.explain(error))
    else:
        recover(call, cause=envelopes.explain(error))


def recover(call: Call, cause: ToolError | None = None) -> None:
    """For a write that was begun, and whose answer was lost in a crash or time-out."""
    passage = GatewayCall(call, call.arguments)
    approved = confirmations.digest_of(call)
    if not attempt(passage, *ADMIT, stages.refuse_in_shadow) and confirmations.digest_of(call) == approved:
        for pause in RESEND_PAUSES_SECONDS if passage.tool.idempotent or passage.tool.reconcile else ():
            time.sleep(pause)
            if not attempt(passage, stages.execute if passage.tool.idempotent else _reconcile):
                _record_answer(passage)
                return
    give_up(call, cause)


def give_up(call: Call, cause: ToolError | None = None) -> None:
    if call.effect != "write":
        outcomes.record_error(call, Status.FAILED, ToolError.timeout())
        return
    message, reason = f"{cause or ANSWER_LOST} It is not known whether this was done.", cause.reason if cause else ""
    unknown = ToolError("unknown_outcome", message, way_forward=envelopes.CHECK_FIRST, reason=reason)
    outcomes.record_error(call, Status.UNKNOWN, unknown)


def _reconcile(passage: GatewayCall) -> None:
    assert passage.tool.reconcile
    # Not finding the write proves nothing: the lost request may still be on its way.
    if (found := passage.tool.reconcile(passage.arguments, passage.context)) is None:
        raise ToolError.not_found()
    passage.result = found


def attempt(passage: GatewayCall, *steps: Stage) -> Exception | None:
    try:
        for step in steps:
            step(passage)
    except (OperationalError, InterfaceError):
        raise  # WorkMate's own database is away. The task goes on from the ledger when it is back.
    except Exception as error:
        return error
    return None


def _record_answer(passage: GatewayCall) -> None:
    """Only this worker has the system's answer, so it waits a while for a database that is away."""
    for pause in (*RECORD_PAUSES_SECONDS, None):
        try:
            _shape_answer(passage)
            outcomes.record_answer(passage)
            return
        except (OperationalError, InterfaceError):
            if pause is None:
                raise
            if not connection.in_atomic_block:
                connection.close()
            time.sleep(pause)


def _shape_answer(passage: GatewayCall) -> None:
    """The write has happened, so a fault here costs only the part of its answer that it touches."""
    passage.kept.clear()
    if error := attempt(passage, stages.keep_undo, stages.filter_rows_and_fields, stages.trim):
        passage.kept.clear()
        passage.envelope = envelopes.without_data(passage.result) | {"notice": "Its answer could not be kept."}
    elif error := attempt(passage, stages.keep_files):
        passage.envelope["notice"] = "The files in its answer could not be kept."
    if error:
        logger.error("A write's answer could not be kept whole", exc_info=error)
