from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from audit.admin_base import AuditedAdmin, ReadOnlyAdmin
from permissions.forms import TokenForm
from tools.models import Call, Confirmation, Connection, ToolSwitch
from tools.registry import coded_tools


def _declared(name: str) -> Any:
    return admin.display(description=name)(lambda switch: getattr(coded_tools()[switch.name], name) or "-")


@admin.register(ToolSwitch)
class ToolAdmin(AuditedAdmin):
    list_display = ["name", *map(_declared, ["effect", "group", "label", "system"]), "enabled"]
    readonly_fields = ["name", *map(_declared, ["description", "effect", "version", "label", "system"])]

    def get_queryset(self, request: HttpRequest) -> QuerySet[ToolSwitch]:
        return ToolSwitch.objects.filter(name__in=coded_tools())

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class ConnectionForm(TokenForm):
    address_fields = ("base_url",)


@admin.register(Connection)
class ConnectionAdmin(AuditedAdmin):
    form = ConnectionForm
    list_display = ["system", "base_url"]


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
