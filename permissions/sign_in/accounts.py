"""API tokens, passwords and the first administrator."""

import hashlib
import secrets
from collections.abc import Iterable
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Now
from django.utils import timezone

from audit.chain import record
from common.pubsub import announce_access_change
from permissions.models import ApiToken, Label, Role, User
from permissions.rights import CREATE_COLLECTIONS, REVIEW_TASKS

TOKEN_DAYS = 90
EMPLOYEE, REVIEWER = "Employee", "Reviewer"
FIRST_ROLES = {
    "Knowledge manager": ("Creates collections and searches knowledge.", [CREATE_COLLECTIONS, "knowledge.search"]),
    EMPLOYEE: (
        "Searches knowledge, and works on files and results.",
        ["knowledge.search", "documents.read", "results.read", "analysis.run", "reports.make", "preferences.remember"],
    ),
    REVIEWER: ("Reads other people's conversations, on record.", [REVIEW_TASKS]),
}


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


@transaction.atomic
def issue_token(
    user: User,
    *,
    can_approve: bool,
    scopes: Iterable[str] = ApiToken.API_SCOPES,
    name: str = "Command line",
    days: int = TOKEN_DAYS,
    acting_user: User | None,
) -> str:
    """Returns the secret. Only its digest is stored."""
    if ApiToken.Scope.MCP in (scopes := set(scopes)) and (can_approve or len(scopes) > 1):
        raise ValidationError("A token for MCP can have no other scope.")
    secret = f"wm_{secrets.token_urlsafe(32)}"
    expires_at = timezone.now() + timedelta(days=days)
    fields = {"name": name, "scopes": sorted(scopes), "can_approve": can_approve, "expires_at": expires_at}
    token = ApiToken.objects.create(user=user, digest=_digest(secret), **fields)
    record("token.issue", f"apitoken:{token.pk}", {"user": user.username} | fields, actor=acting_user)
    return secret


@transaction.atomic
def revoke_token(token: ApiToken, *, acting_user: User) -> None:
    if ApiToken.objects.filter(pk=token.pk).delete()[0]:
        details = {"user": token.user.username, "name": token.name}
        record("token.revoke", f"apitoken:{token.pk}", details, actor=acting_user)
        announce_access_change(token.user_id)


def usable_tokens() -> QuerySet[ApiToken]:
    return ApiToken.objects.filter(user__is_active=True, expires_at__gt=Now()).select_related("user")


def find_token(secret: str) -> ApiToken | None:
    return usable_tokens().filter(digest=_digest(secret)).first()


@transaction.atomic
def change_password(password: str, *, acting_user: User) -> None:
    acting_user.set_password(password)
    acting_user.save(update_fields=["password"])
    record("password.change", f"user:{acting_user.pk}", {"user": acting_user.username}, actor=acting_user)


@transaction.atomic
def create_first_admin(*, password: str) -> User | None:
    """Makes `admin` on an installation that has no accounts yet."""
    if User.objects.exists():
        return None
    for name, (description, labels) in FIRST_ROLES.items():
        role = Role.objects.create(name=name, description=description)
        role.labels.set(Label.objects.filter(name__in=labels))
    admin = User.objects.create_superuser("admin", password=password)
    role = Role.objects.get(name="Knowledge manager")
    admin.roles.add(role)
    record("user.create", f"user:{admin.pk}", {"username": admin.username, "roles": [role.name]}, actor=None)
    return admin


@transaction.atomic
def change_settings(*, language: str, time_zone: str, by_mail: bool, acting_user: User) -> None:
    acting_user.language, acting_user.time_zone = language, time_zone
    acting_user.mailed_until = (acting_user.mailed_until or timezone.now()) if by_mail else None
    acting_user.save(update_fields=["language", "time_zone", "mailed_until"])
    chosen = {"language": language, "time_zone": time_zone, "by_mail": by_mail}
    record("user.settings", f"user:{acting_user.pk}", chosen, actor=acting_user)
