import json

from django.contrib import admin
from django.utils.html import format_html

from audit.admin_base import ReadOnlyAdmin
from audit.models import Event


@admin.register(Event)
class EventAdmin(ReadOnlyAdmin):
    list_display = ["number", "at", "actor", "action", "target"]
    list_filter = ["action"]
    search_fields = ["actor__exact", "target__startswith"]
    search_help_text = "A username, or the start of a target"
    show_full_result_count = False
    fields = ["number", "at", "actor", "action", "target", "details", "seal"]

    @admin.display
    def details(self, event: Event) -> str:
        if not hasattr(event, "payload"):
            return "Erased"
        pretty = json.dumps(json.loads(event.payload.json), indent=2, ensure_ascii=False)
        return format_html('<pre style="white-space: pre-wrap">{}</pre>', pretty)
