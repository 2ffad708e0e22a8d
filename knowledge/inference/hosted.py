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
from privacy.search import SearchMasker

KEPT_REQUESTS, KEPT_DAYS = 5000, 30


def mask_and_record(path: str, body: dict[str, Any]) -> dict[str, Any]:
    masker = SearchMasker(directory())
    body = body | {name: masker.mask(body[name]) for name in ("input", "query", "documents") if name in body}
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
