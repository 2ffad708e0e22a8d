from collections.abc import Collection

from django.conf import settings

from permissions.rights import Rights
from tools.models import Connection

# Written out, because building it takes the ORM longer than the rest of a tool call's checks.
_PERMITTED = """
SELECT *, NOT per_person OR id IN (SELECT connection_id FROM tools_account WHERE user_id = %(user)s) AS is_ready
FROM tools_connection
WHERE environment = %(environment)s AND base_url <> '' AND coalesce(system = ANY(%(systems)s::text[]), true)
  AND (NOT is_restricted OR id IN (SELECT connection_id FROM tools_connection_roles WHERE role_id = ANY(%(roles)s)))
ORDER BY name
"""


def permitted(rights: Rights, systems: Collection[str] | None = None) -> list[Connection]:
    """The person's connections. Each says in `is_ready` whether it can be used, or still needs their own account."""
    wanted = {"user": rights.user_id, "roles": [*rights.role_ids], "systems": None if systems is None else [*systems]}
    wanted["environment"] = settings.ENVIRONMENT
    return [] if wanted["systems"] == [] else list(Connection.objects.raw(_PERMITTED, wanted))
