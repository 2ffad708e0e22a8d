"""Finds the earlier writes that a call would repeat, in any of the person's conversations."""

from collections.abc import Iterable, Sequence
from typing import Any
from uuid import NAMESPACE_URL, uuid5

from django.db.models import JSONField, Max, Q, QuerySet, TextField
from django.db.models.functions import Cast

from common.locks import lock_until_commit
from common.translation.messages import Message
from tools.approvals import drafts
from tools.gateway.envelopes import REPORTED_FAILURE
from tools.gateway.states import PreviewedCall, ProposedCall, stage
from tools.models import Call
from tools.plugin import ToolError

MOST_MENTIONED = 3


def lock_writes_with_tool(call: Call) -> None:
    """Of two writes that are approved at the same moment, the second then sees that the first has begun."""
    lock_until_commit(uuid5(NAMESPACE_URL, f"workmate:writes:{call.user_id}:{call.tool}"))


@stage
def refuse_sent_draft(state: ProposedCall | PreviewedCall, replaced: Sequence[Call] = ()) -> None:
    """On a retry, a draft with the same words as one that the replaced turn sent is that draft."""
    call = state.call
    if not (found := drafts.draft_of(call)):
        return
    name, draft = found
    versions = {draft.first_draft or draft.reference, *(one.reference for one in drafts.edits_of(draft))}
    sent = _writes_with(call, _naming(call, name, versions))
    if replaced:
        sent |= _same_as(call).filter(pk__in=[one.pk for one in replaced])
    if statuses := set(sent.filter(status__in=Call.BEGUN).values_list("status", flat=True)):
        way = Message("Do not send it again.")
        if statuses.isdisjoint(Call.WENT_THROUGH):
            raise ToolError("conflict", "This draft may already have been sent.", way_forward=way)
        raise ToolError("conflict", "This draft was already sent.", way_forward=way)


def same_writes(call: Call) -> list[Call]:
    """The latest few writes with the same arguments that were, or may have been, done."""
    return _latest(_same_as(call)) if call.effect == "write" else []


def replaced_writes(call: Call, replaced: Sequence[Call]) -> list[Call]:
    """A model seldom words a call alike twice, so on a retry any use of the same tool counts."""
    alike = [one.pk for one in replaced if (one.tool, one.effect) == (call.tool, "write")]
    return _latest(_calls_of(call).filter(pk__in=alike)) if alike else []


def _latest(writes: QuerySet[Call]) -> list[Call]:
    # A system that reported a failure after taking the request may still have done part of it.
    reported_failure = Q(status=Call.Status.FAILED, answer__contains=f'"code": "{REPORTED_FAILURE}"')
    may_be_done = writes.alias(answer=Cast("result", TextField())).filter(Q(status__in=Call.BEGUN) | reported_failure)
    return list(may_be_done.alias(approved=Max("confirmations__decided_at")).order_by("-approved")[:MOST_MENTIONED])


def _same_as(call: Call) -> QuerySet[Call]:
    if not (found := drafts.draft_of(call)):
        return _writes_with(call, [call.arguments])
    name, draft = found
    alike = _calls_of(draft).filter(Q(given=draft.arguments)).only("pk")
    return _writes_with(call, _naming(call, name, [one.reference for one in alike]))


def _naming(call: Call, name: str, references: Iterable[str]) -> list[dict[str, Any]]:
    return [call.arguments | {name: reference} for reference in references]


def _writes_with(call: Call, arguments: list[dict[str, Any]]) -> QuerySet[Call]:
    """As they were done, or as they were proposed before an edit."""
    return _calls_of(call).exclude(pk=call.pk).filter(Q(given__in=arguments) | Q(proposed__in=arguments))


def _calls_of(call: Call) -> QuerySet[Call]:
    """The fields are stored as text. As jsonb, the order of their keys does not count."""
    own = Call.objects.filter(user=call.user_id, tool=call.tool, effect=call.effect)
    return own.alias(given=Cast("arguments", JSONField()), proposed=Cast("edited_from", JSONField()))
