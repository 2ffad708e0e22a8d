from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from unfold.widgets import UnfoldAdminPasswordWidget

from audit.admin_base import AuditedAdmin, ReadOnlyAdmin
from tools.models import Call, Confirmation, Connection, ToolSwitch
from tools.registry import all_tools


def _declared(name: str) -> Any:
    return admin.display(description=name)(lambda switch: getattr(all_tools()[switch.name], name) or "-")


@admin.register(ToolSwitch)
class ToolAdmin(AuditedAdmin):
    list_display = ["name", *map(_declared, ["effect", "group", "label", "system"]), "enabled"]
    readonly_fields = ["name", *map(_declared, ["description", "effect", "version", "label", "system"])]

    def get_queryset(self, request: HttpRequest) -> QuerySet[ToolSwitch]:
        return ToolSwitch.objects.filter(name__in=all_tools())

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class ConnectionForm(forms.ModelForm[Connection]):
    new_token = forms.CharField(
        label="Bearer token",
        required=False,
        widget=UnfoldAdminPasswordWidget(attrs={"autocomplete": "new-password"}),
        help_text="Stored encrypted and never shown. Leave it empty to keep the present one.",
    )

    def clean_new_token(self) -> str:
        token: str = self.cleaned_data["new_token"]
        # Otherwise, pointing the address at one's own server would reveal the stored token.
        if not token and self.instance.encrypted_token and "base_url" in self.changed_data:
            raise forms.ValidationError("Enter the token again when you change the address.")
        return token


@admin.register(Connection)
class ConnectionAdmin(AuditedAdmin):
    form = ConnectionForm
    list_display = ["system", "base_url"]

    def save_model(self, request: HttpRequest, obj: Connection, form: Any, change: bool) -> None:
        if token := form.cleaned_data["new_token"]:
            obj.token = token
        super().save_model(request, obj, form, change)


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
