"""What is known to be personal from earlier calls and messages."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from pydantic_core import from_json, to_json

from audit.masking import Finder, Masks
from audit.names import Names
from permissions.directory import Directory, directory
from permissions.models import User
from tools.models import Call

RESULTS_READ, CALLS_OF_A_PERSON = 40, 200


def finders_after(texts: Iterable[Any], declared: Iterable[list[str]]) -> list[Finder]:
    """The directory, the values that were declared personal, and those that these messages and results brought up."""
    people = directory()
    values = {value for found in declared for value in found}
    values.update(*(_masked_in(to_json(one), people) for one in texts))
    return [*people, _names(frozenset(values))]


def finders_for(user: User, messages: Iterable[str]) -> list[Finder]:
    calls = Call.objects.filter(user=user).order_by("-created_at")
    results = calls.values_list("result", flat=True)[:RESULTS_READ]
    return finders_after([*messages, *results], calls.values_list("personal_values", flat=True)[:CALLS_OF_A_PERSON])


@lru_cache(maxsize=32)
def _names(values: frozenset[str]) -> Names:
    return Names(values)


@lru_cache(maxsize=512)
def _masked_in(packed: bytes, people: Directory) -> frozenset[str]:
    """The model may hand one back where it would not be recognised: a passport's number without that word, say."""
    masks = Masks("", people)
    masks.mask(from_json(packed))
    return frozenset(masks.values.values())
