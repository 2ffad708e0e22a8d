"""Finding colleagues."""

from django.db.models import Q, QuerySet

from permissions.models import Department, Role, User


def people() -> QuerySet[User]:
    return User.objects.filter(is_active=True).select_related("department__manager")


def people_called(name: str) -> QuerySet[User]:
    """By exact full name, mail address or username."""
    return people().filter(Q(name__iexact=name) | Q(email__iexact=name) | Q(username__iexact=name))


def holders_of(role_id: int) -> QuerySet[User]:
    departments = reached = set(Role.objects.get(pk=role_id).departments.values_list("pk", flat=True))
    while reached := set(Department.objects.filter(parent__in=reached).values_list("pk", flat=True)) - departments:
        departments = departments | reached
    return people().filter(Q(roles=role_id) | Q(department__in=departments)).distinct()


def manager_of(person: User) -> User | None:
    """The manager of their department, or of the nearest one above it. Nobody is their own manager."""
    department = person.department
    while department:
        if department.manager and department.manager.is_active and department.manager != person:
            return department.manager
        department = department.parent
    return None
