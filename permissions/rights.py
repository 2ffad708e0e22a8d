"""What one person may do and see. Every check in WorkMate starts from `rights_of`."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self, TypeVar
from uuid import UUID

from django.db import connection, models

from permissions.grants import ALL_ROWS, DataGrant, Grant, Grants, LabelGrant, Rows
from permissions.models import DomainGrant, FieldPolicy, User
from permissions.pilots import ADMINISTRATOR_MEMBERSHIP, Membership, applicable_pilot

CREATE_COLLECTIONS = "collections.create"
REVIEW_TASKS = "tasks.review"
READ_AUDIT = "audit.read"
USE_MCP = "mcp.use"
OWN_LABELS = {
    USE_MCP: "Use their tools from an MCP client, whose model then gets the masked results",
    READ_AUDIT: "Search and export the audit trail, with its data",
    CREATE_COLLECTIONS: "Create collections",
    REVIEW_TASKS: "Review other people's conversations and traces, with their data",
}
Access, Scope = FieldPolicy.Access, DomainGrant.Scope
ModelT = TypeVar("ModelT", bound=models.Model)


@dataclass(frozen=True)
class RowScope:
    """The rows of one domain that a person sees. The default is none."""

    everything: bool = False
    regions: frozenset[str] = frozenset()
    departments: frozenset[str] = frozenset()
    owners: frozenset[str] = frozenset()

    def allows(self, *, region: str | None = None, department: str | None = None, owner: str | None = None) -> bool:
        return self.everything or region in self.regions or department in self.departments or owner in self.owners

    @property
    def parts(self) -> list[Rows]:
        places = {"region": self.regions, "department": self.departments, "owner": self.owners}
        return [ALL_ROWS] if self.everything else [Rows(kind, name) for kind, names in places.items() for name in names]

    def as_filter(self) -> models.Q:
        """The same rule, for a model with the fields `region`, `department` and `owner`."""
        if self.everything:
            return models.Q()
        return (
            models.Q(region__in=self.regions)
            | models.Q(department__in=self.departments)
            | models.Q(owner__in=self.owners)
        )


@dataclass(frozen=True)
class Rights:
    """A snapshot. Load a new one for each call, so that a revoked right stops working at once."""

    user_id: int = 0
    is_active: bool = False
    role_ids: tuple[int, ...] = ()
    department_ids: tuple[int, ...] = ()  # The person's own department, then each one above it.
    labels: frozenset[str] = frozenset()
    rows: dict[str, RowScope] = field(default_factory=dict)
    # Per (domain, field): each access, with the rows that the role which gives it can see.
    fields: dict[tuple[str, str], list[tuple[str, RowScope]]] = field(default_factory=dict)
    pilot: Membership = field(default_factory=Membership)
    has_budget: bool = False  # In any pilot of their department, or above it.
    # A specialist has only part of what its person has.
    only_tools: frozenset[str] | None = None
    only_collections: frozenset[UUID] | None = None
    # The subject and access of each data grant that it has been asked about.
    _consulted: set[tuple[str, str]] = field(default_factory=set, compare=False, repr=False)

    def row_scope(self, domain: str) -> RowScope:
        self._consulted.add((domain, ""))
        return self.rows.get(domain, RowScope())

    def policies(self, domain: str, name: str) -> list[tuple[str, RowScope]]:
        self._consulted.update((f"{domain}.{name}", access) for access in Access.values)
        return self.fields.get((domain, name), [])

    @property
    def consulted(self) -> Grants:
        """The grants behind every row and field that this snapshot has been asked about."""
        data = (one for one in self.grants if isinstance(one, DataGrant))
        return frozenset(one for one in data if (one.subject, one.access) in self._consulted)

    @cached_property
    def grants(self) -> Grants:
        """Each thing that these rights let one read. Whoever may see a field may also see it masked."""
        rows = (DataGrant(domain, part) for domain, scope in self.rows.items() for part in scope.parts)
        fields = (
            DataGrant(f"{domain}.{name}", part, implied)
            for (domain, name), policies in self.fields.items()
            for access, scope in policies
            for implied in (access, Access.MASK.value)
            for part in scope.parts
        )
        return frozenset([*map(LabelGrant, self.labels), *rows, *fields])

    def holds(self, grant: Grant) -> bool:
        """For labels, rows and fields. The right to all rows includes that to some."""
        return grant in self.grants or (isinstance(grant, DataGrant) and replace(grant, rows=ALL_ROWS) in self.grants)


# One statement, so that the parts agree with each other, and because every tool call waits for it.
_HELD = """
WITH RECURSIVE account AS (SELECT department_id, is_superuser FROM permissions_user WHERE id = %(user)s AND is_active),
line AS (
    SELECT id, parent_id, region FROM permissions_department WHERE id = (SELECT department_id FROM account)
    UNION SELECT up.id, up.parent_id, up.region FROM permissions_department up JOIN line ON up.id = line.parent_id
),
below AS (
    SELECT id, name FROM permissions_department WHERE id = (SELECT department_id FROM account)
    UNION SELECT down.id, down.name FROM permissions_department down JOIN below ON down.parent_id = below.id
),
domains AS (TABLE permissions_datadomain),
held AS (
    SELECT role_id FROM permissions_user_roles WHERE user_id = %(user)s
    UNION SELECT role_id FROM permissions_department_roles WHERE department_id = ANY(ARRAY(SELECT id FROM line))
)
SELECT json_build_array(
    department_id,
    is_superuser,
    ARRAY(SELECT json_build_array(
              department_id, NOT keeps_to_members OR id IN (
                  SELECT pilot_id FROM permissions_pilot_members WHERE user_id = %(user)s),
              num_nonnulls(monthly_cost, monthly_tokens) > 0, id, stage, tool_groups, collections)
          FROM permissions_pilot WHERE department_id IS NULL OR department_id = ANY(ARRAY(SELECT id FROM line))),
    ARRAY(SELECT json_build_array(id, parent_id, region) FROM line),
    ARRAY(SELECT name FROM below),
    ARRAY(TABLE held),
    ARRAY(SELECT name FROM permissions_label WHERE id = ANY(ARRAY(
        SELECT label_id FROM permissions_role_labels WHERE role_id = ANY(ARRAY(TABLE held))))),
    ARRAY(SELECT json_build_array(role_id, (SELECT name FROM domains WHERE id = domain_id), scope)
          FROM permissions_domaingrant WHERE role_id = ANY(ARRAY(TABLE held))),
    ARRAY(SELECT json_build_array(role_id, (SELECT name FROM domains WHERE id = domain_id), field, access)
          FROM permissions_fieldpolicy WHERE role_id = ANY(ARRAY(TABLE held)))
) FROM account
"""


def rights_of(user: User) -> Rights:
    # Read again: the caller's copy of the user may be older than a move or a disabling.
    with connection.cursor() as cursor:
        cursor.execute(_HELD, {"user": user.pk})
        if not (found := cursor.fetchone()):
            return Rights()
    department, is_administrator, pilots, above, below, role_ids, labels, grants, policies = found[0]
    unvisited, line, region = {pk: rest for pk, *rest in above}, [], ""
    while department in unvisited:
        line.append(department)
        department, its_region = unvisited.pop(department)
        region = region or its_region

    def rows_within(scopes: set[str]) -> RowScope:
        return RowScope(
            everything=Scope.ALL in scopes,
            regions=frozenset([region] if Scope.REGION in scopes and region else []),
            departments=frozenset(below if Scope.DEPARTMENT in scopes else []),
            owners=frozenset([user.username] if Scope.OWN in scopes else []),
        )

    by_domain: dict[str, set[str]] = defaultdict(set)
    by_role: dict[tuple[int, str], set[str]] = defaultdict(set)
    for role, domain, scope in grants:
        by_domain[domain].add(scope)
        by_role[role, domain].add(scope)

    # A role's field policy covers that role's own rows, so two roles never add up to more than each gives.
    # A role with no rows of its own only unlocks the field, on whatever rows the person sees.
    fields = defaultdict(list)
    for role, domain, name, access in policies:
        fields[domain, name].append((access, rows_within(by_role.get((role, domain), {Scope.ALL}))))

    pilot = applicable_pilot(line, {place: (Membership(*terms), is_listed) for place, is_listed, _, *terms in pilots})
    return Rights(
        user_id=user.pk,
        is_active=True,
        role_ids=tuple(role_ids),
        department_ids=tuple(line),
        labels=frozenset(labels),
        rows={domain: rows_within(scopes) for domain, scopes in by_domain.items()},
        fields=dict(fields),
        has_budget=any(has_budget for _, _, has_budget, *_ in pilots),
        pilot=pilot or (ADMINISTRATOR_MEMBERSHIP if is_administrator else Membership()),
    )


class Guarded(models.QuerySet[ModelT]):
    """The one way in which pages, API and search fetch stored objects. Forbidden ones look missing."""

    def visible_to(self, user: User) -> Self:
        return self.filter(self.grants(user)) if user.is_active else self.none()

    def grants(self, user: User) -> models.Q:
        raise NotImplementedError
