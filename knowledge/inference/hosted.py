"""What goes to a hosted embedding and reranking service is masked, and put on record, first."""

import zlib
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Max, Q
from django.utils import timezone
from pydantic_core import to_json

from audit.erasing import record_clean_up
from knowledge.models import InferenceRequest
from permissions.directory.names import directory
from privacy.masking import Masks
from privacy.names import key_of
from privacy.patterns import PERSON
from privacy.placeholders import SHORT_DIGITS

KEPT_REQUESTS, KEPT_DAYS = 5000, 30


class _SearchMasks(Masks):
    """Nothing is restored, so all spellings of a value can share one placeholder, in documents and queries alike."""

    digits = SHORT_DIGITS  # As in the vectors that are stored.

    def __init__(self) -> None:
        self.people = directory()
        super().__init__("inference", self.people)

    def placeholder(self, kind: str, value: str) -> str:
        key = key_of(value)
        if kind in ("PHONE", "CARD", "ID"):
            key = "".join(filter(str.isalnum, key))[-10 if kind == "PHONE" else 0 :]  # With or without +86.
        return super().placeholder(kind, self.people.names.value_of.get(key, key) if kind == PERSON else key)


def mask_and_record(path: str, body: dict[str, Any]) -> dict[str, Any]:
    masks = _SearchMasks()
    body = body | {name: masks.mask(body[name]) for name in ("input", "query", "documents") if name in body}
    sent = to_json(body)
    row = InferenceRequest.objects.create(path=path, model=body["model"], size=len(sent), packed=zlib.compress(sent, 1))
    if row.pk % max(KEPT_REQUESTS // 10, 1) == 0:  # Not each time, since each clean-up is an event.
        delete_old_requests()
    return body


@transaction.atomic
def delete_old_requests() -> None:
    latest = InferenceRequest.objects.aggregate(latest=Max("pk", default=0))["latest"]
    before = timezone.now() - timedelta(KEPT_DAYS)
    old = InferenceRequest.objects.filter(Q(pk__lte=latest - KEPT_REQUESTS) | Q(created_at__lt=before))
    # A search must not wait for an indexer that is deleting the same rows.
    count, _ = InferenceRequest.objects.filter(pk__in=old.select_for_update(skip_locked=True).values("pk")).delete()
    record_clean_up("requests to a hosted search service", count, before)
