"""Starts and ends sessions. Every way of signing in comes through here."""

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
PENDING_SIGN_IN_LASTS = timedelta(minutes=10)


def origin_of(request: HttpRequest) -> dict[str, Any]:
    """Uvicorn takes the address from X-Forwarded-For, but only from a proxy that it trusts."""
    return {"address": Verbatim(request.META.get("REMOTE_ADDR", ""))}


@contextmanager
def throttled_check(request: HttpRequest, kind: str, username: str) -> Iterator[None]:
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


def sign_in_or_ask_for_code(request: HttpRequest, user: User, *, way: str, destination: str) -> HttpResponse:
    end_session(request)
    if not (second_factor.is_enrolled(user) or second_factor.is_required(user)):
        start_session(request, user, way=way)
        return redirect(destination)
    # This is not yet a signed-in session: Django knows nothing of this key.
    pending = {"user": user.pk, "hash": user.get_session_auth_hash(), "way": way, "destination": destination}
    request.session["pending"] = pending
    request.session.set_expiry(PENDING_SIGN_IN_LASTS)
    return redirect("sign-in-code")


def pending_user(request: HttpRequest) -> User | None:
    """The person who has yet to enter a code, unless they were disabled or their password changed meanwhile."""
    pending = request.session.get("pending", {})
    user = User.objects.filter(pk=pending.get("user", 0), is_active=True).first()
    return user if user and user.get_session_auth_hash() == pending["hash"] else None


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
