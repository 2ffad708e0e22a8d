"""Whether what a person once read is still theirs to read. A grant here is a label, rows, a field or a source."""

from collections.abc import Collection, Iterable
from functools import cached_property

from knowledge.models import Document
from permissions.models import User
from permissions.rights import Rights
from tools.connections.permitted import permitted

DOCUMENT, CONNECTION = "document:", "connection:"
SEEN = "seen:"  # Before a grant that the call did not use, but whose data the model may have written into it.
DELETED = "(deleted)"  # Nobody holds it. It closes the results of a conversation that its owner has deleted.


class ResultAccess:
    """It remembers its answers, so make a new one for each step or request."""

    def __init__(self, user: User, rights: Rights) -> None:
        self.user, self.rights = user, rights
        self._documents: dict[str, bool] = {}

    def covers(self, grants: Collection[str]) -> bool:
        grants = {one.removeprefix(SEEN) for one in grants}
        documents = {one.removeprefix(DOCUMENT) for one in grants if one.startswith(DOCUMENT)}
        connections = {one.removeprefix(CONNECTION) for one in grants if one.startswith(CONNECTION)}
        others = [one for one in grants if not one.startswith((DOCUMENT, CONNECTION))]
        return (
            self.rights.is_active
            and self.rights.cover(others)
            and (not connections or connections <= self._connections)
            and self._sees(documents)
        )

    def covers_data(self, grants: Iterable[str]) -> bool:
        """For reading what someone else's call shows, which takes their rows and fields but not their tools."""
        return self.covers([one for one in grants if "|" in one and not one.startswith(SEEN)])

    @cached_property
    def _connections(self) -> set[str]:
        return {one.name for one in permitted(self.rights) if one.is_ready}

    def _sees(self, documents: set[str]) -> bool:
        if unknown := documents - self._documents.keys():
            visible = Document.objects.visible_to(self.user).filter(published=True, pk__in=unknown)
            self._documents |= dict.fromkeys(unknown, False) | {
                str(pk): True for pk in visible.values_list("pk", flat=True)
            }
        return all(self._documents[one] for one in documents)
