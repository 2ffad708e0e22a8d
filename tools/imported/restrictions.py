"""Restrictions belong to a system's records, so the tools of one connection and data domain all carry the same."""

from collections.abc import Mapping

from django.contrib.postgres.functions import RandomUUID
from django.db import transaction
from django.db.models import Q

from audit.chain import record
from permissions.models import User
from tools.imported.models import ImportedTool, split
from tools.plugin import Mark

KEY_FIELDS = [
    f"{mark.value}_keys" for mark in (Mark.SENSITIVE, Mark.PERSONAL, Mark.REGION, Mark.DEPARTMENT, Mark.OWNER)
]
_UNRESTRICTED = Q(**dict.fromkeys(KEY_FIELDS, ""))


def restricted_domains(row: ImportedTool) -> set[str]:
    """The data domains in which the other tools of its connection have restrictions."""
    others = ImportedTool.objects.filter(connection=row.connection_id).exclude(pk=row.pk)
    return set(others.exclude(_UNRESTRICTED).order_by().values_list("domain", flat=True).distinct())


@transaction.atomic
def share(row: ImportedTool, *, before: Mapping[str, str] | None = None, acting_user: User | None) -> list[str]:
    """Gives `row` its siblings' keys, and stores its own with them. Returns the names of those that changed.

    A key is removed only if `before`, the row as its page showed it, had that key under the same domain.
    """
    shown = before if before and before["domain"] == row.domain else {}
    domains = restricted_domains(row)
    if not row.domain and len(domains) == 1:
        [row.domain] = domains
    if not row.domain:
        return []
    others = ImportedTool.objects.filter(connection=row.connection_id).exclude(pk=row.pk)
    held = list(others.filter(domain=row.domain).order_by().values(*KEY_FIELDS).distinct())
    for field in KEY_FIELDS:
        removed = split(shown.get(field, ""))
        theirs = [key for one in held for key in split(one[field]) if key not in removed]
        setattr(row, field, ", ".join(sorted({*split(getattr(row, field)), *theirs})))

    keys = {field: getattr(row, field) for field in KEY_FIELDS}
    siblings = others.filter(domain=row.domain)
    if any(keys.values()) and domains <= {row.domain}:
        siblings |= others.filter(domain="")  # These may read the same records.
    behind = siblings.exclude(domain=row.domain, **keys)
    if names := list(behind.values_list("name", flat=True)):
        behind.update(domain=row.domain, revision=RandomUUID(), **keys)
        details = {"tools": names, "domain": row.domain} | keys
        record("tool.restrict", f"connection:{row.connection_id}", details, actor=acting_user)
    return names
