"""The limits of a run, besides its person's rights."""

from dataclasses import dataclass, replace
from uuid import UUID

from permissions.rights import Rights


@dataclass(frozen=True)
class Routine:
    """One version of a playbook, with one set of inputs."""

    key: str
    title: str


@dataclass(frozen=True)
class Constraints:
    tools: frozenset[str] | None = None
    collections: frozenset[UUID] | None = None
    is_dry: bool = False  # Cards are shown and closed, and nothing is written.
    routine: Routine | None = None
    asked_by: int | None = None  # The colleague whose request it carries out.
    is_scheduled: bool = False  # Only then can a standing approval answer a card.

    def restrict(self, rights: Rights) -> Rights:
        return replace(rights, only_tools=self.tools, only_collections=self.collections)
