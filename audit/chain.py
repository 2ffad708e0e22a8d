"""The append-only, keyed hash chain."""

import hmac
import json
from dataclasses import dataclass
from datetime import UTC
from typing import Any

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser
from django.core.serializers.json import DjangoJSONEncoder
from django.db import connection, transaction
from django.utils import timezone

from audit.models import Event, Payload
from audit.redaction import redact

# No username may contain brackets, so nobody can pass for it.
SYSTEM = "(system)"
CHAIN_LOCK = 0x574D_4155


class BrokenChain(Exception):
    pass


@dataclass(frozen=True)
class WholeChain:
    events: int
    erased_payloads: int


def record(action: str, target: str, details: dict[str, Any], *, actor: AbstractBaseUser | None) -> Event:
    """Appends an event in the caller's transaction.

    The chain stays locked until that transaction ends, so take row locks and do slow work first.
    """
    payload = json.dumps(redact(details), cls=DjangoJSONEncoder, ensure_ascii=False)
    with transaction.atomic(savepoint=False):
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [CHAIN_LOCK])
        number, previous_seal = Event.objects.values_list("number", "seal").first() or (0, "")
        event = Event(
            number=number + 1,
            at=timezone.now(),
            actor=actor.get_username() if actor else SYSTEM,
            action=action,
            target=target,
            payload_digest=_keyed_hash(payload),
        )
        event.seal = _seal(event, previous_seal)
        event.save(force_insert=True)
        Payload.objects.create(event=event, json=payload)
    return event


def verify() -> WholeChain:
    count = erased = 0
    previous_seal = ""
    for event in Event.objects.select_related("payload").order_by("number").iterator():
        count += 1
        if event.number != count:
            raise BrokenChain(f"Event {count} is missing.")
        if event.seal != _seal(event, previous_seal):
            raise BrokenChain(f"Event {count} was changed, moved, or sealed with another key.")
        if not hasattr(event, "payload"):
            erased += 1
        elif event.payload_digest != _keyed_hash(event.payload.json):
            raise BrokenChain(f"The details of event {count} were changed.")
        previous_seal = event.seal
    return WholeChain(count, erased)


def _seal(event: Event, previous_seal: str) -> str:
    at = event.at.astimezone(UTC).isoformat()
    return _keyed_hash(
        json.dumps([previous_seal, event.number, at, event.actor, event.action, event.target, event.payload_digest])
    )


def _keyed_hash(text: str) -> str:
    return hmac.new(settings.AUDIT_KEY.encode(), text.encode(), "sha256").hexdigest()
