"""What a person can really do, as suggestions, scenarios and slash commands."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from chat.rendering.values import choice
from common.translation.sentences import label, translated
from tools.catalogue.registry import Offer
from tools.plugin import Tool

SUGGESTED = 6
CHOICES_COMPLETED = 50


@dataclass(frozen=True)
class Suggestion:
    tool: Tool
    group: str
    is_leading: bool  # Shown before any scenario is picked.


def scenarios(tools: list[Tool]) -> list[tuple[str, str]]:
    return [(group, translated(group.capitalize())) for group in sorted({tool.group for tool in tools})]


def suggestions(tools: list[Tool]) -> list[Suggestion]:
    """Suggestions for the empty page.

    The leading ones come from different groups. If no tool in a group declares a suggestion, its first tools stand in.
    """
    worded = Counter(tool.group for tool in tools if tool.suggestion)
    ranked = sorted(tools, key=lambda tool: (not tool.answers_questions, -worded[tool.group], tool.effect != "read"))
    taken: Counter[str] = Counter()
    found = []
    for tool in ranked:
        if (tool.suggestion or not worded[tool.group]) and taken[tool.group] < SUGGESTED:
            is_leading = tool.group not in taken and len(taken) < SUGGESTED
            found.append(Suggestion(tool, translated(tool.group.capitalize()), is_leading))
            taken[tool.group] += 1
    return found


def command(offer: Offer) -> dict[str, Any]:
    tool, required = offer.tool, offer.schema.get("required", ())
    arguments = [
        {
            "name": name,
            "label": label(name),
            "required": name in required,
            "choices": [[str(one), choice(one)] for one in schema.get("enum", ())[:CHOICES_COMPLETED]],
        }
        for name, schema in offer.schema["properties"].items()
    ]
    found_by = " ".join([tool.title, *tool.aliases])
    return {
        "name": tool.name,
        "title": translated(tool.title),
        "group": tool.group,
        "words": found_by,
        "arguments": sorted(arguments, key=lambda one: not one["required"]),
    }
