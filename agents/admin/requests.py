"""Every request that left for a model provider."""

from typing import Any

from django.contrib import admin
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from pydantic_core import to_json

from agents.models import Exchange
from agents.trace import unpacked
from permissions.review_admin import SentAdmin


@admin.register(Exchange)
class ExchangeAdmin(SentAdmin):
    list_display = ["created_at", "person", "profile", "size", "input_tokens", "error"]
    list_select_related = ["task__user"]
    search_fields = ["task__user__username__exact"]
    search_help_text = _("A username")

    def sent_in(self, row: Exchange) -> Any:
        return unpacked(row)["sent"]

    @admin.display(description=_("Person"))
    def person(self, row: Exchange) -> str:
        return row.task.user.username

    @admin.display(description=_("Profile"))
    def profile(self, row: Exchange) -> str:
        return row.model

    @admin.display(description=_("Size"))
    def size(self, row: Exchange) -> str | None:
        return gettext("%s bytes") % f"{len(to_json(self.sent_in(row))):,}" if row.packed else None
