"""Finds changes to the chain that got past the database's triggers."""

from collections.abc import Collection
from dataclasses import dataclass

from django.conf import settings
from django.db import connection, transaction

from audit.chain import keyed_hash, seal_of
from audit.models import Event

TRIGGERS = {
    ("audit_event", "append_only"),
    ("audit_payload", "erase_only"),
    ("audit_payload", "erase_on_record"),
    ("audit_payload", "never_emptied"),
}
EVENTS_AT_ONCE = 500
_ENABLED_TRIGGERS = """
SELECT tgrelid::regclass::text, tgname FROM pg_trigger
WHERE tgrelid IN ('audit_event'::regclass, 'audit_payload'::regclass) AND tgenabled IN ('O', 'A')
"""
_FIRST_UNRECORDED = """
SELECT min(number) FROM (
    SELECT number FROM audit_event EXCEPT SELECT event_id FROM audit_payload
    EXCEPT SELECT json_array_elements_text(audit_payload.json::json -> 'events')::bigint
    FROM audit_event JOIN audit_payload ON event_id = number WHERE action = 'audit.erase'
) unrecorded
"""


class BrokenChain(Exception):
    pass


@dataclass(frozen=True)
class WholeChain:
    events: int
    erased_payloads: int


@transaction.atomic  # Outside a transaction, PostgreSQL would copy all of the cursor's rows first.
def verify(checkpoints: Collection[tuple[int, str]] = ()) -> WholeChain:
    chain, seals = _walk({number for number, _ in checkpoints})
    for number, seal in sorted(checkpoints):
        if number > chain.events:
            raise BrokenChain(f"Its end was cut off: a checkpoint counts {number} events, and {chain.events} are left.")
        if seals[number] != seal:
            raise BrokenChain(f"It was cut and grown again: event {number} is not the one that a checkpoint names.")
    with connection.cursor() as cursor:
        cursor.execute(_FIRST_UNRECORDED)
        if unrecorded := cursor.fetchone()[0]:
            raise BrokenChain(f"The details of event {unrecorded} were deleted with no erasure on record.")
        cursor.execute(_ENABLED_TRIGGERS)
        if missing := TRIGGERS - set(cursor.fetchall()):
            table, trigger = min(missing)
            raise BrokenChain(f"The trigger {trigger} on {table} is missing or disabled.")
    return chain


def _walk(wanted: set[int]) -> tuple[WholeChain, dict[int, str]]:
    """Checks every link, and returns the seals of the wanted events. No event may use an older key than the last."""
    count = erased = 0
    previous_seal, seals, keys = "", {0: ""}, list(settings.AUDIT_KEYS)
    rows = Event.objects.order_by("number").values_list(
        "number", "at", "actor", "action", "target", "payload_digest", "seal", "payload__json", named=True
    )
    for event in rows.iterator(EVENTS_AT_ONCE):
        count += 1
        if event.number != count:
            raise BrokenChain(f"Event {count} is missing.")
        while keys and event.seal != seal_of(previous_seal, event, keys[-1]):
            keys.pop()
        if not keys:
            raise BrokenChain(f"Event {count} was changed, moved, or sealed with another key.")
        if event.payload__json is None:
            erased += 1
        elif event.payload_digest != keyed_hash(event.payload__json, keys[-1]):
            raise BrokenChain(f"The details of event {count} were changed.")
        if count in wanted:
            seals[count] = event.seal
        previous_seal = event.seal
    if count and keys[1:]:
        raise BrokenChain("Its end was cut off, or is sealed with a key that has been replaced.")
    return WholeChain(count, erased), seals


def is_sealed_with_our_keys() -> bool:
    """Whether the last event was sealed with one of this installation's keys."""
    latest = list(Event.objects.all()[:2])
    previous_seal = latest[1].seal if latest[1:] else ""
    return not latest or latest[0].seal in (seal_of(previous_seal, latest[0], key) for key in settings.AUDIT_KEYS)
