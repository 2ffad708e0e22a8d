from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.defaultfilters import linebreaksbr

from audit.admin_base import AuditedAdmin
from tools.models import ToolSwitch
from tools.registry import coded_tools


def _declared(name: str) -> Any:
    return admin.display(description=name)(lambda switch: getattr(coded_tools()[switch.name], name) or "-")


@admin.register(ToolSwitch)
class ToolAdmin(AuditedAdmin):
    list_display = ["name", *map(_declared, ["effect", "group", "label", "version"]), "system", "enabled"]
    readonly_fields = ["name", *map(_declared, ["description", "effect", "version", "label"]), "system", "changes"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[ToolSwitch]:
        return ToolSwitch.objects.filter(name__in=coded_tools())

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @admin.display
    def system(self, switch: ToolSwitch) -> str:
        system = coded_tools()[switch.name].system
        return system.title if system else "-"

    @admin.display
    def changes(self, switch: ToolSwitch) -> str:
        notes = "\n".join(f"{version}: {note}" for version, note in coded_tools()[switch.name].changes.items())
        return linebreaksbr(notes or "-", autoescape=True)
