"""What keeps a socket or stream open, and how many one person may have."""

from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any

from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest

from common.text import storable
from permissions.models import User
from permissions.sign_in.accounts import usable_tokens


def user_of_session(key: str | None) -> User | None:
    request = HttpRequest()
    request.session = SessionStore(storable(key or ""))
    user = get_user(request)
    return user if isinstance(user, User) else None


@dataclass(frozen=True)
class Access:
    """The token or session that an API request came with."""

    user_id: int
    token_digest: str | None = field(repr=False)
    session_key: str | None = field(repr=False)

    @classmethod
    def of(cls, request: Any) -> "Access":
        return cls(request.user.pk, request.auth and request.auth.digest, request.session.session_key)

    def holder(self) -> User | None:
        """The user, or None once the token is revoked or expired, the session has ended or the account is disabled."""
        if self.token_digest is None:
            return user_of_session(self.session_key)
        token = usable_tokens().filter(digest=self.token_digest).first()
        return token.user if token else None


@dataclass
class ConnectionLimit:
    """Limits the sockets or streams of one person.

    Each web process counts for itself, since it protects its own memory.
    """

    per_person: int
    taken: Counter[int] = field(default_factory=Counter)

    def is_reached(self, user_id: int) -> bool:
        return self.taken[user_id] >= self.per_person

    @asynccontextmanager
    async def taken_by(self, user_id: int) -> AsyncIterator[bool]:
        """Counts one connection while it is open. Yields False if the person is at the limit."""
        is_allowed = not self.is_reached(user_id)
        self.taken[user_id] += is_allowed
        try:
            yield is_allowed
        finally:
            self.taken[user_id] -= is_allowed
