"""Whether what a person once read is still theirs to read."""

from collections.abc import Iterable
from functools import cached_property

from knowledge.models import Document
from permissions.grants import ConnectionGrant, DataGrant, DocumentGrant, Grant, Seen
from permissions.models import User
from permissions.rights import Rights
from tools.connections.permitted import permitted_connections


class ResultAccess:
    """It remembers its answers, so make a new one for each step or request."""

    def __init__(self, user: User, rights: Rights) -> None:
        self.user, self.rights = user, rights
        self._documents: dict[str, bool] = {}

    def covers(self, grants: Iterable[Grant]) -> bool:
        needed = {one.grant if isinstance(one, Seen) else one for one in grants}
        documents = {one.id for one in needed if isinstance(one, DocumentGrant)}
        connections = {one.name for one in needed if isinstance(one, ConnectionGrant)}
        others = [one for one in needed if not isinstance(one, DocumentGrant | ConnectionGrant)]
        return (
            self.rights.is_active
            and all(map(self.rights.holds, others))
            and (not connections or connections <= self._connections)
            and self._sees(documents)
        )

    def covers_data(self, grants: Iterable[Grant]) -> bool:
        """For reading what someone else's call shows, which takes their rows and fields but not their tools."""
        return self.covers(one for one in grants if isinstance(one, DataGrant))

    @cached_property
    def _connections(self) -> set[str]:
        return {one.name for one in permitted_connections(self.rights) if one.is_ready}

    def _sees(self, documents: set[str]) -> bool:
        if unknown := documents - self._documents.keys():
            visible = Document.objects.visible_to(self.user).filter(published=True, pk__in=unknown)
            self._documents |= dict.fromkeys(unknown, False) | {
                str(pk): True for pk in visible.values_list("pk", flat=True)
            }
        return all(self._documents[one] for one in documents)
