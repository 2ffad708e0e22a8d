"""The model provider gets no secrets or personal identifiers: it sees stable placeholders instead."""

from functools import lru_cache
from typing import Any, Self
from uuid import UUID

from pydantic_core import from_json, to_json

from agents.models import Task
from audit.masking import Finder, Masks
from tools.models import Call
from tools.privacy import finders_after

MESSAGES_READ = 300
_WRITTEN_BY_PEOPLE = ("description", "title", "enum", "const", "default", "examples")


class Masker(Masks):
    @classmethod
    def of_conversation(cls, conversation: UUID) -> Self:
        tasks = Task.objects.filter(conversation=conversation)
        said = tasks.order_by("-created_at").values_list("personal_values", "message", "steps__reply")[:MESSAGES_READ]
        calls = Call.objects.filter(run__in=tasks).order_by("-created_at")
        texts = {text for _, *pair in said for text in pair if text}
        return cls(str(conversation), finders_after(calls, texts, {one for known, *_ in said for one in known}))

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
