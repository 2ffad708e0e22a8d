"""Admin pages for rows that quote people. Only a reviewer sees the content, and each reading is audited."""

import json
from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from audit.admin.base import LongListAdmin, target_of
from audit.chain import record
from permissions.models import User
from permissions.rights import REVIEW_TASKS, rights_of
from permissions.sign_in.authentication import user_of


class ReviewedAdmin(LongListAdmin):
    content_fields: list[str]
    reading = "request.review"

    def may_review(self, user: User, row: Any) -> bool:
        return REVIEW_TASKS in rights_of(user).labels

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        return [*self.list_display, *(self.content_fields if self.may_review(user_of(request), obj) else ["closed"])]

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *more: Any, **named: Any) -> Any:
        if "closed" not in context["adminform"].fieldsets[0][1]["fields"]:
            record(self.reading, target_of(context["original"]), {}, actor=user_of(request))
        return super().render_change_form(request, context, *more, **named)

    @admin.display(description=_("Content"))
    def closed(self, row: Any) -> str:
        return (
            gettext("You need the label %s to read this. Each reading is recorded in the audit trail.") % REVIEW_TASKS
        )


class SentAdmin(ReviewedAdmin):
    """For requests that were sent to a model provider or a hosted service."""

    ordering = ["-pk"]
    content_fields = ["content"]

    def sent_in(self, row: Any) -> Any:
        """As JSON, or None if it is no longer kept."""
        raise NotImplementedError

    @admin.display(description=_("Content"))
    def content(self, row: Any) -> str:
        if (sent := self.sent_in(row)) is None:
            return gettext("No longer kept")
        return format_html(
            '<pre style="white-space: pre-wrap">{}</pre>', json.dumps(sent, indent=2, ensure_ascii=False)
        )
