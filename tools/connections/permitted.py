"""The connections that a person may use."""

from collections.abc import Collection

from django.conf import settings

from permissions.rights import Rights
from tools.models import Connection

# Plain SQL, because every step and every call waits for it.
_PERMITTED = """
SELECT *, NOT per_person OR EXISTS (
    SELECT FROM tools_account WHERE connection_id = tools_connection.id AND user_id = %(user)s
) AS is_ready
FROM tools_connection
WHERE environment = %(environment)s AND base_url <> '' AND system = ANY(coalesce(%(systems)s, ARRAY[system]))
    AND (NOT is_restricted OR id IN (SELECT connection_id FROM tools_connection_roles WHERE role_id = ANY(%(roles)s)))
ORDER BY name
"""


def permitted_connections(rights: Rights, systems: Collection[str] | None = None) -> list[Connection]:
    """Each says in `is_ready` whether it can be used, or still needs the person's own account."""
    if systems is not None and not systems:
        return []
    wanted = {"environment": settings.ENVIRONMENT, "systems": systems and list(systems)}
    return list(Connection.objects.raw(_PERMITTED, wanted | {"user": rights.user_id, "roles": list(rights.role_ids)}))
