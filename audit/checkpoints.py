"""Signed notes of the chain's last event. Kept outside the database, they show if the chain's end is cut off."""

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
    found = {_read(line, line_number) for line_number, line in enumerate(lines, 1) if line.strip()}
    if not found:
        raise BadCheckpoint("It holds no checkpoint.")
    return found


def _read(line: str, line_number: int) -> tuple[int, str]:
    try:
        checkpoint = json.loads(line)
        is_signed = any(
            checkpoint["signature"] == _signature(checkpoint["events"], checkpoint["seal"], checkpoint["taken"], key)
            for key in settings.AUDIT_KEYS
        )
    except (ValueError, KeyError, TypeError, RecursionError):
        raise BadCheckpoint(f"Line {line_number} is not a checkpoint.") from None
    if not is_signed:
        raise BadCheckpoint(f"The checkpoint on line {line_number} was changed, or signed with another key.")
    return checkpoint["events"], checkpoint["seal"]


def _signature(number: int, seal: str, taken: str, key: str = "") -> str:
    # The prefix keeps a seal or a digest, which are hashes of JSON, from passing for a signature.
    return keyed_hash(f"checkpoint {json.dumps([number, seal, taken])}", key)
