"""Finds the tools that take a record's id or a result's reference, so that the page can offer them beside it."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cached_property

from common.translation.sentences import translated
from tools.catalogue.registry import Offer

Use = tuple[str, str]  # A tool's title, and the start of its command, to which the id is added.
_ID = re.compile(r"([A-Za-z]{1,10})-[0-9a-f-]{4,40}")  # So narrow that it cannot add arguments to a command.
_RESULT = "r"


class RelatedTools:
    """A tool fits an id if one of its required arguments has an example with the same prefix, such as `SO-`."""

    def __init__(self, offers: Callable[[], Mapping[str, Offer]]) -> None:
        self.offers = offers

    def for_records(self, ids: list[object]) -> list[Use]:
        prefixes = set(map(_prefix, ids))
        return self._uses[prefix] if len(prefixes) == 1 and (prefix := prefixes.pop()) else []

    def for_results(self) -> list[Use]:
        return self._uses[_RESULT]

    @cached_property
    def _uses(self) -> dict[str, list[Use]]:
        uses = defaultdict(list)
        for offer in sorted(self.offers().values(), key=lambda one: one.tool.effect != "read"):
            tool, schema = offer.tool, offer.tool.schema
            for name in schema.get("required", ()):
                part = schema["properties"].get(name, {})
                prefix = _prefix(next(iter(part.get("items", part).get("examples", ())), None))
                if prefix and (prefix, tool.effect) != (_RESULT, "write"):  # Such a write takes only a draft.
                    uses[prefix].append((translated(tool.title), f"/{tool.name} {name}="))
        return uses


def _prefix(value: object) -> str:
    return match[1] if (match := _ID.fullmatch(str(value))) else ""
