"""Every request that left for a model provider."""

from typing import Any

from django.contrib import admin
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from pydantic_core import to_json

from agents.models import Exchange, Task
from agents.runtime.trace import reviewable_by, unpacked
from permissions.admin.reviews import SentAdmin
from permissions.models import User


@admin.register(Exchange)
class ExchangeAdmin(SentAdmin):
    list_display = ["created_at", "person", "profile", "size", "input_tokens", "error"]
    list_select_related = ["task__user"]
    search_fields = ["task__user__username__exact"]
    search_help_text = _("A username")

    def may_review(self, user: User, row: Exchange) -> bool:
        return reviewable_by(user).filter(pk=row.task_id).exists()

    @admin.display(description=_("Content"))
    def closed(self, row: Exchange) -> str:
        if row.task.conversation.deleted_at and row.task.origin != Task.Origin.TRIAL:
            return gettext("Its owner has deleted this conversation.")
        return str(super().closed(row))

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
