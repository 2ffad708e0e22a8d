"""The one way into a session, whatever proved who the person is."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.contrib.auth import login, logout
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from audit.chain import record
from common.pubsub import announce_access_change
from permissions.models import User
from permissions.sign_in import second_factor, throttle
from privacy.redaction import Verbatim

SESSION_LASTS = timedelta(hours=12)
HALFWAY_LASTS = timedelta(minutes=10)


def origin_of(request: HttpRequest) -> dict[str, Any]:
    """Uvicorn takes the address from X-Forwarded-For, but only from a proxy that it trusts."""
    return {"address": Verbatim(request.META.get("REMOTE_ADDR", ""))}


@contextmanager
def guess(request: HttpRequest, kind: str, username: str) -> Iterator[None]:
    """Throttles a check of a password ("name") or a "code", and records the ValidationError that it raises."""
    origin = origin_of(request)
    with throttle.attempt(**origin, **{kind: username}):
        try:
            yield
        except ValidationError:
            known = User.objects.filter(username=username).exists()
            details = {"user": username if known else None} | origin
            record("sign-in.fail", throttle.key_of(kind, username), details, actor=None)
            raise


def admit(request: HttpRequest, user: User, *, way: str, destination: str) -> HttpResponse:
    end_session(request)
    if not (second_factor.is_enrolled(user) or second_factor.is_required(user)):
        start_session(request, user, way=way)
        return redirect(destination)
    # Nothing that reads a session takes this for a signed-in person.
    halfway = {"user": user.pk, "hash": user.get_session_auth_hash(), "way": way, "destination": destination}
    request.session["halfway"] = halfway
    request.session.set_expiry(HALFWAY_LASTS)
    return redirect("sign-in-code")


def halfway_user(request: HttpRequest) -> User | None:
    """Who still owes a code, unless they were disabled or their password changed meanwhile."""
    halfway = request.session.get("halfway", {})
    user = User.objects.filter(pk=halfway.get("user", 0), is_active=True).first()
    return user if user and user.get_session_auth_hash() == halfway["hash"] else None


@transaction.atomic
def start_session(request: HttpRequest, user: User, *, way: str) -> None:
    request.session.clear_expired()
    login(request, user)
    request.session.set_expiry(SESSION_LASTS)
    record("sign-in", f"user:{user.pk}", origin_of(request) | {"way": way}, actor=user)


@transaction.atomic
def end_session(request: HttpRequest) -> None:
    user = request.user if request.user.is_authenticated else None
    logout(request)
    if user:
        record("sign-out", f"user:{user.pk}", origin_of(request), actor=user)
        announce_access_change(user.pk)
