"""The pilots' own admin pages."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from unfold import widgets

from agents.models import ModelProfile
from audit.admin.base import AuditedAdmin
from common.translation.sentences import translated
from insights.rollout.pilot_check import notes_on
from knowledge.models import Collection
from permissions.admin.delegated import delegation_of
from permissions.directory.departments import Tree
from permissions.models import Pilot
from tools.catalogue.registry import working_tools


def profile_of(pilot: Pilot) -> ModelProfile | None:
    """A pilot's model is its department's."""
    own = {"departments": pilot.department_id} if pilot.department_id else {"is_default": True}
    return ModelProfile.objects.filter(**own).first() if pilot.pk else None


class PilotForm(forms.ModelForm[Pilot]):
    tool_groups = forms.MultipleChoiceField(
        label=_("Tool groups"),
        required=False,
        widget=widgets.UnfoldAdminCheckboxSelectMultipleWidget,
        help_text=_("If none is ticked, members can use every tool that their roles give them."),
    )
    collections = forms.MultipleChoiceField(
        label=_("Collections"),
        required=False,
        widget=widgets.UnfoldAdminSelect2MultipleWidget,
        help_text=_(
            "Left empty, members can use every collection that is shared with them. They can always use their own."
        ),
    )
    profile = forms.ModelChoiceField(
        ModelProfile.objects.all(),
        label=_("Model"),
        required=False,
        widget=widgets.UnfoldAdminSelectWidget,
        help_text=_("Left empty, the pilot uses the model of the department above, or the default model."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.stage_before, fields = self.instance.stage, dict[str, Any](self.fields)
        groups = {tool.group for tool in working_tools().values()}.union(self.instance.tool_groups)
        fields["tool_groups"].choices = [(group, translated(group.capitalize())) for group in sorted(groups)]
        # A deleted collection stays selected, because an empty selection would open every collection to the pilot.
        gone = dict.fromkeys(map(str, self.instance.collections), gettext("A deleted collection"))
        fields["collections"].choices = (
            gone | {str(one.pk): one.name for one in Collection.objects.order_by("name")}
        ).items()
        fields["stage"].show_hidden_initial = True
        self.initial["profile"] = profile_of(self.instance)

    def clean(self) -> None:
        super().clean()
        department = self.cleaned_data.get("department", self.instance.department)
        within = Tree().subtree(department.pk) if department else None
        members = self.cleaned_data.get("members", ())
        if outside := [one.username for one in members if within and one.department_id not in within]:
            self.add_error("members", gettext("These are not in that department: %s") % ", ".join(outside))
        if "members" in self.changed_data or not self.instance.pk:
            self.instance.keeps_to_members = bool(members)
        if "stage" not in self.changed_data:  # It may have been paused since this page was opened.
            self.cleaned_data["stage"] = self.stage_before
        if self.cleaned_data.get("stage") == Pilot.Stage.PAUSED != self.stage_before:
            self.instance.resumes_as = self.stage_before


@admin.register(Pilot)
class PilotAdmin(AuditedAdmin):
    form = PilotForm
    list_display = ["name", "stage", "monthly_cost", "monthly_tokens", "figures"]
    list_select_related = ["department"]
    autocomplete_fields = ["department", "members"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Pilot]:
        delegation = delegation_of(request)
        return Pilot.objects.filter(department__in=delegation.department_ids) if delegation else Pilot.objects.all()

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return bool(delegation_of(request) or super().has_view_permission(request, obj))

    def get_readonly_fields(self, request: HttpRequest, obj: Pilot | None = None) -> list[str]:
        return ["department", "findings"] if obj else []

    def get_fieldsets(self, request: HttpRequest, obj: Pilot | None = None) -> Any:
        budget = (_("Budget"), {"fields": ["monthly_cost", "monthly_tokens"]})
        if delegation_of(request):
            return [(None, {"fields": ["department", "stage"]}), budget]
        fields = ["department", "stage", "members"]
        return [
            (None, {"fields": ["findings", *fields] if obj else fields}),
            (_("What they work with"), {"fields": ["tool_groups", "collections", "profile"]}),
            budget,
        ]

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        return super().get_form(
            request, obj, change, **kwargs | ({"form": forms.ModelForm} if delegation_of(request) else {})
        )

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        if "profile" in form.changed_data:
            chosen, department = form.cleaned_data["profile"], form.instance.department
            if department:
                ModelProfile.departments.through.objects.filter(department=department).delete()
                if chosen:
                    chosen.departments.add(department)
            elif chosen:
                ModelProfile.objects.update(is_default=False)
                ModelProfile.objects.filter(pk=chosen.pk).update(is_default=True)

    def response_add(self, request: HttpRequest, obj: Pilot, post_url_continue: str | None = None) -> Any:
        if "_save" in request.POST:  # Its page says what is still missing.
            self.message_user(request, gettext("The pilot is saved."), messages.SUCCESS)
            return redirect("admin:permissions_pilot_change", obj.pk)
        return super().response_add(request, obj, post_url_continue)

    def state_of(self, obj: Any) -> dict[str, Any]:
        return super().state_of(obj) | {"model": str(profile_of(obj))}

    @admin.display(description=_("Pilot"))
    def name(self, pilot: Pilot) -> str:
        return str(pilot)

    @admin.display(description=_("Check"))
    def findings(self, pilot: Any) -> str:
        if not hasattr(pilot, "notes"):  # Unfold asks for each read-only value several times.
            pilot.notes = list(notes_on(pilot))
        return render_to_string("console/parts/notes.html", {"notes": pilot.notes})

    @admin.display(description=_("Figures"))
    def figures(self, pilot: Pilot) -> str:
        page = reverse("console:dashboard", query={"department": pilot.department_id or ""})
        return format_html('<a class="text-link" href="{}">{}</a>', page, _("Dashboard"))
