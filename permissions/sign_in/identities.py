"""From a provider's claims to an account, with the roles and department that its groups give."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import Q

from audit.chain import record
from common.translation.messages import Message
from permissions.models import GroupMapping, Identity, Provider, User

NO_ACCOUNT = Message("You have no account here that is linked to that sign-in. Ask an administrator.")


class Refused(Exception):
    """Its text is for the audit trail. The browser is only told `NO_ACCOUNT`."""


@transaction.atomic
def account_for(provider: Provider, claims: dict[str, Any]) -> User:
    named = claims.get(provider.groups_claim)
    groups = {str(one) for one in (named if isinstance(named, list) else [named]) if one is not None}
    mappings = [one for one in provider.mappings.all() if one.group in groups]
    known = Identity.objects.select_for_update().select_related("user").filter(issuer=provider.issuer)
    identity = known.filter(subject=claims["sub"]).first() or _new_account(provider, claims, mappings)
    if not identity.user.is_active:
        raise Refused("The account is disabled.")
    apply_groups(identity, mappings, acting_user=None)
    return identity.user


def _new_account(provider: Provider, claims: dict[str, Any], mappings: list[GroupMapping]) -> Identity:
    if not mappings:
        raise Refused("None of the person's groups is mapped.")
    email = "" if claims.get("email_verified") in (False, "false") else str(claims.get("email") or "")
    username = User.normalize_username(str(claims.get(provider.username_claim) or ""))
    user = User(username=username, name=str(claims.get("name") or "")[:150], email=email)
    user.set_unusable_password()
    try:
        user.clean_fields()
        if User.objects.filter(Q(username__iexact=username) | Q(email__iexact=email, email__gt="")).exists():
            raise Refused("Another account has that username or mail address.")
        user.save()
        identity = Identity(user=user, issuer=provider.issuer, subject=claims["sub"])
        identity.clean_fields(exclude=["given_department"])
        identity.save()
    except (ValidationError, IntegrityError) as error:
        raise Refused(f"The claims do not make an account: {error}") from error
    record("user.create", f"user:{user.pk}", {"username": username, "provider": provider.name}, actor=None)
    return identity


def apply_groups(identity: Identity, mappings: list[GroupMapping], *, acting_user: User | None) -> None:
    """Takes back only what groups gave, and leaves what an administrator gave."""
    user = identity.user
    before = _held_by(user)
    by_hand = set(user.roles.values_list("pk", flat=True)) - set(identity.given_roles.values_list("pk", flat=True))
    given = {one.role_id for one in mappings if one.role_id} - by_hand
    user.roles.set(by_hand | given)
    identity.given_roles.set(given)

    department = next((one.department for one in mappings if one.department_id), None)
    if department or user.department_id == identity.given_department_id:
        user.department = department
        user.save(update_fields=["department"])
    identity.given_department = department
    identity.save(update_fields=["given_department"])
    if (after := _held_by(user)) != before:
        record("user.groups", f"user:{user.pk}", {"before": before, "after": after}, actor=acting_user)


def _held_by(user: User) -> dict[str, Any]:
    return {"roles": [role.name for role in user.roles.all()], "department": str(user.department or "")}
