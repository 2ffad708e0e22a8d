"""The append-only, keyed hash chain."""

import hmac
import json
from datetime import UTC, datetime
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
            payload_digest=keyed_hash(payload),
        )
        event.seal = seal_of(previous_seal, event.number, event.at, event.actor, action, target, event.payload_digest)
        event.save(force_insert=True)
        Payload.objects.create(event=event, json=payload)
    return event


def seal_of(previous_seal: str, number: int, at: datetime, actor: str, action: str, target: str, digest: str) -> str:
    return keyed_hash(
        json.dumps([previous_seal, number, at.astimezone(UTC).isoformat(), actor, action, target, digest])
    )


def keyed_hash(text: str) -> str:
    return hmac.digest(settings.AUDIT_KEY.encode(), text.encode(), "sha256").hex()
