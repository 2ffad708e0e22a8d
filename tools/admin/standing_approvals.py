from typing import Any

from django import forms
from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from unfold.widgets import UnfoldAdminSelectWidget

from audit.admin.base import AuditedAdmin, ReadOnlyAdmin
from tools.approvals import standing_approvals
from tools.catalogue.registry import all_tools, write_choices
from tools.models import StandingApproval, StandingTool


class StandingToolForm(forms.ModelForm[Any]):
    tool = forms.ChoiceField(label=_("Tool"), choices=write_choices, widget=UnfoldAdminSelectWidget)

    def clean_may_vary(self) -> str:
        names = StandingTool(may_vary=self.cleaned_data["may_vary"]).varying
        if tool := all_tools().get(self.cleaned_data.get("tool", "")):
            known = [name for name in tool.schema["properties"] if name != tool.connection_argument]
            if set(names) - set(known):
                raise forms.ValidationError(_("Choose among: %s.") % (", ".join(known) or _("none")))
        return ", ".join(names)


@admin.register(StandingTool)
class StandingToolAdmin(AuditedAdmin):
    form = StandingToolForm
    list_display = ["tool", "may_vary"]


@admin.register(StandingApproval)
class StandingApprovalAdmin(ReadOnlyAdmin):
    list_display = fields = ["user", "tool", "times_a_day", "max_amount", "created_at", "ends_at", "revoked_at"]
    list_filter = ["tool"]
    actions = ["revoke"]

    @admin.action(description=pgettext_lazy("an approval", "Revoke"), permissions=["view"])
    @transaction.atomic
    def revoke(self, request: Any, queryset: QuerySet[StandingApproval]) -> None:
        for approval in list(queryset.order_by("pk").select_for_update(no_key=True, of=["self"])):
            standing_approvals.revoke(approval, acting_user=request.user)
