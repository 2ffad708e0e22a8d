"""A draft never changes. Editing it on a card makes another, which takes its place."""

from dataclasses import replace
from typing import Any

from tools.catalogue.registry import tool_named
from tools.gateway import stages
from tools.gateway.states import ValidatedCall, stage
from tools.models import Call
from tools.plugin.inputs import KIND
from tools.results.store import call_behind


def draft_of(call: Call) -> tuple[str, Call] | None:
    """The argument that names the draft which a write submits, and that draft."""
    tool = tool_named(call.tool) if call.effect == "write" else None
    for name, schema in tool.schema["properties"].items() if tool else ():
        is_reference = schema.get(KIND) == "result" and call.arguments.get(name)
        if is_reference and (draft := call_behind(call.arguments[name], call.user_id)) and draft.effect == "draft":
            return name, draft
    return None


def arguments_behind(call: Call) -> dict[str, Any]:
    """The arguments of the draft that a write submits, or else its own."""
    found = draft_of(call)
    return dict(found[1].arguments if found else call.arguments)


def edits_of(draft: Call) -> list[Call]:
    """All the edited versions of the same original draft, oldest first."""
    own = Call.objects.filter(user=draft.user_id, tool=draft.tool, effect="draft")
    return list(own.filter(first_draft=draft.first_draft or draft.reference).order_by("created_at"))


def as_last_edited(draft: Call) -> Call:
    return [draft, *edits_of(draft)][-1]


@stage
def follow_edits(validated: ValidatedCall) -> ValidatedCall:
    """Words that the person edited away are never proposed again."""
    call = validated.call
    if not (found := draft_of(call)):
        return validated
    name, draft = found
    if (latest := as_last_edited(draft)) != draft:
        call.edited_from = call.arguments
        return stages.validate(replace(validated, tidy_arguments=validated.tidy_arguments | {name: latest.reference}))
    return validated
