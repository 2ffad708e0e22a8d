"""Who a tool runs for, and what it can reach on their behalf."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Protocol
from zoneinfo import ZoneInfo

import httpx2

from common.translation.messages import Message
from permissions.models import User
from permissions.rights import Rights
from privacy.finding.names import Names
from privacy.masking import Finder, Masker
from tools.plugin.errors import ToolError
from tools.plugin.outputs import File, Origin
from tools.plugin.systems import Link


@dataclass(frozen=True)
class Recalled:
    """An earlier result in full, as it was filtered for this person."""

    tool: str
    data: dict[str, Any]
    is_partial: bool = False  # The tool itself gave only a page, or stopped at its limit.
    personal: frozenset[str] = frozenset()
    origin: Origin = field(default_factory=Origin)
    fetch_pages: Callable[[], "Recalled"] | None = field(default=None, compare=False)  # Set if it is one page.
    is_fetched_anew: bool = False  # It holds other pages than the one that the call gave.

    def with_all_pages(self) -> "Recalled":
        """The whole list that it is a page of. Where that cannot be had, `is_partial` stays set."""
        return self.fetch_pages() if self.fetch_pages else self

    @property
    def rows(self) -> list[dict[str, Any]]:
        """Its longest list, as a table."""
        _, longest = _longest_list(self.data)
        return [row if isinstance(row, dict) else {"value": row} for row in longest]

    @property
    def path_to_rows(self) -> list[str]:
        """The keys that lead to that list. Empty if there is no list."""
        return _longest_list(self.data)[0]


def _longest_list(data: dict[str, Any]) -> tuple[list[str], list[Any]]:
    return max(_lists_in(data, []), key=lambda found: len(found[1]), default=([], []))


def _lists_in(value: Any, path: list[str]) -> list[tuple[list[str], list[Any]]]:
    if isinstance(value, dict):
        return [found for key, item in value.items() for found in _lists_in(item, [*path, key])]
    return [(path, value)] if isinstance(value, list) else []


class Store(Protocol):
    """One person's earlier results and files. Each method gives None for what is missing or not theirs."""

    def result(self, reference: str) -> Recalled | None: ...

    def file(self, reference: str) -> File | None: ...


@dataclass(frozen=True)
class Context:
    user: User
    rights: Rights
    idempotency_key: str  # The same on every attempt at one call.
    store: Store
    links: tuple[Link, ...] = ()  # Those of the tool's system that the person may use, or the one that was named.
    messages: Callable[[], list[str]] = list  # The last few that the person sent, ending with this task's.
    recalled: list[Recalled] = field(default_factory=list)
    opened: list[File] = field(default_factory=list)
    finders: Callable[[], list[Finder]] = list  # Of the directory's names, and of personal values met lately.

    @property
    def link(self) -> Link:
        return self.links[0]

    @property
    def http(self) -> httpx2.Client:
        return self.link.http

    @property
    def zone(self) -> ZoneInfo:
        return self.user.zone

    @property
    def drawn_on(self) -> list[Recalled | File]:
        return [*self.recalled, *self.opened]

    def visible_rows(self, domain: str) -> dict[str, Any]:
        """Query parameters that let a system page through only what the person sees. The gateway still filters."""
        scope = self.rights.row_scope(domain)
        within = {"region": scope.regions, "department": scope.departments, "owner": scope.owners}
        return {"restricted": not scope.everything} | {f"within_{key}": sorted(one) for key, one in within.items()}

    def recall(self, reference: str, *, made_by: tuple[str, ...] = (), all_pages: bool = True) -> Recalled:
        """An earlier result. If it was a page of a list, the other pages are fetched too.

        A draft is a result as well, and never changes, so a write can take just its reference.
        """
        found = self.store.result(reference)
        if found is None:
            way = Message("Use the reference of an earlier result, or run that tool again.")
            raise ToolError("not_found", "There is no result {reference}.", way_forward=way, reference=reference)
        if made_by and found.tool not in made_by:
            raise ToolError.argument(
                "{reference} came from {tool}, not from {expected}.",
                reference=reference,
                tool=found.tool,
                expected=" or ".join(made_by),
            )
        if all_pages:
            found = found.with_all_pages()
        self.recalled.append(found)
        return found

    def masks(self, personal: Iterable[str] = ()) -> Masker:
        """For a tool that cuts or transforms text, after which a personal value would no longer be recognised."""
        values = set(personal).union(*(earlier.personal for earlier in self.recalled))
        return Masker(f"tools of {self.user.pk}", [*self.finders(), Names(values)])

    def open_file(self, reference: str) -> File:
        """A file that the person attached, or that a tool made for them."""
        found = self.store.file(reference)
        if found is None:
            raise ToolError(
                "not_found",
                "There is no file {reference}.",
                way_forward="Ask for it to be attached.",
                reference=reference,
            )
        self.opened.append(found)
        return found
