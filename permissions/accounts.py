"""API tokens and the first administrator."""

import hashlib
import secrets
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from audit.chain import record
from permissions.models import ApiToken, Label, Role, User
from permissions.rights import CREATE_COLLECTIONS

TOKEN_DAYS = 90


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


@transaction.atomic
def issue_token(user: User, *, can_approve: bool, days: int = TOKEN_DAYS, acting_user: User | None) -> str:
    """Returns the secret. Only its digest is stored."""
    secret = f"wm_{secrets.token_urlsafe(32)}"
    expires_at = timezone.now() + timedelta(days=days)
    token = ApiToken.objects.create(user=user, digest=_digest(secret), can_approve=can_approve, expires_at=expires_at)
    details = {"user": user.username, "can_approve": can_approve, "expires_at": expires_at}
    record("token.issue", f"apitoken:{token.pk}", details, actor=acting_user)
    return secret


def find_token(secret: str) -> ApiToken | None:
    usable = ApiToken.objects.filter(user__is_active=True, expires_at__gt=timezone.now())
    return usable.select_related("user").filter(digest=_digest(secret)).first()


@transaction.atomic
def create_first_admin(*, password: str) -> User | None:
    """Makes `admin` on an installation that has no accounts yet."""
    if User.objects.exists():
        return None
    role = Role.objects.create(name="Knowledge manager", description="Creates collections and searches knowledge.")
    role.labels.set(Label.objects.filter(name__in=[CREATE_COLLECTIONS, "knowledge.search"]))
    admin = User.objects.create_superuser("admin", password=password)
    admin.roles.add(role)
    record("user.create", f"user:{admin.pk}", {"username": admin.username, "roles": [role.name]}, actor=None)
    return admin
