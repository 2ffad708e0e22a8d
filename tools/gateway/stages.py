"""The gateway's stages. Each checks a call or takes it to its next state, and stops it by raising a `ToolError`."""

import time
from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import cache
from typing import Any

from pydantic_core import to_json, to_jsonable_python

from common.database import release_database
from common.tracing import span
from common.translation.messages import Message
from permissions.grants import ConnectionGrant, DocumentGrant, LabelGrant, Seen
from permissions.rights import rights_of
from privacy.finding.numbers import entries_found_in
from tools.approvals import risks
from tools.catalogue.registry import offers_before_switches, offers_to, switched_off, tool_named, with_connections
from tools.connections.links import link_to
from tools.gateway import envelopes, personal_values, trimming
from tools.gateway.arguments import validation
from tools.gateway.filtering import RightsFilter, personal_arguments
from tools.gateway.states import (
    DATABASE_ERRORS,
    AuthorisedCall,
    Denied,
    ExecutedCall,
    FilteredCall,
    FinishedCall,
    NormalisedCall,
    PreviewedCall,
    ProposedCall,
    ValidatedCall,
    stage,
)
from tools.models import Call, ToolSwitch
from tools.plugin import Arguments, Context, Preview, Result, ToolError
from tools.results.store import ResultStore, files_of, full_result

RETRY_PAUSES_SECONDS = (0.2, 1)
NO_RETRY_AFTER_SECONDS = 25
MANY_PERSONAL_VALUES = 100
IN_SHADOW = Message("Your department is trying WorkMate out, so this is only a preview and nothing was changed.")
_NOT_SHOWN = ("amount", "recipients", "own_values")


@stage
def authorise(proposed: ProposedCall) -> AuthorisedCall:
    """Comes first, because even a complaint about arguments would show that a forbidden tool exists."""
    call = proposed.call
    rights = proposed.constraints.restrict(rights_of(call.user))
    if rights.is_active and rights.pilot.refusal:
        raise Denied("stopped", rights.pilot.refusal, way_forward="Do not try it again.")
    if not (offer := offers_before_switches(rights, only=call.tool).get(call.tool)):
        similar = get_close_matches(call.tool, offers_to(rights), n=8, cutoff=0)
        way = (
            Message("The nearest that you have are: {names}.", names=", ".join(similar))
            if similar
            else Message("Ask an administrator for access.")
        )
        refusal = Denied if tool_named(call.tool) else ToolError
        raise refusal(
            "unknown_tool", Message("No tool named {name} is available to you.", name=call.tool), way_forward=way
        )
    tool = offer.tool
    context = Context(
        call.user,
        rights,
        str(call.pk),
        ResultStore(call.user, rights, call.conversation),
        tuple(link_to(connection, call.user, tool.system) for connection in offer.connections),
        proposed.messages,
        finders=lambda: personal_values.finders_for(call.user, proposed.messages(), proposed.known_values()),
    )
    call.version, call.effect = tool.version, tool.effect
    call.personal_values = sorted(personal_arguments(tool, call.arguments).union(call.personal_values))
    return AuthorisedCall(proposed, tool, context)


@stage
def obey_switch(authorised: AuthorisedCall) -> None:
    call, off = authorised.call, switched_off()
    if call.tool in off:
        raise Denied("stopped", "An administrator has stopped this tool for now.", way_forward="Do not try it again.")
    if call.effect == "write" and ToolSwitch.ALL_WRITES in off:
        message = Message("An administrator has stopped all writes for now, so nothing was changed.")
        raise Denied("stopped", message, way_forward="Do not try it again.")


@stage
def refuse_in_shadow(authorised: AuthorisedCall) -> None:
    """For a card that was opened before the pilot went back to its shadow stage."""
    if authorised.is_in_shadow:
        raise ToolError("dry_run", IN_SHADOW, way_forward="Do not try it again.")


@stage
def normalise(authorised: AuthorisedCall) -> NormalisedCall:
    proposed, tool, context = authorised.proposed, authorised.tool, authorised.context
    schema = with_connections(tool, {link.name: link.description for link in context.links})
    return NormalisedCall(proposed, tool, context, validation.normalise(proposed.raw_arguments, schema, context.zone))


@stage
def validate(normalised: NormalisedCall) -> ValidatedCall:
    call, tool, context = normalised.call, normalised.tool, normalised.context
    valid = validation.validate(tool, normalised.tidy_arguments)
    call.arguments = valid.model_dump(mode="json", exclude_defaults=True)
    call.personal_values = sorted(personal_arguments(tool, call.arguments).union(call.personal_values))
    if tool.connection_argument:
        chosen = tuple(link for link in context.links if link.name == getattr(valid, tool.connection_argument))
        context = replace(context, links=chosen)
    return ValidatedCall(normalised.proposed, tool, context, normalised.tidy_arguments, valid)


@stage
def refuse_repeat(validated: ValidatedCall, earlier_calls: Sequence[Call]) -> None:
    call = validated.call
    # Two steps of a playbook may happen to read the same thing, as when two periods are the same day.
    if validated.proposed.constraints.routine and call.effect != "write":
        return
    for earlier in reversed(earlier_calls):
        is_same = (earlier.tool, earlier.arguments) == (call.tool, call.arguments)
        if is_same and earlier.error.get("retryable"):
            return
        if is_same and earlier.error.get("code") != "repeated_call":
            way = Message("Use the earlier result, or do something else.")
            raise ToolError("repeated_call", "This exact call was already made in this task.", way_forward=way)
        # After a write a read may give something new, but a write never needs doing twice.
        if call.effect != "write" and earlier.effect == "write" and earlier.status in Call.BEGUN:
            return


@stage
def preview(validated: ValidatedCall) -> PreviewedCall:
    call, tool, context = validated.call, validated.tool, validated.context
    if not (tool.preview or tool.sends_out):
        raise ToolError("conflict", "The tool was changed while its card waited.", way_forward="Ask for it again.")
    unfiltered = (tool.preview or _preview_of_sending_out)(validated.arguments, context)
    rights_filter = RightsFilter(context.rights)
    shown = {name: value for name, value in rights_filter.apply(unfiltered).items() if name not in _NOT_SHOWN}
    if unfiltered.recipients:
        # The list has no marks to filter by, so it keeps only those whom the card names anyway.
        on_the_card = to_json([call.arguments, shown]).decode().casefold()
        shown["recipients"] = sorted({one for one in unfiltered.recipients if one.casefold() in on_the_card})
        shown["goes_outside"] = risks.go_outside(unfiltered.recipients, context.user)
    if unfiltered.before is not None and shown["before"] is None:
        raise Denied.not_found()
    call.personal_values = sorted(rights_filter.personal_values.union(call.personal_values))
    note_origin(validated)
    return PreviewedCall(validated.proposed, tool, context, unfiltered, shown)


def _preview_of_sending_out(arguments: Arguments, context: Context) -> Preview:
    return Preview(
        action="Send this outside the company",
        affects=["The model wrote it after reading company data. Check that it gives nothing away."],
        reversible=False,
    )


@stage
def weigh_risks(previewed: PreviewedCall) -> None:
    call, shown = previewed.call, previewed.preview
    if call.effect == "write" and (needed := risks.approvals_needed(call, previewed.unfiltered)):
        risks.require_an_approver(call, needed)
        shown["second_approvals"] = needed
    if call.undoes and _differ(call.undoes.confirmations.latest("created_at").preview["after"], shown["before"]):
        shown["affects"].append(Message("It has changed again since. Undoing overwrites what is shown as before."))


def _differ(then: dict[str, Any] | None, now: dict[str, Any] | None) -> bool:
    return bool(then and now and any(then[name] != now[name] for name in then.keys() & now.keys()))


@stage
def execute(validated: ValidatedCall) -> ExecutedCall:
    release_database()
    started = time.monotonic()
    try:
        result = _run_with_retries(validated, started)
    finally:
        validated.call.duration_ms = round((time.monotonic() - started) * 1000)
    return ExecutedCall(validated.proposed, validated.tool, validated.context, result)


def _run_with_retries(validated: ValidatedCall, started: float) -> Result[Any]:
    """A read is tried again after a passing fault. A draft or a write is not."""
    tool = validated.tool
    pauses = list(RETRY_PAUSES_SECONDS) if tool.effect == "read" else []
    while True:
        try:
            with span(f"execute_tool {tool.name}"):
                return tool.function(validated.arguments, validated.context)
        except DATABASE_ERRORS:
            raise
        except Exception as error:
            if not pauses:
                raise
            explained = envelopes.explain(error)
            if not explained.retryable or time.monotonic() - started > NO_RETRY_AFTER_SECONDS:
                raise explained from error
            time.sleep(pauses.pop(0))


@stage
def reconcile(validated: ValidatedCall) -> ExecutedCall:
    """Looks for a write whose answer was lost. Not finding it proves nothing: it may still be on its way."""
    tool, context = validated.tool, validated.context
    found = tool.reconcile(validated.arguments, context) if tool.reconcile else None
    if found is None:
        raise ToolError.not_found()
    return ExecutedCall(validated.proposed, tool, context, found)


@stage
def filter_rows_and_fields(executed: ExecutedCall) -> FilteredCall:
    call, tool, context, result = executed.call, executed.tool, executed.context, executed.result
    rights_filter = RightsFilter(context.rights)
    envelope = envelopes.success(tool, result, rights_filter)
    note_origin(executed)
    call.grants |= {DocumentGrant(str(document)) for document in result.documents}
    call.is_private = not tool.public
    inherited = [call.personal_values, *(earlier.personal for earlier in context.drawn_on)]
    personal = rights_filter.personal_values.union(result.personal, *inherited) - {""}
    return FilteredCall(executed.proposed, tool, context, result, envelope, personal)


@stage
def trim(filtered: FilteredCall) -> FinishedCall:
    call, envelope, personal = filtered.call, filtered.envelope, filtered.personal
    whole, is_partial = envelope["data"], envelope["truncated"]
    if envelope["status"] != "empty":
        envelope["reference"] = call.reference
    masker = cache(lambda: filtered.context.masks(filtered.personal))
    was_cut = trimming.trim(envelope, lambda text, place: masker().cut_before(text, place))
    kept = [full_result(call, whole, personal, is_partial=is_partial)] if was_cut else []
    # The masker reads these at every step, so of many values only those that the model can see are stored.
    if len(personal) > MANY_PERSONAL_VALUES and not filtered.result.files:
        personal = entries_found_in(envelope, personal)
    call.personal_values = sorted(personal)
    return FinishedCall(call, envelope, kept)


@stage
def keep_files(executed: ExecutedCall, finished: FinishedCall) -> FinishedCall:
    if not (files := files_of(executed.call, executed.result.files)):
        return finished
    listed = [{"reference": one.pk, "name": one.name, "bytes": one.size} for one in files]
    return replace(finished, envelope=finished.envelope | {"files": listed}, kept=[*finished.kept, *files])


@stage
def keep_undo(executed: ExecutedCall) -> None:
    call, undo = executed.call, executed.result.undo
    if undo and not call.undoes_id:
        call.undo = {"tool": undo.tool, "arguments": to_jsonable_python(undo.arguments)}


def note_origin(authorised: AuthorisedCall) -> None:
    """Records what the call drew on, which decides how long its result stays open and what may leave the company."""
    call, tool, context = authorised.call, authorised.tool, authorised.context
    sources = [one.origin for one in context.drawn_on]
    grants = set(context.rights.consulted).union(*(one.grants for one in sources))
    if tool.label:
        grants.add(LabelGrant(tool.label))
    if not tool.public:
        grants |= {ConnectionGrant(link.name) for link in context.links}
    # Such a result can repeat the arguments, and the model may have put anything that it had read into those.
    if tool.shaped or tool.effect != "read":
        grants |= {one if isinstance(one, Seen) else Seen(one) for one in authorised.proposed.seen}
        grants |= {one for one in call.grants if isinstance(one, Seen)}  # From before its card, or before an edit.
    call.grants = frozenset(grants)
    call.is_outside = tool.outside or any(one.is_outside for one in sources)
    call.is_shaped = tool.shaped or tool.effect != "read" or any(one.is_shaped for one in sources)
