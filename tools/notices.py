"""WorkMate's own notices to a person. Their English is translated when it is shown."""

from uuid import uuid4

from common.pubsub import announce_inbox
from permissions.models import User
from tools.models import Notice


def notify(person: User, text: str, url: str) -> None:
    Notice.objects.create(pk=uuid4(), recipient=person, text=text, url=url)
    announce_inbox(person.pk)
