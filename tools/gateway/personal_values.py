"""Reads the personal values of earlier calls, so that tools and the audit trail recognise them."""

from collections.abc import Iterable
from typing import Any

from pydantic_core import to_json

from permissions.directory.names import directory
from permissions.models import User
from privacy.masking import Finder
from privacy.redaction import NameRedactor
from tools.models import Call

RESULTS_READ, CALLS_OF_A_PERSON = 40, 200
_CONTENT = ("arguments", "preview", "error", "not_done", "object", "before", "after")  # Of a call's audit details.


def finders_for(user: User, messages: Iterable[str], known: Iterable[str]) -> list[Finder]:
    """`known` are all the values of the conversation. The person's latest calls add those of other conversations."""
    calls, people = Call.objects.filter(user=user).order_by("-created_at"), directory()
    results = calls.values_list("result", flat=True)[:RESULTS_READ]
    declared = calls.values_list("personal_values", flat=True)[:CALLS_OF_A_PERSON]
    found = people.values_in(to_json(one).decode() for one in (*messages, *results))
    return people.finders_with(found.union(known, *declared))


def without_personal_values(call: Call, details: dict[str, Any]) -> dict[str, Any]:
    """The details without the directory's names, or what any call of the conversation has declared personal."""
    calls = Call.objects.filter(conversation=call.conversation).order_by()
    declared = calls.values_list("personal_values", flat=True) if call.conversation else []
    redactor = NameRedactor(directory().finders_with(frozenset(call.personal_values).union(*declared)))

    def cleaned(part: dict[str, Any]) -> dict[str, Any]:
        kept = part | {key: redactor.mask(part[key], restored=True) for key in _CONTENT if key in part}
        return kept | {key: cleaned(part[key]) for key in ("result", "write") if key in part}

    return cleaned(details)
