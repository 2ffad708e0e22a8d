"""The only way in which a tool runs."""

import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, closing, suppress
from contextvars import Context, copy_context
from typing import Any, Protocol
from uuid import UUID

from django.db import connection

from common.database import release_database
from common.translation.messages import Message, join
from permissions.grants import Grants
from permissions.models import User
from tools.approvals import card_warnings, confirmations, drafts, repeats, standing_approvals
from tools.gateway import envelopes, ledger, outbound, outcomes, stages
from tools.gateway.constraints import Constraints
from tools.gateway.states import CallFailed, ExecutedCall, FinishedCall, PreviewedCall, ProposedCall, ValidatedCall
from tools.models import Call, Confirmation
from tools.plugin import ToolError

RESEND_PAUSES_SECONDS = (0.5, 2)
READS_AT_ONCE = 6
ANSWER_LOST = Message("The answer was lost.")
Status = Call.Status
Request = tuple[str, dict[str, Any] | str]
Checked = ValidatedCall | PreviewedCall | FinishedCall  # It may run now, or needs a card, or was refused.


class Run(Protocol):
    """The running task that proposes calls. The agent's `Lease` provides this, and `Call.run` holds its id."""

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


def admit(proposed: ProposedCall) -> ValidatedCall:
    authorised = stages.authorise(proposed)
    stages.obey_switch(authorised)
    normalised = stages.normalise(authorised)
    return stages.validate(normalised)


def preview(validated: ValidatedCall) -> PreviewedCall:
    previewed = stages.preview(validated)
    stages.weigh_risks(previewed)
    return previewed


def run_without_card(validated: ValidatedCall) -> FinishedCall:
    executed = stages.execute(validated)
    filtered = stages.filter_rows_and_fields(executed)
    trimmed = stages.trim(filtered)
    finished = stages.keep_files(executed, trimmed)
    finished.call.status, finished.call.result = Status.SUCCEEDED, finished.envelope
    return finished


def propose(
    run: Run, step: int, requests: Mapping[int, Request], earlier: Sequence[Call], seen: Grants = frozenset()
) -> Iterator[Call]:
    """Runs a step's reads and drafts side by side, and opens its cards. Each call enters the ledger in its position."""
    checked: list[Checked] = []
    for position, (tool, arguments) in requests.items():
        call = Call(user=run.user, run=run.id, step=step, position=position, tool=tool[:64], undoes_id=run.undoes)
        call.conversation, call.asked_by_id = run.conversation, run.constraints.asked_by
        call.arguments = arguments if isinstance(arguments, dict) else {"unreadable": arguments}
        proposed = ProposedCall(call, arguments, run.constraints, run.personal_values, run.messages, seen)
        checked.append(_check(run, proposed, [*earlier, *(one.call for one in checked)]))

    with ThreadPoolExecutor(READS_AT_ONCE) as pool:
        is_parallel = sum(isinstance(one, ValidatedCall) for one in checked) > 1
        if is_parallel:
            release_database()
        contexts = [copy_context() for _ in checked]  # So that logs and spans name the task.
        for state in pool.map(_read_in_thread, checked, contexts) if is_parallel else map(_read, checked):
            if isinstance(state, PreviewedCall):
                provenance = run.provenance()
                with run.fenced():
                    _enter_with_card(state, provenance)
            else:
                with run.fenced():
                    ledger.enter(state.call, kept=state.kept, denied=state.is_denied)
            yield state.call
            if is_parallel:
                release_database()


def _check(run: Run, proposed: ProposedCall, earlier: Sequence[Call]) -> Checked:
    try:
        validated = drafts.follow_edits(admit(proposed))
        stages.refuse_repeat(validated, earlier)
        if not _needs_card(run, validated):
            return validated
        validated.call.status = Status.AWAITING
        return preview(validated)
    except CallFailed as failure:
        return outcomes.failed(failure)


def _needs_card(run: Run, validated: ValidatedCall) -> bool:
    tool = validated.tool
    could_leak = tool.sends_out and outbound.needs_card(tool, validated.call.arguments, run.provenance())
    return tool.effect == "write" or bool(could_leak)


def _read(checked: Checked) -> PreviewedCall | FinishedCall:
    if not isinstance(checked, ValidatedCall):
        return checked
    try:
        return run_without_card(checked)
    except CallFailed as failure:
        return outcomes.failed(failure)


def _read_in_thread(checked: Checked, context: Context) -> PreviewedCall | FinishedCall:
    with closing(connection):
        return context.run(_read, checked)


def _enter_with_card(previewed: PreviewedCall, provenance: outbound.Provenance) -> None:
    try:
        repeats.refuse_sent_draft(previewed, provenance.replaced)
    except CallFailed as failure:
        ledger.enter(outcomes.failed(failure).call)
        return
    approval, why_asked = standing_approvals.find(previewed, provenance)
    ledger.enter(previewed.call)
    card = open_card(previewed, provenance, why_asked)
    if previewed.proposed.constraints.is_dry:
        confirmations.close_as_preview(card, Message("This is a dry run, so nothing was changed."))
    elif previewed.is_in_shadow:
        confirmations.close_as_preview(card, stages.IN_SHADOW)
    elif approval and not provenance.was_restored:
        standing_approvals.use(approval, card)


def open_card(
    previewed: PreviewedCall, provenance: outbound.Provenance, why_asked: str = "", approved: Confirmation | None = None
) -> Confirmation:
    call, shown = previewed.call, previewed.preview
    written = [call.arguments, drafts.arguments_behind(call)]
    from_outside = outbound.only_from_outside(
        written, shown["after"], provenance, previewed.unfiltered.own_values, call.user.email
    )
    warnings = card_warnings.for_card(call, shown, provenance, approved)
    reach = None if provenance.has_outside_content else standing_approvals.reach_of(previewed)
    return confirmations.open_card(call, shown, from_outside, reach=reach, why_asked=why_asked, **warnings)


def carry_out(run: Run, call: Call) -> None:
    """Does an approved call once. Rights and preview are checked again, since either may have changed."""
    try:
        validated = admit(ProposedCall(call, call.arguments, run.constraints, run.personal_values))
        stages.refuse_in_shadow(validated)
        previewed = preview(validated)
        with run.fenced():
            has_begun = _begin(run, previewed)
    except CallFailed as failure:
        with run.fenced():
            outcomes.record_error(call, Status.FAILED, failure.error)
        return
    if has_begun:
        _execute_approved(validated)


def _begin(run: Run, previewed: PreviewedCall) -> bool:
    """Marks the call as executing if its approval still holds. Otherwise it gets a new card."""
    call = previewed.call
    repeats.lock_writes_with_tool(call)
    repeats.refuse_sent_draft(previewed)
    card = confirmations.own_card(call)
    if (
        confirmations.is_approved_as_it_stands(call, previewed.preview)
        and standing_approvals.still_holds(previewed)
        and card_warnings.were_all_given(card, call)
    ):
        return ledger.advance(call, Status.EXECUTING, acting_user=run.user)
    if ledger.advance(call, Status.AWAITING, acting_user=run.user):
        open_card(previewed, run.provenance(), approved=card)
    return False


def _execute_approved(validated: ValidatedCall) -> None:
    call = validated.call
    try:
        executed = stages.execute(validated)
    except CallFailed as failure:
        if call.effect != "write" or envelopes.changed_nothing(failure.cause):
            outcomes.record_error(call, Status.FAILED, failure.error)
        else:
            recover(call, cause=failure.error)
    else:
        outcomes.record_answer(executed)


def recover(call: Call, cause: ToolError | None = None) -> None:
    """For a write that was begun, and whose answer was lost in a crash or time-out."""
    if executed := _resend_or_find(call):
        outcomes.record_answer(executed)
    else:
        give_up(call, cause)


def _resend_or_find(call: Call) -> ExecutedCall | None:
    approved = confirmations.digest_of(call)
    try:
        validated = admit(ProposedCall(call, call.arguments))
        stages.refuse_in_shadow(validated)
    except CallFailed:
        return None
    tool = validated.tool
    if confirmations.digest_of(call) == approved and (tool.idempotent or tool.reconcile):
        for pause in RESEND_PAUSES_SECONDS:
            time.sleep(pause)
            with suppress(CallFailed):
                return stages.execute(validated) if tool.idempotent else stages.reconcile(validated)
    return None


def give_up(call: Call, cause: ToolError | None = None) -> None:
    if call.effect != "write":
        outcomes.record_error(call, Status.FAILED, ToolError.timeout())
        return
    message = join(" ", [str(cause or ANSWER_LOST), Message("It is not known whether this was done.")])
    reason = cause.reason if cause else ""
    unknown = ToolError("unknown_outcome", message, way_forward=envelopes.CHECK_FIRST, reason=reason)
    outcomes.record_error(call, Status.UNKNOWN, unknown)
