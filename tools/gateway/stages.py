"""The gateway's stages. Each adds to a call on its way through, or stops it with a `ToolError`."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cache
from typing import Any

from django.db import InterfaceError, OperationalError
from django.db.models import Model
from pydantic_core import to_json, to_jsonable_python

from common.database import release_database
from common.tracing import span
from permissions.models import Pilot
from permissions.rights import rights_of
from tools.approvals import risks
from tools.catalogue.registry import offers_before_switches, offers_to, switched_off, tool_named, with_connections
from tools.connections.links import link_to
from tools.gateway import arguments, envelopes, personal_values, trimming
from tools.gateway.constraints import Constraints
from tools.gateway.filtering import RightsFilter
from tools.models import Call, ToolSwitch
from tools.plugin import Arguments, Context, Preview, Result, Tool, ToolError
from tools.results.access import CONNECTION, DOCUMENT, SEEN
from tools.results.store import ResultStore, files_of, full_result

RETRY_PAUSES_SECONDS = (0.2, 1)
NO_RETRY_AFTER_SECONDS = 25
IN_SHADOW = "Your department is trying WorkMate out, so this is only a preview and nothing was changed."
_NOT_SHOWN = ("amount", "recipients", "own_values")


@dataclass
class GatewayCall:
    """One call's way through the gateway."""

    call: Call
    raw_arguments: dict[str, Any] | str
    earlier: Sequence[Call] = ()
    messages: Callable[[], list[str]] = list
    seen: Sequence[str] = ()  # The grants behind what the proposer had read.
    constraints: Constraints = field(default_factory=Constraints)
    known_values: Callable[[], Iterable[str]] = list  # The conversation's personal values.
    denied: bool = False
    kept: list[Model] = field(default_factory=list)  # Rows to save along with the call.
    tool: Tool = field(init=False)
    context: Context = field(init=False)
    tidy_arguments: dict[str, Any] = field(init=False)
    arguments: Arguments = field(init=False)
    intent: Preview = field(init=False)
    preview: dict[str, Any] = field(init=False)
    result: Result[Any] = field(init=False)
    personal: set[str] = field(init=False)
    envelope: envelopes.Envelope = field(init=False)

    @property
    def is_shadowed(self) -> bool:
        return self.call.effect == "write" and self.context.rights.pilot.stage == Pilot.Stage.SHADOW


def authorise(passage: GatewayCall) -> None:
    """Comes first, because even a complaint about arguments would show that a forbidden tool exists."""
    call, rights = passage.call, passage.constraints.narrowing(rights_of(passage.call.user))
    if rights.is_active and rights.pilot.refusal:
        passage.denied = True
        raise ToolError("stopped", rights.pilot.refusal, way_forward="Do not try it again.")
    if not (offer := offers_before_switches(rights, only=call.tool).get(call.tool)):
        passage.denied = tool_named(call.tool) is not None
        similar = get_close_matches(call.tool, offers_to(rights), n=8, cutoff=0)
        way = f"The nearest that you have are: {', '.join(similar)}." if similar else "Ask an administrator for access."
        raise ToolError("unknown_tool", f"No tool named {call.tool} is available to you.", way_forward=way)
    tool = passage.tool = offer.tool
    links = tuple(link_to(connection, call.user, tool.system) for connection in offer.connections)
    passage.context = Context(
        call.user,
        rights,
        str(call.pk),
        ResultStore(call.user, rights, call.conversation),
        links,
        passage.messages,
        finders=lambda: personal_values.finders_for(call.user, passage.messages(), passage.known_values()),
    )
    call.version, call.effect = tool.version, tool.effect
    personal_values.note_arguments(call, tool)


def obey_switch(passage: GatewayCall) -> None:
    if passage.call.tool in (off := switched_off()):
        passage.denied = True
        raise ToolError(
            "stopped", "An administrator has stopped this tool for now.", way_forward="Do not try it again."
        )
    if passage.call.effect == "write" and ToolSwitch.ALL_WRITES in off:
        passage.denied = True
        message = "An administrator has stopped all writes for now, so nothing was changed."
        raise ToolError("stopped", message, way_forward="Do not try it again.")


def refuse_in_shadow(passage: GatewayCall) -> None:
    """For a card that was opened before the pilot went back to that stage."""
    if passage.is_shadowed:
        raise ToolError("dry_run", IN_SHADOW, way_forward="Do not try it again.")


def normalise(passage: GatewayCall) -> None:
    schema = with_connections(passage.tool, {link.name: link.description for link in passage.context.links})
    passage.tidy_arguments = arguments.normalise(passage.raw_arguments, schema, passage.context.zone)


def validate(passage: GatewayCall) -> None:
    passage.arguments = arguments.validate(passage.tool, passage.tidy_arguments)
    passage.call.arguments = passage.arguments.model_dump(mode="json", exclude_defaults=True)
    personal_values.note_arguments(passage.call, passage.tool)
    if name := passage.tool.connection_argument:
        chosen = tuple(link for link in passage.context.links if link.name == getattr(passage.arguments, name))
        passage.context = replace(passage.context, links=chosen)


def refuse_repeat(passage: GatewayCall) -> None:
    call = passage.call
    if passage.constraints.routine and call.effect != "write":  # Two fixed steps can coincide, as two periods do.
        return
    for earlier in reversed(passage.earlier):
        is_same = (earlier.tool, earlier.arguments) == (call.tool, call.arguments)
        if is_same and earlier.error.get("retryable"):
            return
        if is_same and earlier.error.get("code") != "repeated_call":
            way = "Use the earlier result, or do something else."
            raise ToolError("repeated_call", "This exact call was already made in this task.", way_forward=way)
        # After a write a read may give something new, but a write never needs doing twice.
        if call.effect != "write" and earlier.effect == "write" and earlier.status in Call.BEGUN:
            return


def preview(passage: GatewayCall) -> None:
    if not (passage.tool.preview or passage.tool.sends_out):
        raise ToolError("conflict", "The tool was changed while its card waited.", way_forward="Ask for it again.")
    draft = passage.intent = (passage.tool.preview or _preview_of_sending_out)(passage.arguments, passage.context)
    rights_filter = RightsFilter(passage.context.rights)
    passage.preview = {name: shown for name, shown in rights_filter.apply(draft).items() if name not in _NOT_SHOWN}
    if draft.recipients:  # Only those whom the card shows anyway, since the list itself has no marks to filter by.
        shown = to_json([passage.call.arguments, passage.preview]).decode().casefold()
        passage.preview["recipients"] = sorted({one for one in draft.recipients if one.casefold() in shown})
        passage.preview["goes_outside"] = risks.go_outside(draft.recipients, passage.context.user)
    if draft.before is not None and passage.preview["before"] is None:
        passage.denied = True
        raise ToolError.not_found()
    call = passage.call
    call.personal_values = sorted(rights_filter.personal_values.union(call.personal_values))
    note_origin(passage)


def weigh_risks(passage: GatewayCall) -> None:
    call = passage.call
    if call.effect == "write" and (needed := risks.approvals_needed(call, passage.intent)):
        risks.require_an_approver(call, needed)
        passage.preview["second_approvals"] = needed
    if call.undoes and _differ(
        call.undoes.confirmations.latest("created_at").preview["after"], passage.preview["before"]
    ):
        passage.preview["affects"].append("It has changed again since. Undoing overwrites what is shown as before.")


def _differ(then: dict[str, Any] | None, now: dict[str, Any] | None) -> bool:
    return bool(then and now and any(then[name] != now[name] for name in then.keys() & now.keys()))


def note_origin(passage: GatewayCall) -> None:
    """What the call drew on: for taking it back from the model, and for telling what may safely leave."""
    call, tool, context = passage.call, passage.tool, passage.context
    sources = [one.origin for one in context.drawn_on]
    connections = [f"{CONNECTION}{link.name}" for link in context.links if not tool.public]
    grants = context.rights.consulted.union(filter(None, [tool.label]), connections, *(one.grants for one in sources))
    # A result can repeat its arguments. Once known, this outlasts a card and an edit.
    seen = {SEEN + one.removeprefix(SEEN) for one in passage.seen} | {
        one for one in call.grants if one.startswith(SEEN)
    }
    call.grants = sorted(grants | seen if tool.shaped or tool.effect != "read" else grants)
    call.is_outside = tool.outside or any(one.is_outside for one in sources)
    call.is_shaped = tool.shaped or tool.effect != "read" or any(one.is_shaped for one in sources)


def _preview_of_sending_out(arguments: Arguments, context: Context) -> Preview:
    return Preview(
        action="Send this outside the company",
        affects=["The model wrote it after reading company data. Check that it gives nothing away."],
        reversible=False,
    )


def execute(passage: GatewayCall) -> None:
    """A read is tried again after a passing fault. A write is not."""
    release_database()
    started = time.monotonic()
    try:
        for pause in (*RETRY_PAUSES_SECONDS, None) if passage.tool.effect == "read" else (None,):
            try:
                with span(f"execute_tool {passage.tool.name}"):
                    passage.result = passage.tool.function(passage.arguments, passage.context)
                return
            except (OperationalError, InterfaceError):
                raise
            except Exception as error:
                if pause is None:
                    raise
                explained = envelopes.explain(error)
                if not explained.retryable or time.monotonic() - started > NO_RETRY_AFTER_SECONDS:
                    raise explained from error
                time.sleep(pause)
    finally:
        passage.call.duration_ms = round((time.monotonic() - started) * 1000)


def filter_rows_and_fields(passage: GatewayCall) -> None:
    rights_filter = RightsFilter(passage.context.rights)
    passage.envelope = envelopes.success(passage.tool, passage.result, rights_filter)
    call, context = passage.call, passage.context
    note_origin(passage)
    call.grants += sorted({f"{DOCUMENT}{document}" for document in passage.result.documents})
    call.is_private = not passage.tool.public
    inherited = [call.personal_values, *(earlier.personal for earlier in context.drawn_on)]
    passage.personal = rights_filter.personal_values.union(passage.result.personal, *inherited) - {""}


def trim(passage: GatewayCall) -> None:
    call, envelope, personal = passage.call, passage.envelope, passage.personal
    whole, is_partial = envelope["data"], envelope["truncated"]
    if envelope["status"] != "empty":
        envelope["reference"] = call.reference
    masks = cache(lambda: passage.context.masks(personal))
    if trimming.trim(envelope, lambda text, place: masks().cut_before(text, place)):
        passage.kept.append(full_result(call, whole, personal, is_partial=is_partial))
    if len(personal) > 100 and not passage.result.files:  # The masker reads these at every step.
        personal = personal_values.found_in(envelope, personal)
    call.personal_values = sorted(personal)


def keep_undo(passage: GatewayCall) -> None:
    if (undo := passage.result.undo) and not passage.call.undoes_id:
        passage.call.undo = {"tool": undo.tool, "arguments": to_jsonable_python(undo.arguments)}


def keep_files(passage: GatewayCall) -> None:
    if files := files_of(passage.call, passage.result.files):
        passage.kept += files
        passage.envelope["files"] = [{"reference": one.pk, "name": one.name, "bytes": one.size} for one in files]
