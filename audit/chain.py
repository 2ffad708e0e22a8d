"""The append-only, keyed hash chain."""

import hmac
import json
from datetime import UTC
from typing import Any

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser
from django.core.serializers.json import DjangoJSONEncoder
from django.db import connection, transaction
from django.utils import timezone

from audit.models import Event, Payload
from privacy.redaction import redact

# No username may contain brackets, so nobody can pass for it.
SYSTEM = "(system)"
CHAIN_LOCK = 0x574D_4155
# Two statements, so that the second sees what was committed while the first waited.
_LOCK_AND_READ_THE_END = (
    f"SELECT pg_advisory_xact_lock({CHAIN_LOCK}); SELECT number, seal FROM audit_event ORDER BY number DESC LIMIT 1"
)


def record(action: str, target: str, details: dict[str, Any], *, actor: AbstractBaseUser | None) -> Event:
    """Appends an event in the caller's transaction.

    The chain stays locked until that transaction ends, so take row locks and do slow work first.
    """
    payload = json.dumps(redact(details), cls=DjangoJSONEncoder, ensure_ascii=False)
    with transaction.atomic(savepoint=False):
        with connection.cursor() as cursor:
            cursor.execute(_LOCK_AND_READ_THE_END)
            cursor.nextset()
            number, previous_seal = cursor.fetchone() or (0, "")
        event = Event(
            number=number + 1,
            at=timezone.now(),
            actor=actor.get_username() if actor else SYSTEM,
            action=action,
            target=target,
            payload_digest=keyed_hash(payload),
        )
        event.seal = seal_of(previous_seal, event)
        event.save(force_insert=True)
        Payload.objects.create(event=event, json=payload)
    return event


def seal_of(previous_seal: str, event: Any, key: str = "") -> str:
    at = event.at.astimezone(UTC).isoformat()
    sealed = [previous_seal, event.number, at, event.actor, event.action, event.target, event.payload_digest]
    return keyed_hash(json.dumps(sealed), key)


def keyed_hash(text: str, key: str = "") -> str:
    return hmac.digest((key or settings.AUDIT_KEYS[0]).encode(), text.encode(), "sha256").hex()
