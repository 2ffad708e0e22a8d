from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from audit.admin.base import LongListAdmin, filter_among
from tools.catalogue.registry import all_tools
from tools.models import Call, Confirmation

EFFECTS = {"read": _("read"), "draft": _("draft"), "write": _("write")}


def name_of_effect(effect: str) -> str:
    return str(EFFECTS.get(effect, effect))


@admin.register(Call)
class CallAdmin(LongListAdmin):
    """Results stay out: they hold rows that only their caller had the right to see."""

    list_display = ["created_at", "user", "tool", "its_effect", "status", "error_code", "duration_ms"]
    fields = [*list_display, "id", "run", "version"]
    list_filter = [
        "status",
        filter_among("effect", _("effect"), lambda: EFFECTS, name_of_effect),
        filter_among("tool", _("tool"), lambda: sorted(all_tools())),
    ]
    list_select_related = ["user"]
    search_fields = ["user__username__exact"]
    ordering = ["-created_at"]

    @admin.display(description=_("effect"))
    def its_effect(self, call: Call) -> str:
        return name_of_effect(call.effect)

    @admin.display(description=_("Error code"))
    def error_code(self, call: Call) -> str:
        return call.error.get("code", "")


@admin.register(Confirmation)
class ConfirmationAdmin(LongListAdmin):
    list_display = ["created_at", "call", "status", "decided_by", "decided_at"]
    fields = [*list_display, "expires_at", "digest"]
    list_filter = ["status"]
    list_select_related = ["call__user", "decided_by"]
    ordering = ["-created_at"]
