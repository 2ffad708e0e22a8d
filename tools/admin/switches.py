from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.defaultfilters import linebreaksbr
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from audit.admin.base import AuditedAdmin
from common.translation.sentences import translated
from tools.admin.calls import name_of_effect
from tools.catalogue.registry import coded_tools
from tools.models import ToolSwitch
from tools.plugin import Tool


def _declared(title: StrOrPromise, shown: Callable[[Tool], object]) -> Any:
    return admin.display(description=title)(lambda switch: shown(coded_tools()[switch.name]) or "-")


_DESCRIPTION = _declared(_("What the model is told"), lambda tool: tool.description)
_EFFECT = _declared(_("effect"), lambda tool: name_of_effect(tool.effect))
_GROUP = _declared(_("Group"), lambda tool: translated(tool.group.capitalize()))
_LABEL = _declared(_("Permission label"), lambda tool: tool.label)
_VERSION = _declared(_("Version"), lambda tool: tool.version)


@admin.register(ToolSwitch)
class ToolAdmin(AuditedAdmin):
    list_display = ["name", _EFFECT, _GROUP, _LABEL, _VERSION, "system", "enabled"]
    readonly_fields = ["name", _DESCRIPTION, _EFFECT, _VERSION, _LABEL, "system", "changes"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[ToolSwitch]:
        return ToolSwitch.objects.filter(name__in=coded_tools())

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @admin.display(description=_("system"))
    def system(self, switch: ToolSwitch) -> str:
        system = coded_tools()[switch.name].system
        return translated(system.title) if system else "-"

    @admin.display(description=_("Changes"))
    def changes(self, switch: ToolSwitch) -> str:
        notes = "\n".join(f"{version}: {note}" for version, note in coded_tools()[switch.name].changes.items())
        return linebreaksbr(notes or "-", autoescape=True)
