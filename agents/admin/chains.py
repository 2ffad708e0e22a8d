from typing import Any

from django import forms
from django.contrib import admin
from django.utils.translation import gettext_lazy as _
from unfold.admin import StackedInline
from unfold.widgets import UnfoldAdminSelectWidget

from agents.automation.chains.checks import check_fields, check_steps
from agents.models import Chain, ChainStep
from audit.admin.base import AuditedAdmin
from tools.catalogue.labels import declare_labels
from tools.catalogue.registry import all_tools, write_choices

EXAMPLE = "- {name: item, description: What is needed}\n- {name: amount, type: number}\n"


class ChainForm(forms.ModelForm[Any]):
    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if name != self.instance.name and Chain(name=name).tool_name in all_tools():
            raise forms.ValidationError(_("There is already a tool of that name."))
        return name

    def clean_fields(self) -> str:
        check_fields(self.cleaned_data["fields"])
        return str(self.cleaned_data["fields"])


class StepForm(forms.ModelForm[Any]):
    tool = forms.ChoiceField(
        label=_("Tool"),
        choices=lambda: [("", _("None: only an approval")), *write_choices()],
        required=False,
        widget=UnfoldAdminSelectWidget,
    )


class StepFormSet(forms.BaseInlineFormSet[Any, Any, Any]):
    def clean(self) -> None:
        if any(self.errors) or not self.instance.fields:
            return
        kept = [form.instance for form in self.forms if form.cleaned_data and not form.cleaned_data.get("DELETE")]
        check_steps(self.instance, kept)


# Unfold would head each step with its `__str__`, which is the audit trail's English summary.
ChainStep.get_inline_title = lambda step: f"{step.stage}. {step.name}"  # type: ignore[attr-defined]


class StepInline(StackedInline):
    model, form, formset, extra = ChainStep, StepForm, StepFormSet, 0
    fields = [
        ("stage", "name"),
        "role",
        "above",
        "tool",
        "arguments",
        ("remind_after", "escalate_after", "expire_after"),
    ]
    autocomplete_fields = ["role"]


@admin.register(Chain)
class ChainAdmin(AuditedAdmin):
    form = ChainForm
    inlines = [StepInline]
    list_display = ["title", "name", "version", "enabled"]

    def get_changeform_initial_data(self, request: Any) -> dict[str, Any]:
        return {"fields": EXAMPLE}

    def save_model(self, request: Any, obj: Chain, form: Any, change: bool) -> None:
        obj.version += 1
        super().save_model(request, obj, form, change)
        declare_labels()
