"""The latest requests that left for a hosted embedding and reranking service."""

import json
import zlib
from typing import Any

from django.contrib import admin

from knowledge.models import InferenceRequest
from permissions.admin.reviews import SentAdmin


@admin.register(InferenceRequest)
class InferenceRequestAdmin(SentAdmin):
    list_display = ["created_at", "path", "model", "size"]

    def sent_in(self, row: InferenceRequest) -> Any:
        return json.loads(zlib.decompress(row.packed))
