"""Django's own sessions and sign-in, with their queries prepared: each request and each wake-up makes them."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import Exists, QuerySet
from django.db.models.functions import Now

from common.prepared import prepared
from permissions.models import User
from privacy.redaction import storable


def _unexpired(key: str) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key, expire_date__gt=Now())


_session = prepared(_unexpired)


@prepared
def _active_user(pk: int) -> QuerySet[User]:
    return User.objects.filter(pk=pk, is_active=True)


@prepared
def _password_while_signed_in(user: int, key: str) -> QuerySet[User, str]:
    return User.objects.filter(Exists(_unexpired(key)), pk=user, is_active=True).values_list("password", flat=True)


def is_still_signed_in(user: User, key: str) -> bool:
    """For the person whom that session gave a moment ago."""
    return _password_while_signed_in(user.pk, key) == [user.password]


class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Any:
        if not (found := _session(storable(self.session_key or ""))):
            self._session_key = None
        return next(iter(found), None)


class Backend(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        return next(iter(_active_user(user_id)), None)
