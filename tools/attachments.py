"""Files that a person brings to a conversation. A message names each on a line of its own: `[name, reference]`."""

import re
from dataclasses import dataclass
from uuid import UUID

from permissions.models import User
from tools.models import StoredFile

REFERENCE = re.compile(r"f-[0-9a-f]{10}")
_LINE = re.compile(rf"^\[(.{{1,255}}), ({REFERENCE.pattern})\]$\n?", re.M)


@dataclass(frozen=True)
class Attachment:
    name: str
    reference: str

    @property
    def is_picture(self) -> bool:
        return self.name.lower().endswith((".png", ".jpg", ".jpeg"))


def split(message: str) -> tuple[str, list[Attachment]]:
    """The person's words, and the files that came with them."""
    return _LINE.sub("", message).strip(), [Attachment(*line) for line in _LINE.findall(message)]


def claim(said: object, conversation: UUID, *, acting_user: User) -> None:
    """From now on, only this conversation's tools can open the attachments that `said` is the first to name."""
    if named := REFERENCE.findall(str(said)):
        unclaimed = StoredFile.objects.filter(pk__in=named, user=acting_user, call=None, conversation=None)
        unclaimed.update(conversation=conversation)
