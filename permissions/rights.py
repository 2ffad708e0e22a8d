"""What one person may do and see. Every check in WorkMate starts from `rights_of`."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self, TypeVar

from django.db import models

from permissions.models import Department, DomainGrant, FieldPolicy, Role, User

CREATE_COLLECTIONS = "collections.create"
Scope = DomainGrant.Scope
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
    def parts(self) -> list[str]:
        places = {"region": self.regions, "department": self.departments, "owner": self.owners}
        return ["all"] * self.everything + [f"{kind} {name}" for kind, names in places.items() for name in names]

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

    def row_scope(self, domain: str) -> RowScope:
        return self.rows.get(domain, RowScope())

    @cached_property
    def grants(self) -> frozenset[str]:
        """Each thing that these rights let one read, so that two snapshots can be compared."""
        rows = (f"{domain} {part}" for domain, scope in self.rows.items() for part in scope.parts)
        fields = (
            f"{domain}.{name} {access} {part}"
            for (domain, name), policies in self.fields.items()
            for access, scope in policies
            for part in scope.parts
        )
        return frozenset([*self.labels, *rows, *fields])


def _line_up_from(department_id: int | None, tree: dict[int, Department]) -> list[int]:
    line: list[int] = []
    while department_id is not None and department_id not in line:
        line.append(department_id)
        department_id = tree[department_id].parent_id
    return line


def rights_of(user: User) -> Rights:
    # Read again: the caller's copy of the user may be older than a move or a disabling.
    account = User.objects.filter(pk=user.pk, is_active=True).values_list("department_id").first()
    if account is None:
        return Rights()
    tree = Department.objects.order_by().in_bulk() if account[0] else {}
    line = _line_up_from(account[0], tree)
    region = next((tree[pk].region for pk in line if tree[pk].region), "")
    below = frozenset(one.name for pk, one in tree.items() if account[0] in _line_up_from(pk, tree))
    held = Role.objects.filter(models.Q(users=user) | models.Q(departments__in=line)).order_by()
    roles_and_labels = set(held.values_list("pk", "labels__name"))
    role_ids = tuple({role for role, _ in roles_and_labels})

    def rows_within(scopes: set[str]) -> RowScope:
        return RowScope(
            everything=Scope.ALL in scopes,
            regions=frozenset([region] if Scope.REGION in scopes and region else []),
            departments=below if Scope.DEPARTMENT in scopes else frozenset(),
            owners=frozenset([user.username] if Scope.OWN in scopes else []),
        )

    by_domain: dict[str, set[str]] = defaultdict(set)
    by_role: dict[tuple[int, str], set[str]] = defaultdict(set)
    grants = DomainGrant.objects.filter(role__in=role_ids)
    for role, domain, scope in grants.values_list("role", "domain__name", "scope"):
        by_domain[domain].add(scope)
        by_role[role, domain].add(scope)

    # A role's field policy covers that role's own rows, so two roles never add up to more than each gives.
    # A role with no rows of its own only unlocks the field, on whatever rows the person sees.
    fields = defaultdict(list)
    policies = FieldPolicy.objects.filter(role__in=role_ids)
    for role, domain, name, access in policies.values_list("role", "domain__name", "field", "access"):
        fields[domain, name].append((access, rows_within(by_role.get((role, domain), {Scope.ALL}))))

    return Rights(
        user_id=user.pk,
        is_active=True,
        role_ids=role_ids,
        department_ids=tuple(line),
        labels=frozenset(label for _, label in roles_and_labels if label),
        rows={domain: rows_within(scopes) for domain, scopes in by_domain.items()},
        fields=dict(fields),
    )


class Guarded(models.QuerySet[ModelT]):
    """The one way in which pages, API and search fetch stored objects. Forbidden ones look missing."""

    def visible_to(self, user: User) -> Self:
        return self.filter(self.grants(user)) if user.is_active else self.none()

    def grants(self, user: User) -> models.Q:
        raise NotImplementedError
