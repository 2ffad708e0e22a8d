"""What is known to be personal from earlier calls and messages."""

from collections.abc import Iterable
from functools import lru_cache

from django.db.models import QuerySet
from pydantic_core import from_json, to_json

from audit.masking import Finder, Masks
from audit.names import Names
from permissions.directory import Directory, directory
from permissions.models import User
from tools.models import Call

RESULTS_READ, CALLS_OF_A_PERSON = 40, 200


def finders_after(calls: QuerySet[Call], messages: Iterable[str], known: Iterable[str] = ()) -> list[Finder]:
    """The directory, and the personal values that these calls, newest first, and these messages brought up."""
    people = directory()
    values = {value for found in calls.values_list("personal_values", flat=True) for value in found}
    values.update(known)
    results = calls.values_list("result", flat=True)[:RESULTS_READ]
    values.update(*(_masked_in(to_json(one), people) for one in (*messages, *results)))
    return [*people, _names(frozenset(values))]


def finders_for(user: User, messages: Iterable[str]) -> list[Finder]:
    return finders_after(Call.objects.filter(user=user).order_by("-created_at")[:CALLS_OF_A_PERSON], messages)


@lru_cache(maxsize=32)
def _names(values: frozenset[str]) -> Names:
    return Names(values)


@lru_cache(maxsize=512)
def _masked_in(packed: bytes, people: Directory) -> frozenset[str]:
    """The model may hand one back where it would not be recognised: a passport's number without that word, say."""
    masks = Masks("", people)
    masks.mask(from_json(packed))
    return frozenset(masks.values.values())
