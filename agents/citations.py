"""Numbers a task's evidence, and keeps an answer from citing anything else."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from tools.models import Call
from tools.registry import title_of

# Code and links come first, so that brackets inside them are left alone.
_MARKS = re.compile(
    r"```.*?(?:```|\Z)|`[^`\n]*`|\\\[|\[\d+\]\(|(?P<space> ?)[\[【](?P<numbers>\d{1,3}(?:[,，] ?\d{1,3}){0,9})[\]】]",
    re.S,
)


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


def _numbers(mark: re.Match[str]) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", mark["numbers"] or "")]


def cited_in(text: str) -> set[int]:
    return {number for mark in _MARKS.finditer(text) for number in _numbers(mark)}


def renumbered(text: str, numbers: Mapping[int, int]) -> str:
    """For a checked text whose sources now have other numbers."""

    def moved(mark: re.Match[str]) -> str:
        if not (old := _numbers(mark)) or not numbers.keys() >= set(old):
            return mark[0]
        return mark["space"] + "".join(f"[{numbers[number]}]" for number in old)

    return _MARKS.sub(moved, text)


def without_invented(text: str, source_count: int) -> tuple[str, int]:
    """The text with each citation spelled `[n]` and those without a source removed, and how many those were."""
    invented = 0

    def checked(mark: re.Match[str]) -> str:
        nonlocal invented
        numbers = _numbers(mark)
        if numbers and all(1 <= number <= source_count for number in numbers):
            return mark["space"] + "".join(f"[{number}]" for number in numbers)
        if len(numbers) == 1 and numbers[0]:
            invented += 1
            return ""
        return mark[0]  # `[0]` and `[10, 20]` are more likely data than citations.

    return _MARKS.sub(checked, text) if "[" in text or "【" in text else text, invented
