"""Numbers a task's evidence, and keeps an answer from citing anything else."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from agents.grounding.citation_marks import Mark, marks_in, spelled, with_marks_replaced
from tools.catalogue.registry import title_of
from tools.models import Call


@dataclass(frozen=True)
class Source:
    number: int
    title: str
    location: str
    text: str
    is_passage: bool = True


def sources_of(calls: Iterable[Call]) -> dict[str, Source]:
    """Passages by their id, and other results by reference. A passage that is found twice keeps its first number."""
    sources: dict[str, Source] = {}
    for call in calls:
        for one in call.envelope.get("evidence", ()):
            source = Source(len(sources) + 1, one.get("title", ""), one.get("location", ""), one.get("text", ""))
            sources.setdefault(one["id"], source)
        if call.effect == "read" and call.envelope.get("status") == "ok" and not call.envelope["evidence"]:
            asked = ", ".join(f"{name}: {value}" for name, value in call.arguments.items())
            source = Source(len(sources) + 1, title_of(call), call.reference, asked[:500], is_passage=False)
            sources[call.reference] = source
    return sources


def cited_in(text: str, source_count: int) -> set[int]:
    return {number for mark in marks_in(text) if max(mark.numbers) <= source_count for number in mark.numbers}


def left_unmoved(text: str, numbers: Mapping[int, int]) -> dict[str, str]:
    """The marks that `renumbered` leaves because they may be indexes, with what each would become."""
    joined = {number for mark in marks_in(text) if mark.is_joined for number in mark.numbers}
    return {spelled([old]): spelled([new]) for old, new in numbers.items() if old in joined and old != new}


def renumbered(text: str, numbers: Mapping[int, int]) -> str:
    """For a checked text whose sources now have other numbers."""

    def moved(mark: Mark) -> str:
        if mark.is_joined or not numbers.keys() >= set(mark.numbers):
            return mark.text
        return spelled(numbers[number] for number in mark.numbers)

    return with_marks_replaced(text, moved)


def without_invented(text: str, source_count: int) -> tuple[str, int]:
    """The text with each citation spelled `[n]` and those without a source removed, and how many those were."""
    invented = 0

    def checked(mark: Mark) -> str:
        nonlocal invented
        if mark.is_joined:
            return mark.text
        if max(mark.numbers) <= source_count:
            return spelled(mark.numbers)
        if len(mark.numbers) > 1:
            return mark.text  # `[10, 20]` is more likely data than a citation.
        invented += 1
        return ""

    return with_marks_replaced(text, checked), invented
