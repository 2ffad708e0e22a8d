"""The gateway's stages. Each adds to a call on its way through, or stops it with a `ToolError`."""

import time
from dataclasses import dataclass, field
from typing import Any

from permissions.rights import rights_of
from tools import arguments, envelopes
from tools.filtering import RightsFilter
from tools.models import Call
from tools.plugin import Arguments, Context, Result, Tool, ToolError
from tools.registry import all_tools, offered_tools


@dataclass
class Passage:
    """One call's way through the gateway."""

    call: Call
    raw_arguments: dict[str, Any] | str
    denied: bool = False
    tool: Tool = field(init=False)
    context: Context = field(init=False)
    tidy_arguments: dict[str, Any] = field(init=False)
    arguments: Arguments = field(init=False)
    preview: dict[str, Any] = field(init=False)
    result: Result[Any] = field(init=False)
    envelope: envelopes.Envelope = field(init=False)


def authorise(passage: Passage) -> None:
    """Comes first, because even a complaint about arguments would show that a forbidden tool exists."""
    call, rights = passage.call, rights_of(passage.call.user)
    offered = offered_tools(rights)
    if call.tool not in offered:
        passage.denied = call.tool in all_tools()
        way = f"The tools available are: {', '.join(offered)}." if offered else "Ask an administrator for access."
        raise ToolError("unknown_tool", f"No tool named {call.tool} is available to you.", way_forward=way)
    passage.tool = offered[call.tool]
    passage.context = Context(call.user, rights, idempotency_key=str(call.pk), system=passage.tool.system)
    call.version, call.effect = passage.tool.version, passage.tool.effect


def normalise(passage: Passage) -> None:
    passage.tidy_arguments = arguments.normalise(passage.tool, passage.raw_arguments)


def validate(passage: Passage) -> None:
    passage.arguments = arguments.validate(passage.tool, passage.tidy_arguments)
    passage.call.arguments = passage.arguments.model_dump(mode="json", exclude_defaults=True)


def refuse_repeat(passage: Passage) -> None:
    call = passage.call
    for earlier in Call.objects.filter(run=call.run).reverse():
        is_same = (earlier.tool, earlier.arguments) == (call.tool, call.arguments)
        if is_same and earlier.error.get("retryable"):
            return
        if is_same and earlier.error.get("code") != "repeated_call":
            way = "Use the earlier result, or do something else."
            raise ToolError("repeated_call", "This exact call was already made in this task.", way_forward=way)
        # After a write a read may give something new, but a write never needs doing twice.
        if call.effect != "write" and earlier.effect == "write" and earlier.status == Call.Status.SUCCEEDED:
            return


def preview(passage: Passage) -> None:
    assert passage.tool.preview
    draft = passage.tool.preview(passage.arguments, passage.context)
    passage.preview = RightsFilter(passage.context.rights).apply(draft)
    if draft.before is not None and passage.preview["before"] is None:
        passage.denied = True
        raise envelopes.not_found()


def execute(passage: Passage) -> None:
    started = time.monotonic()
    try:
        passage.result = passage.tool.function(passage.arguments, passage.context)
    finally:
        passage.call.duration_ms = round((time.monotonic() - started) * 1000)


def filter_rows_and_fields(passage: Passage) -> None:
    rights_filter = RightsFilter(passage.context.rights)
    passage.envelope = envelopes.success(passage.tool, passage.result, rights_filter)
    passage.call.personal_values = sorted(rights_filter.personal_values)


def trim(passage: Passage) -> None:
    passage.envelope = envelopes.trim(passage.envelope)
