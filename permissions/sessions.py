"""Django's own sessions and sign-in, with their two queries prepared: each request and each wake-up makes them."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.db.models.functions import Now

from audit.prepared import prepared
from audit.redaction import storable
from permissions.models import User


@prepared
def _session(key: str) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key, expire_date__gt=Now())


@prepared
def _active_user(pk: int) -> QuerySet[User]:
    return User.objects.filter(pk=pk, is_active=True)


class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Any:
        if not (found := _session(storable(self.session_key or ""))):
            self._session_key = None
        return next(iter(found), None)


class Backend(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        return next(iter(_active_user(user_id)), None)
