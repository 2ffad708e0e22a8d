"""Every request that left for a model provider."""

from typing import Any

from django.contrib import admin
from pydantic_core import to_json

from agents.models import Exchange
from agents.trace import unpacked
from permissions.review_admin import SentAdmin


@admin.register(Exchange)
class ExchangeAdmin(SentAdmin):
    list_display = ["created_at", "person", "profile", "size", "input_tokens", "error"]
    list_select_related = ["task__user"]
    search_fields = ["task__user__username__exact", "model__exact"]
    search_help_text = "A username, or a profile's name"

    def sent_in(self, row: Exchange) -> Any:
        return unpacked(row)["sent"]

    @admin.display
    def person(self, row: Exchange) -> str:
        return row.task.user.username

    @admin.display
    def profile(self, row: Exchange) -> str:
        return row.model

    @admin.display
    def size(self, row: Exchange) -> str | None:
        return f"{len(to_json(self.sent_in(row))):,} bytes" if row.packed else None
