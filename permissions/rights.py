"""What one person may do and see. Every check in WorkMate starts from `rights_of`."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Self, TypeVar

from django.db import models

from permissions.models import Department, DomainGrant, FieldPolicy, Label, Role, User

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


@dataclass(frozen=True)
class Rights:
    """A snapshot. Load a new one for each call, so that a revoked right stops working at once."""

    labels: frozenset[str] = frozenset()
    rows: dict[str, RowScope] = field(default_factory=dict)
    # Per (domain, field): each access, with the rows that the role which gives it can see.
    fields: dict[tuple[str, str], list[tuple[str, RowScope]]] = field(default_factory=dict)

    def row_scope(self, domain: str) -> RowScope:
        return self.rows.get(domain, RowScope())


@dataclass(frozen=True)
class Membership:
    """Where a person stands. A disabled account has none."""

    role_ids: list[int]
    department_ids: list[int]  # Their own department, then each one above it.
    region: str
    departments_below: frozenset[str]  # By name, their own included.


def membership_of(user: User) -> Membership | None:
    # Read again: the caller's copy of the user may be older than a move or a disabling.
    account = User.objects.filter(pk=user.pk, is_active=True).values_list("department_id").first()
    if account is None:
        return None
    tree = Department.objects.order_by().in_bulk() if account[0] else {}
    line = _line_up_from(account[0], tree)
    held = models.Q(users=user) | models.Q(departments__in=line)
    return Membership(
        role_ids=list(Role.objects.filter(held).order_by().values_list("pk", flat=True).distinct()),
        department_ids=line,
        region=next((tree[pk].region for pk in line if tree[pk].region), ""),
        departments_below=frozenset(one.name for pk, one in tree.items() if account[0] in _line_up_from(pk, tree)),
    )


def _line_up_from(department_id: int | None, tree: dict[int, Department]) -> list[int]:
    line: list[int] = []
    while department_id is not None and department_id not in line:
        line.append(department_id)
        department_id = tree[department_id].parent_id
    return line


def rights_of(user: User) -> Rights:
    member = membership_of(user)
    if member is None:
        return Rights()

    def rows_within(scopes: set[str]) -> RowScope:
        return RowScope(
            everything=Scope.ALL in scopes,
            regions=frozenset([member.region] if Scope.REGION in scopes and member.region else []),
            departments=member.departments_below if Scope.DEPARTMENT in scopes else frozenset(),
            owners=frozenset([user.username] if Scope.OWN in scopes else []),
        )

    by_domain: dict[str, set[str]] = defaultdict(set)
    by_role: dict[tuple[int, str], set[str]] = defaultdict(set)
    grants = DomainGrant.objects.filter(role__in=member.role_ids)
    for role, domain, scope in grants.values_list("role", "domain__name", "scope"):
        by_domain[domain].add(scope)
        by_role[role, domain].add(scope)

    # A role's field policy covers that role's own rows, so two roles never add up to more than each gives.
    # A role with no rows of its own only unlocks the field, on whatever rows the person sees.
    fields = defaultdict(list)
    policies = FieldPolicy.objects.filter(role__in=member.role_ids)
    for role, domain, name, access in policies.values_list("role", "domain__name", "field", "access"):
        fields[domain, name].append((access, rows_within(by_role.get((role, domain), {Scope.ALL}))))

    return Rights(
        labels=frozenset(Label.objects.filter(roles__in=member.role_ids).order_by().values_list("name", flat=True)),
        rows={domain: rows_within(scopes) for domain, scopes in by_domain.items()},
        fields=dict(fields),
    )


class Guarded(models.QuerySet[ModelT]):
    """The one way in which pages, API and search fetch stored objects. Forbidden ones look missing."""

    def visible_to(self, user: User) -> Self:
        return self.filter(self.grants(user)) if user.is_active else self.none()

    def grants(self, user: User) -> models.Q:
        raise NotImplementedError
