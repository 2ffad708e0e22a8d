"""Files that a person brings to a conversation. A message names each on a line of its own: `[name, reference]`."""

import re
from dataclasses import dataclass
from uuid import UUID

from permissions.models import User
from tools.models import StoredFile

REFERENCE = re.compile(r"f-[0-9a-f]{10}")
LARGEST_SHOWN_BYTES = 2**20
_LINE = re.compile(rf"^\[(.{{1,255}}), ({REFERENCE.pattern})\]$\n?", re.M)


@dataclass(frozen=True)
class Attachment:
    name: str
    reference: str


def split(message: str) -> tuple[str, list[Attachment]]:
    """The person's words, and the files that came with them."""
    return _LINE.sub("", message).strip(), [Attachment(*line) for line in _LINE.findall(message)]


def small_pictures(files: list[Attachment]) -> set[str]:
    """The references of those that a page can show as they are."""
    if not (pictures := [file.reference for file in files if file.name.lower().endswith((".png", ".jpg", ".jpeg"))]):
        return set()
    return set(StoredFile.objects.filter(pk__in=pictures, size__lte=LARGEST_SHOWN_BYTES).values_list("pk", flat=True))


def claim(said: object, conversation: UUID, *, acting_user: User) -> None:
    """Ties the new attachments that `said` names to this conversation, so that no other can open them."""
    if named := REFERENCE.findall(str(said)):
        unclaimed = StoredFile.objects.filter(pk__in=named, user=acting_user, call=None, conversation=None)
        unclaimed.update(conversation=conversation)
