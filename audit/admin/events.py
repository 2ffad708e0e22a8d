from typing import Any

from django.contrib import admin
from django.db import connection
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from audit.admin.base import LongListAdmin, filter_among
from audit.chain import record
from audit.models import Event

# The distinct actions, found by jumping through the index and not by reading every row.
_ACTIONS = """
WITH RECURSIVE found(action) AS (
    SELECT min(action) FROM audit_event
    UNION ALL SELECT (SELECT min(action) FROM audit_event WHERE action > found.action)
    FROM found WHERE action IS NOT NULL
) SELECT action FROM found WHERE action IS NOT NULL
"""


def _actions() -> list[str]:
    with connection.cursor() as cursor:
        cursor.execute(_ACTIONS)
        return [action for (action,) in cursor]


@admin.register(Event)
class EventAdmin(LongListAdmin):
    list_display = ["number", "at", "actor", "action", "target"]
    list_filter = [filter_among("action", _("action"), _actions)]
    search_fields = ["actor__exact", "target__startswith"]
    search_help_text = _("A username, or the start of a target")
    fields = ["number", "at", "actor", "action", "target", "details", "seal"]

    def get_changelist_instance(self, request: Any) -> Any:
        found = super().get_changelist_instance(request)
        record("audit.search", "audit:admin", {"query": request.GET.dict()}, actor=request.user)
        return found

    def get_object(self, request: Any, object_id: str, from_field: str | None = None) -> Any:
        if event := super().get_object(request, object_id, from_field):
            record("audit.view", f"event:{event.pk}", {}, actor=request.user)
        return event

    @admin.display(description=_("Details"))
    def details(self, event: Event) -> str:
        if not hasattr(event, "payload"):
            return gettext("Erased")
        return format_html('<pre style="white-space: pre-wrap">{}</pre>', event.payload.indented)
