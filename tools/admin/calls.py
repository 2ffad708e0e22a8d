from django.contrib import admin

from audit.admin_base import ReadOnlyAdmin
from tools.models import Call, Confirmation


@admin.register(Call)
class CallAdmin(ReadOnlyAdmin):
    """Results stay out: they hold rows that only their caller had the right to see."""

    list_display = ["created_at", "user", "tool", "effect", "status", "error_code", "duration_ms"]
    fields = [*list_display, "id", "run", "version"]
    list_filter = ["status", "effect", "tool"]
    list_select_related = ["user"]
    search_fields = ["user__username__exact"]
    ordering = ["-created_at"]

    @admin.display
    def error_code(self, call: Call) -> str:
        return call.error.get("code", "")


@admin.register(Confirmation)
class ConfirmationAdmin(ReadOnlyAdmin):
    list_display = ["created_at", "call", "status", "decided_by", "decided_at"]
    fields = [*list_display, "expires_at", "digest"]
    list_filter = ["status"]
    list_select_related = ["call__user", "decided_by"]
    ordering = ["-created_at"]
