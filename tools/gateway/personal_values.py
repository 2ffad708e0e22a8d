"""What is known to be personal from earlier calls and messages."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from ahocorasick_rs import AhoCorasick
from pydantic import BaseModel
from pydantic_core import from_json, to_json

from permissions.directory.names import Directory, directory
from permissions.models import User
from permissions.rights import Rights
from privacy.masking import Finder, Masks
from privacy.names import Names
from privacy.numbers import bare
from privacy.redaction import WithoutNames
from tools.gateway.filtering import RightsFilter, marked, models_within
from tools.models import Call
from tools.plugin import Mark, Marks, Tool

RESULTS_READ, CALLS_OF_A_PERSON = 40, 200
_CONTENT = ("arguments", "preview", "error", "not_done", "object", "before", "after")  # Of a call's audit details.


def values_in(texts: Iterable[Any], people: Directory) -> frozenset[str]:
    """What these messages and results brought up."""
    return frozenset[str]().union(*(_masked_in(to_json(one), people) for one in texts))


def finders_after(texts: Iterable[Any], declared: Iterable[Iterable[str]]) -> list[Finder]:
    """The directory, the values that were declared personal, and those that these messages and results brought up."""
    people = directory()
    return [*people, _names(values_in(texts, people).union(*declared))]


def finders_for(user: User, messages: Iterable[str], known: Iterable[str] = ()) -> list[Finder]:
    """`known` are all the values of the conversation. The person's latest calls add those of other ones."""
    calls = Call.objects.filter(user=user).order_by("-created_at")
    results = calls.values_list("result", flat=True)[:RESULTS_READ]
    declared = calls.values_list("personal_values", flat=True)[:CALLS_OF_A_PERSON]
    return finders_after([*messages, *results], [known, *declared])


def found_in(value: Any, personal: Iterable[str]) -> set[str]:
    """Those of the personal values that a JSON value may hold."""
    spelled = defaultdict(list)
    for entry in filter(None, personal):
        spelled[to_json(bare(entry)).decode()[1:-1]].append(entry)
    seen = AhoCorasick(spelled).find_matches_as_strings(to_json(value).decode(), overlapping=True)
    return {entry for text in set(seen) for entry in spelled[text]}


def note_arguments(call: Call, tool: Tool) -> None:
    """An argument is personal if it is marked so, or has the name of one of the tool's personal keys."""
    keys = [*_marked_arguments(tool.input), *(tool.marks.keys.get(Mark.PERSONAL, ()) if tool.marks else ())]
    if keys:
        noting = RightsFilter(Rights())
        noting.apply(call.arguments, Marks("", {Mark.PERSONAL: keys}))
        call.personal_values = sorted(noting.personal_values.union(call.personal_values) - {""})


def for_the_audit(call: Call, details: dict[str, Any]) -> dict[str, Any]:
    """Without the directory's names, and what any call of the conversation has declared personal."""
    calls = Call.objects.filter(conversation=call.conversation).order_by()
    declared = calls.values_list("personal_values", flat=True) if call.conversation else []
    names = _names(frozenset(call.personal_values).union(*declared))
    without_names = WithoutNames([*directory(), names])

    def cleaned(part: dict[str, Any]) -> dict[str, Any]:
        kept = part | {key: without_names.mask(part[key], restored=True) for key in _CONTENT if key in part}
        return kept | {key: cleaned(part[key]) for key in ("result", "write") if key in part}

    return cleaned(details)


@lru_cache(maxsize=512)
def _marked_arguments(model: type[BaseModel]) -> tuple[str, ...]:
    return tuple(name for one in models_within(model) for name in marked(one, Mark.PERSONAL))


@lru_cache(maxsize=64)
def _names(values: frozenset[str]) -> Names:
    return Names(values)


@lru_cache(maxsize=512)
def _masked_in(packed: bytes, people: Directory) -> frozenset[str]:
    """The model may hand one back where it would not be recognised: a passport's number without that word, say."""
    masks = Masks("", people)
    masks.mask(from_json(packed))
    return frozenset(masks.values.values())
