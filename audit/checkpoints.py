"""Signed notes of where the chain stood. Kept out of the database's reach, they show a cut tail."""

import json
from collections.abc import Iterable

from django.conf import settings
from django.utils import timezone

from audit.chain import keyed_hash
from audit.models import Event


class BadCheckpoint(Exception):
    pass


def new_checkpoint() -> str:
    number, seal = Event.objects.values_list("number", "seal").first() or (0, "")
    taken = timezone.now().isoformat(timespec="seconds")
    return json.dumps({"events": number, "seal": seal, "taken": taken, "signature": _signature(number, seal, taken)})


def read_checkpoints(lines: Iterable[str]) -> set[tuple[int, str]]:
    """Each one's event number and seal."""
    found = {_read(line, place) for place, line in enumerate(lines, 1) if line.strip()}
    if not found:
        raise BadCheckpoint("It holds no checkpoint.")
    return found


def _read(line: str, place: int) -> tuple[int, str]:
    try:
        said = json.loads(line)
        is_signed = any(
            said["signature"] == _signature(said["events"], said["seal"], said["taken"], key)
            for key in settings.AUDIT_KEYS
        )
    except (ValueError, KeyError, TypeError, RecursionError):
        raise BadCheckpoint(f"Line {place} is not a checkpoint.") from None
    if not is_signed:
        raise BadCheckpoint(f"The checkpoint on line {place} was changed, or signed with another key.")
    return said["events"], said["seal"]


def _signature(number: int, seal: str, taken: str, key: str = "") -> str:
    # The prefix keeps a seal or a digest, which are hashes of JSON, from passing for a signature.
    return keyed_hash(f"checkpoint {json.dumps([number, seal, taken])}", key)
