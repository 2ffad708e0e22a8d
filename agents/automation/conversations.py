"""The conversations in which unattended work is kept."""

from itertools import count
from uuid import NAMESPACE_OID, UUID, uuid5

from django.utils import timezone

from agents.models import Conversation
from permissions.models import User


def conversation_id_for(name: str, user: User) -> UUID:
    """The same name always gives the same id, until the person deletes that conversation."""
    ids = (uuid5(NAMESPACE_OID, f"{user.pk} {name} {number}") for number in count())
    return next(pk for pk in ids if not Conversation.objects.filter(pk=pk, deleted_at__isnull=False).exists())


def conversation_named(name: str, title: str, user: User) -> UUID:
    pk = conversation_id_for(name, user)
    Conversation.objects.get_or_create(pk=pk, user=user, defaults={"title": title[:80]})
    return pk


def monthly_conversation(source: UUID, title: str, user: User) -> UUID:
    """A conversation that never ended would grow without bound, and retention would never delete it."""
    month = f"{timezone.localdate():%Y-%m}"
    return conversation_named(f"{source} {month}", f"{title[:70]} · {month}", user)
