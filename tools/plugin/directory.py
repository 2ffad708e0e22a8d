"""The people who use this WorkMate."""

from django.db.models import Q, QuerySet

from permissions.models import User
from tools.models import Notice
from tools.plugin.context import Context

__all__ = ["User", "leave_notice", "people", "people_called"]


def people() -> QuerySet[User]:
    return User.objects.filter(is_active=True).select_related("department__manager")


def people_called(name: str) -> QuerySet[User]:
    """By exact full name, mail address or username."""
    return people().filter(Q(name__iexact=name) | Q(email__iexact=name) | Q(username__iexact=name))


def leave_notice(context: Context, recipient: User, text: str) -> None:
    """Once for each call, however often that is tried."""
    notice = {"sender": context.user, "recipient": recipient, "text": text}
    Notice.objects.get_or_create(pk=context.idempotency_key, defaults=notice)
