"""The model provider gets no secrets or personal identifiers: it sees stable placeholders instead."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, Self
from uuid import UUID

from django.db.models import QuerySet
from pydantic_core import from_json, to_json

from agents.models import Task
from permissions.directory.names import directory
from privacy.identifiers import Span
from privacy.masking import Finder, Masks
from privacy.names import Names, Wording
from tools.gateway.personal_values import RESULTS_READ, finders_after, values_in
from tools.models import Call

MESSAGES_READ = 300
BLOCK = 10  # Older messages and results no longer change, so a process reads each block of them once.
_WRITTEN_BY_PEOPLE = ("description", "title", "enum", "const", "default", "examples")


def _calls_in(conversation: UUID) -> QuerySet[Call]:
    return Call.objects.filter(run__in=Task.objects.filter(conversation=conversation)).order_by("-created_at")


def _said_in(conversation: UUID) -> QuerySet[Any, Any]:
    tasks = Task.objects.filter(conversation=conversation).order_by("-created_at")
    return tasks.values_list("personal_values", "steps__number", "created_at", "message", "steps__reply")[
        :MESSAGES_READ
    ]


def _personal_values_in(conversation: UUID) -> QuerySet[Any, Any]:
    return _calls_in(conversation).values_list("personal_values", flat=True)


def _results_in(conversation: UUID) -> QuerySet[Any, Any]:
    return _calls_in(conversation).values_list("result", flat=True)[:RESULTS_READ]


@lru_cache(maxsize=8192)
def _in_older_tasks(conversation: UUID, start: int) -> frozenset[str]:
    tasks = Task.objects.filter(conversation=conversation).order_by("created_at")[start : start + BLOCK]
    said = Task.objects.filter(pk__in=tasks.values("pk")).values_list("personal_values", "message", "steps__reply")
    texts = {text for _, *pair in said for text in pair if text}
    return values_in(texts, directory()).union(*(known for known, *_ in said))


@lru_cache(maxsize=8192)
def _in_older_results(conversation: UUID, start: int) -> frozenset[str]:
    results = _calls_in(conversation).reverse().values_list("result", flat=True)
    return values_in(results[start : start + BLOCK], directory())


def _met_in(conversation: UUID) -> tuple[list[Any], list[Iterable[str]]]:
    """Its latest messages and results, and the values that were declared personal or found in older ones."""
    said = list(_said_in(conversation))
    is_long = len(said) == MESSAGES_READ
    declared = list(_personal_values_in(conversation)) if is_long or any(row[1] is not None for row in said) else []
    results = list(_results_in(conversation)) if declared else []
    older = [_in_older_results(conversation, start) for start in range(0, len(declared) - RESULTS_READ, BLOCK)]
    if is_long:
        count = Task.objects.filter(conversation=conversation, created_at__lte=said[-1][2]).count()
        older += [_in_older_tasks(conversation, start) for start in range(0, count, BLOCK)]
    texts = {text for _, _, _, *pair in said for text in pair if text}
    return [*texts, *results], [*declared, *older, *(known for known, *_ in said)]


def personal_values_of(conversation: UUID) -> frozenset[str]:
    texts, declared = _met_in(conversation)
    return values_in(texts, directory()).union(*declared)


class Masker(Masks):
    @classmethod
    def of_conversation(cls, conversation: UUID) -> Self:
        return cls(str(conversation), finders_after(*_met_in(conversation)))

    def mask_declarations(self, declarations: list[dict[str, Any]]) -> list[dict[str, Any]]:
        return [one if self._is_impersonal(one) else self.mask_declaration(one) for one in declarations]

    def mask_shared(self, text: str) -> str:
        """For what many conversations are sent alike."""
        return str(self.mask_declarations([{"description": text}])[0]["description"])

    def _is_impersonal(self, declaration: dict[str, Any]) -> bool:
        """Nearly every one is, and each is sent at every step."""
        *of_the_directory, met_here = self.finders
        wording = _impersonal_wording(to_json(declaration), *of_the_directory)
        return bool(wording and isinstance(met_here, Names) and met_here.are_all_absent_from(wording))

    def mask_declaration(self, node: Any) -> Any:
        """Names and keywords stay, or the schema would not be the tool's."""
        if isinstance(node, list):
            return list(map(self.mask_declaration, node))
        if not isinstance(node, dict):
            return node
        return {
            key: self.mask(item)
            if key in _WRITTEN_BY_PEOPLE and not isinstance(item, dict)
            else self.mask_declaration(item)
            for key, item in node.items()
        }


class _Noting(Masker):
    """Notes each text that it has looked through."""

    def __init__(self, finders: Sequence[Finder]) -> None:
        super().__init__("", finders)
        self.texts: set[str] = set()

    def spans(self, text: str, field: str = "", *, restored: bool = False) -> list[Span]:
        self.texts.add(text)
        return super().spans(text, field, restored=restored)


@lru_cache(maxsize=4096)
def _impersonal_wording(packed: bytes, *finders: Finder) -> Wording | None:
    declaration, masker = from_json(packed), _Noting(finders)
    return Wording.of(masker.texts) if masker.mask_declaration(declaration) == declaration else None
