"""A task's steps as messages. Old results shrink to their key facts, and only as far as the room demands."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pydantic_core import to_json

from agents.llm.base import PromptMessage, Reply, ToolRequest, ToolResult, UserMessage
from tools.gateway.trimming import counts_of, sample

# Bytes for each result and each call's arguments, from key facts down to a bare mention.
ALLOWANCES = (1500, 500, 120)
EMPLOYEE_ANSWERED = "employee_answered"


@dataclass(frozen=True)
class MaskedStep:
    """Masked first, since a cut could leave half of an identifier unrecognisable."""

    text: str
    carry: dict[str, Any]
    calls: list[tuple[ToolRequest, dict[str, Any]]]
    retry_prompt: str = ""
    allowance: int | None = None

    @property
    def messages(self) -> list[PromptMessage]:
        room = self.allowance
        requests = [replace(one, arguments=as_json(_within(one.arguments, room))) for one, _ in self.calls]
        results = [ToolResult(one.id, as_json(key_facts(result, room))) for one, result in self.calls]
        # The Responses items hold the text and arguments again, uncut.
        carry = {name: kept for name, kept in self.carry.items() if room is None or name != "items"}
        reply = Reply(self.text if room is None else clipped(self.text, room), requests, carry)
        if self.retry_prompt:
            return [reply, *results, UserMessage(self.retry_prompt)]
        return [reply, *results]


def fitted(steps: Sequence[MaskedStep], room: int) -> list[PromptMessage]:
    steps = list(steps)
    rendered = [step.messages for step in steps]
    sizes = list(map(size_of, rendered))

    def shrink(place: int, **change: Any) -> None:
        steps[place] = replace(steps[place], **change)
        rendered[place] = steps[place].messages
        sizes[place] = size_of(rendered[place])

    older = range(len(steps) - 1)
    latest_room = max(room * 2 // 3, room - sum(sizes[:-1]))
    allowance = latest_room
    while steps and sizes[-1] > latest_room and allowance > ALLOWANCES[-1]:
        allowance = allowance * 3 // 4
        shrink(-1, allowance=allowance)
    for allowance in ALLOWANCES:
        for place in older:
            if sum(sizes) > room:
                shrink(place, allowance=allowance)
    for place in older:
        dropped = len(steps[place].calls) - 1
        if sum(sizes) > room and dropped > 0:
            shrink(place, calls=steps[place].calls[:1], text=f"({dropped} more calls of this step are left out.)")
    return [message for messages in rendered for message in messages]


def _within(value: Any, room: int | None) -> Any:
    return value if room is None or len(as_json(value).encode()) <= room else sample(value, room)


def key_facts(result: dict[str, Any], room: int | None) -> dict[str, Any]:
    if room is None or len(as_json(result).encode()) <= room:
        return result
    if EMPLOYEE_ANSWERED in result.get("data", {}) and "reference" not in result:  # No tool could fetch it again.
        return result
    facts: dict[str, Any] = {name: result[name] for name in ("status", "reference", "cite_as") if name in result}
    if "error" in result:
        return facts | {"error": clipped(result["error"]["message"], room)}
    passages = result.get("evidence", [])
    data = sample(result.get("data", {}), room // 4 if passages else room)
    counts = counts_of(result.get("data", {}), data)
    counts |= {name: {"total": count["total"]} for name, count in result.get("counts", {}).items()}
    facts |= {"data": data, "counts": counts, "files": _within(result.get("files", []), room), "shortened": True}
    each = room // len(passages) if passages else 0
    if each > 60:
        facts["evidence"] = [{"cite_as": one["cite_as"], "text": clipped(one["text"], each)} for one in passages]
    return {name: fact for name, fact in facts.items() if fact}


def as_json(value: Any) -> str:
    return to_json(value).decode()


def clipped(text: str, room: int) -> str:
    encoded = text.encode()
    return text if len(encoded) <= room else encoded[: max(room - 3, 0)].decode(errors="ignore") + "…"


def size_of(messages: Iterable[PromptMessage]) -> int:
    """In bytes, with an allowance for what the protocol wraps around each part."""
    parts = []
    for message in messages:
        parts.append(message.text)
        if isinstance(message, Reply):
            parts += [f"{one.id}{one.name}{one.arguments}" for one in message.requests]
    return sum(len(text.encode()) + 80 for text in parts)
