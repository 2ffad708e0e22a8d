"""The one way in which details leave the audit trail, and the record of other clean-ups."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.contrib.auth.base_user import AbstractBaseUser
from django.db import transaction
from django.db.models import CharField, QuerySet, Value
from django.db.models.functions import Concat

from audit.chain import record
from audit.models import Event, Payload
from privacy.redaction import Verbatim

ERASE = "audit.erase"
RETENTION = "retention:1"
DETAILS_AT_ONCE = 2000


def erasable(events: QuerySet[Event]) -> QuerySet[Event, int]:
    """The numbers of those that still have details. An erasure keeps its own, which account for the others."""
    return events.filter(payload__isnull=False).exclude(action=ERASE).order_by("number").values_list("pk", flat=True)


def targets_of(rows: QuerySet[Any]) -> list[str]:
    """How the chain names these rows."""
    named = Concat(Value(f"{rows.model._meta.model_name}:"), "pk", output_field=CharField())
    return list(rows.values_list(named, flat=True))


def erase_details(numbers: Sequence[int], cause: str, *, acting_user: AbstractBaseUser | None) -> None:
    """The database lets details go only while the newest event is an erasure that lists them."""
    for start in range(0, len(numbers), DETAILS_AT_ONCE):
        batch = list(numbers[start : start + DETAILS_AT_ONCE])
        with transaction.atomic():
            record(ERASE, cause, {"events": batch}, actor=acting_user)
            Payload.objects.filter(event__in=batch).delete()


def record_clean_up(kind: str, removed: int | Sequence[object], before: datetime) -> int:
    """`removed` is a count, or a list of names if those are worth recording. Returns the count."""
    count = removed if isinstance(removed, int) else len(removed)
    if count:
        details: dict[str, Any] = {kind: count, "before": before}
        if not isinstance(removed, int):
            details["removed"] = [Verbatim(name) for name in removed]
        record("retention.remove", RETENTION, details, actor=None)
    return count
