from collections.abc import Collection
from typing import Any

from django.conf import settings
from django.contrib.postgres.expressions import ArraySubquery
from django.db.models import Exists, OuterRef, Q, QuerySet

from permissions.rights import Rights
from tools.models import Account, Connection


def _connections(environment: str, user: int) -> QuerySet[Any]:
    roles = Connection.roles.through.objects.filter(connection=OuterRef("pk")).values("role")
    is_ready: Any = Q(per_person=False) | Exists(Account.objects.filter(connection=OuterRef("pk"), user=user))
    usable = Connection.objects.filter(environment=environment).exclude(base_url="")
    found: QuerySet[Any] = usable.annotate(**{"role_ids": ArraySubquery(roles), "is_ready": is_ready})
    return found


def permitted(rights: Rights, systems: Collection[str] | None = None) -> list[Connection]:
    """The person's connections. Each says in `is_ready` whether it can be used, or still needs their own account."""
    return [
        one
        for one in (_connections(settings.ENVIRONMENT, rights.user_id) if systems is None or systems else ())
        if (systems is None or one.system in systems)
        and (not one.is_restricted or {*one.role_ids} & {*rights.role_ids})
    ]
