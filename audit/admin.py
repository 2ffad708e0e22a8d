from typing import Any

from django.contrib import admin
from django.utils.html import format_html

from audit.admin_base import ReadOnlyAdmin
from audit.chain import record
from audit.models import Event


@admin.register(Event)
class EventAdmin(ReadOnlyAdmin):
    list_display = ["number", "at", "actor", "action", "target"]
    list_filter = ["action"]
    search_fields = ["actor__exact", "target__startswith"]
    search_help_text = "A username, or the start of a target"
    show_full_result_count = False
    fields = ["number", "at", "actor", "action", "target", "details", "seal"]

    def get_changelist_instance(self, request: Any) -> Any:
        found = super().get_changelist_instance(request)
        record("audit.search", "audit:admin", {"query": request.GET.dict()}, actor=request.user)
        return found

    def get_object(self, request: Any, object_id: str, from_field: str | None = None) -> Any:
        if event := super().get_object(request, object_id, from_field):
            record("audit.view", f"event:{event.pk}", {}, actor=request.user)
        return event

    @admin.display
    def details(self, event: Event) -> str:
        if not hasattr(event, "payload"):
            return "Erased"
        return format_html('<pre style="white-space: pre-wrap">{}</pre>', event.payload.indented)
