"""The model provider gets no secrets or personal identifiers: it sees stable placeholders instead."""

from functools import lru_cache
from typing import Any, Self
from uuid import UUID

from django.db.models import QuerySet
from pydantic_core import from_json, to_json

from agents.models import Task
from audit.masking import Finder, Masks
from audit.prepared import prepared
from tools.models import Call
from tools.privacy import RESULTS_READ, finders_after

MESSAGES_READ = 300
_WRITTEN_BY_PEOPLE = ("description", "title", "enum", "const", "default", "examples")


def _calls_in(conversation: UUID) -> QuerySet[Call]:
    return Call.objects.filter(run__in=Task.objects.filter(conversation=conversation)).order_by("-created_at")


@prepared
def _said_in(conversation: UUID) -> QuerySet[Any, Any]:
    tasks = Task.objects.filter(conversation=conversation).order_by("-created_at")
    return tasks.values_list("personal_values", "message", "steps__reply")[:MESSAGES_READ]


@prepared
def _personal_values_in(conversation: UUID) -> QuerySet[Any, Any]:
    return _calls_in(conversation).values_list("personal_values", flat=True)


@prepared
def _results_in(conversation: UUID) -> QuerySet[Any, Any]:
    return _calls_in(conversation).values_list("result", flat=True)[:RESULTS_READ]


class Masker(Masks):
    @classmethod
    def of_conversation(cls, conversation: UUID) -> Self:
        said = _said_in(conversation)
        found = _personal_values_in(conversation)
        results = _results_in(conversation) if found else []
        texts = {text for _, *pair in said for text in pair if text}
        return cls(str(conversation), finders_after([*texts, *results], [*found, *(known for known, *_ in said)]))

    def mask_declarations(self, declarations: list[dict[str, Any]]) -> list[dict[str, Any]]:
        finders = tuple(self.finders)
        return [one if _is_impersonal(to_json(one), finders) else self.mask_declaration(one) for one in declarations]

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


@lru_cache(maxsize=4096)
def _is_impersonal(packed: bytes, finders: tuple[Finder, ...]) -> bool:
    """Nearly every declaration is, and each is sent at every step."""
    declaration = from_json(packed)
    return bool(Masker("", finders).mask_declaration(declaration) == declaration)
