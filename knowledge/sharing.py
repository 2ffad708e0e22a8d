"""Making and sharing collections."""

from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction

from audit.chain import record
from knowledge.models import Collection
from permissions.models import Department, Role, User
from permissions.rights import CREATE_COLLECTIONS, rights_of

EVERYONE = "everyone"
Audience = Role | Department | User | None  # None is everyone.


@transaction.atomic
def create_collection(name: str, *, owner: User, acting_user: User | None) -> Collection:
    """`acting_user` is None for whoever runs commands on the server."""
    if acting_user and CREATE_COLLECTIONS not in rights_of(acting_user).labels:
        raise PermissionDenied("You may not create collections. An administrator can grant that.")
    collection = Collection(name=name, owner=owner)
    collection.full_clean()
    collection.save()
    record(
        "collection.create", f"collection:{collection.pk}", {"name": name, "owner": owner.username}, actor=acting_user
    )
    return collection


def find_audience(group: str) -> Audience:
    """Reads `everyone`, or the name of a role, department or person, with `role:` and so on where it is ambiguous."""
    if group.lower() == EVERYONE:
        return None
    kinds: dict[str, tuple[Any, str]] = {
        "role": (Role, "name"),
        "department": (Department, "name"),
        "user": (User, "username"),
    }
    kind, _, name = group.partition(":")
    kinds, name = ({kind: kinds[kind]}, name) if kind in kinds else (kinds, group)
    found = {
        f"{kind}:{match}": match
        for kind, (model, field) in kinds.items()
        for match in model.objects.filter(**{f"{field}__iexact": name})
    }
    if group in found:
        found = {group: found[group]}
    if not found:
        groups = [EVERYONE, *map(str, Department.objects.all()), *map(str, Role.objects.all())]
        raise ValidationError(f"No role, department or user is named {group!r}. The groups are: {', '.join(groups)}.")
    if len(found) > 1:
        raise ValidationError(f"{group!r} is ambiguous. Write one of: {', '.join(found)}.")
    audience: Audience = found.popitem()[1]
    return audience


@transaction.atomic
def share(collection: Collection, audience: Audience, *, acting_user: User | None) -> None:
    require_control(collection, acting_user)
    match audience:
        case Role():
            collection.roles.add(audience)
        case Department():
            collection.departments.add(audience)
        case User():
            collection.users.add(audience)
        case None:
            collection.everyone = True
            collection.save(update_fields=["everyone"])
    record("collection.share", f"collection:{collection.pk}", {"audience": collection.audience()}, actor=acting_user)


def require_control(collection: Collection, acting_user: User | None) -> None:
    if acting_user and not acting_user.is_superuser and collection.owner_id != acting_user.pk:
        raise PermissionDenied("Only the collection's owner or an administrator may change it.")
