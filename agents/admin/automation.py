from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminCheckboxSelectMultipleWidget

from agents.automation.schedules.changes import set_paused
from agents.models import Schedule, Specialist
from audit.admin.base import AuditedAdmin, ReadOnlyAdmin
from common.translation.sentences import translated
from tools.catalogue.registry import all_tools


class SpecialistForm(forms.ModelForm[Any]):
    groups = forms.MultipleChoiceField(
        label=_("Groups"), required=False, widget=UnfoldAdminCheckboxSelectMultipleWidget
    )
    single_tools = forms.CharField(
        label=_("Single tools"), required=False, help_text=_("Further tools by name, separated by commas.")
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        groups = sorted({tool.group for tool in all_tools().values()})
        self.fields["groups"].choices = [(group, translated(group.capitalize())) for group in groups]  # type: ignore[attr-defined]
        self.fields["single_tools"].widget = self.fields["good_for"].widget
        single = [name for name in self.instance.tools if name in all_tools()]
        self.initial |= {"groups": self.instance.tools, "single_tools": ", ".join(single)}  # type: ignore[operator]

    def clean_single_tools(self) -> list[str]:
        names: list[str] = self.cleaned_data["single_tools"].replace(",", " ").split()
        if unknown := [name for name in names if name not in all_tools()]:
            raise forms.ValidationError(_("There is no tool %s.") % unknown[0])
        return names


@admin.register(Specialist)
class SpecialistAdmin(AuditedAdmin):
    form = SpecialistForm
    list_display = ["name", "good_for", "may_write", "enabled"]
    fields = ["name", "good_for", "instructions", "groups", "single_tools", "may_write", "collections", "enabled"]
    autocomplete_fields = ["collections"]

    def save_model(self, request: Any, obj: Specialist, form: Any, change: bool) -> None:
        obj.tools = [*form.cleaned_data["groups"], *form.cleaned_data["single_tools"]]
        obj.keeps_to_collections = bool(form.cleaned_data["collections"])
        super().save_model(request, obj, form, change)


@admin.register(Schedule)
class ScheduleAdmin(ReadOnlyAdmin):
    """Without names and requests, which are the employees' own text."""

    list_display = fields = ["id", "owner", "kind", "next_at", "failures", "created_at"]
    list_filter = ["kind"]
    search_fields = ["owner__username", "owner__name"]
    actions = ["pause"]

    @admin.action(description=_("Pause, and tell the owner"), permissions=["view"])
    def pause(self, request: Any, queryset: QuerySet[Schedule]) -> None:
        for schedule in queryset:
            set_paused(schedule.pk, True, acting_user=request.user)
