"""The people who use this WorkMate."""

from common.pubsub import announce_inbox
from permissions.directory.people import people, people_called
from permissions.models import User
from tools.models import Notice
from tools.plugin.context import Context

__all__ = ["User", "leave_notice", "people", "people_called"]


def leave_notice(context: Context, recipient: User, text: str) -> None:
    """Once for each call, however often that is tried."""
    notice = {"sender": context.user, "recipient": recipient, "text": text}
    Notice.objects.get_or_create(pk=context.idempotency_key, defaults=notice)
    announce_inbox(recipient.pk)
