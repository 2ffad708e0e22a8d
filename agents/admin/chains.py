from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.contrib import admin
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from pydantic import ValidationError as SchemaError
from unfold.admin import StackedInline
from unfold.widgets import UnfoldAdminSelectWidget

from agents.chains.tools import fields_of
from agents.models import Chain, ChainStep
from agents.playbooks import yaml_files
from agents.playbooks.definitions import check_call, input_values, require_names
from agents.playbooks.values import DAY_NAMES, paths_in
from agents.stopping import Stopped
from audit.admin_base import AuditedAdmin
from tools.labels import declare_labels
from tools.plugin import ToolError
from tools.registry import Offer, all_tools, write_choices
from tools.sentences import translated

EXAMPLE = "- {name: item, description: What is needed}\n- {name: amount, type: number}\n"
TAKEN = {"request", "requester", "replaces", *DAY_NAMES}


class ChainForm(forms.ModelForm[Any]):
    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if name != self.instance.name and Chain(name=name).tool_name in all_tools():
            raise forms.ValidationError(_("There is already a tool of that name."))
        return name

    def clean_fields(self) -> str:
        text: str = self.cleaned_data["fields"]
        try:
            fields = fields_of(text)
            input_values([one for one in fields if one.default is not None], {}, {}, ZoneInfo("UTC"))
        except SchemaError as error:
            first = error.errors()[0]
            raise forms.ValidationError(f"{'.'.join(map(str, first['loc']))}: {translated(first['msg'])}") from None
        except ToolError as error:
            raise forms.ValidationError(translated(str(error))) from None
        names = [one.name for one in fields]
        if len(set(names) - TAKEN) < len(names):
            raise forms.ValidationError(_("Each field needs a name of its own, and not request, requester or a day's."))
        return text


class StepForm(forms.ModelForm[Any]):
    tool = forms.ChoiceField(
        label=_("Tool"),
        choices=lambda: [("", _("None: only an approval")), *write_choices()],
        required=False,
        widget=UnfoldAdminSelectWidget,
    )


class Steps(forms.BaseInlineFormSet[Any, Any, Any]):
    def clean(self) -> None:
        if any(self.errors) or not self.instance.fields:
            return
        fields = {one.name: one for one in fields_of(self.instance.fields)}
        steps = [form.instance for form in self.forms if form.cleaned_data and not form.cleaned_data.get("DELETE")]
        offers = {name: Offer(tool) for name, tool in all_tools().items()}
        if not steps:
            raise forms.ValidationError(_("A chain needs a step."))
        for step in steps:
            made = {f"stage_{one.stage}" for one in steps if one.stage < step.stage and one.tool}
            try:
                if step.above is not None and ("amount" not in fields or fields["amount"].type != "number"):
                    raise Stopped(gettext("a limit needs a field named amount, of the type number."))
                if not isinstance(arguments := yaml_files.load(step.arguments) or {}, dict):
                    raise Stopped(gettext("write the arguments as lines of name: value."))
                if any("." in path for path in paths_in(arguments)):
                    raise Stopped(gettext("a placeholder here is a plain name."))
                require_names(paths_in(arguments), {*fields, *made, *TAKEN} - {"replaces"})
                if step.tool:
                    check_call(step.tool, arguments, offers)
            except Stopped as error:
                raise forms.ValidationError(f"{step.name}: {translated(str(error))}") from None


# Unfold would head each step with its `__str__`, which is the audit trail's English summary.
ChainStep.get_inline_title = lambda step: f"{step.stage}. {step.name}"  # type: ignore[attr-defined]


class StepInline(StackedInline):
    model, form, formset, extra = ChainStep, StepForm, Steps, 0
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
