"""Finding colleagues."""

from django.db.models import Q, QuerySet

from permissions.models import User


def people() -> QuerySet[User]:
    return User.objects.filter(is_active=True).select_related("department__manager")


def people_called(name: str) -> QuerySet[User]:
    """By exact full name, mail address or username."""
    return people().filter(Q(name__iexact=name) | Q(email__iexact=name) | Q(username__iexact=name))
