from typing import Any

from django import forms
from django.contrib import admin
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminSelectWidget

from audit.admin.base import AuditedAdmin
from tools.catalogue.registry import all_tools, write_choices
from tools.models import RiskRule


class RiskRuleForm(forms.ModelForm[Any]):
    tool = forms.ChoiceField(
        label=_("Tool"),
        choices=lambda: [("", _("Every write")), *write_choices()],
        required=False,
        widget=UnfoldAdminSelectWidget,
    )

    def clean_argument(self) -> str:
        """A misspelt one would never be found, and the rule would silently not apply."""
        path: str = self.cleaned_data["argument"]
        tool = all_tools().get(self.cleaned_data.get("tool", ""))
        schema = tool.schema if tool else {}
        for name in path.split(".") if path else ():
            if name not in (known := schema.get("properties", {})):
                raise forms.ValidationError(
                    _("Choose a tool and one of its arguments: %s.") % (", ".join(known) or _("none"))
                )
            schema = known[name]
        return path


@admin.register(RiskRule)
class RiskRuleAdmin(AuditedAdmin):
    form = RiskRuleForm
    list_display = ["name", "tool", "test", "limit", "approver"]
    autocomplete_fields = ["approver"]
    conditional_fields = {
        "limit": "test == 'amount' || test == 'recipients'",
        "argument": "test == 'amount'",
        "inside_domains": "test == 'outside'",
    }
