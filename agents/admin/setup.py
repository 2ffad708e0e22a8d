from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from agents.llm.endpoints import endpoint_of
from agents.llm.health_check import WORKS, problem_with
from agents.models import ModelProfile, Route
from audit.admin.base import AuditedAdmin
from common.translation.sentences import translated
from permissions.admin.environments import EnvironmentAdmin
from permissions.sign_in.forms import TokenForm


class ModelProfileForm(TokenForm):
    address_fields = ("base_url",)

    def clean_departments(self) -> Any:
        departments = self.cleaned_data["departments"]
        others = ModelProfile.objects.exclude(pk=self.instance.pk).filter(departments__in=departments)
        if taken := others.values_list("departments__name", "name").first():
            raise forms.ValidationError(
                _("%(department)s already uses %(profile)s.") % {"department": taken[0], "profile": taken[1]}
            )
        return departments

    def clean_parameters(self) -> Any:
        return self.cleaned_data["parameters"] or {}


@admin.register(ModelProfile)
class ModelProfileAdmin(EnvironmentAdmin):
    form = ModelProfileForm
    list_display = ["name", "model", "base_url", "is_default", "fallback", "made_for"]
    autocomplete_fields = ["departments"]
    actions = ["test", "adopt_here"]
    fieldsets = [
        (None, {"fields": ["name", "base_url", "new_token", "model", "protocol"]}),
        (_("Who uses it"), {"fields": ["is_default", "departments", "fallback"]}),
        (_("Limits and cost"), {"fields": ["at_once", "prompt_tokens", "input_price", "output_price", "parameters"]}),
    ]

    @admin.action(description=_("Test model"), permissions=["change"])
    def test(self, request: HttpRequest, queryset: QuerySet[ModelProfile]) -> None:
        for profile in queryset:
            not_set_up = _("It is not set up for this environment.")
            problem = problem_with(endpoint_of(profile)) if profile.is_usable else not_set_up
            level = messages.WARNING if problem else messages.SUCCESS
            self.message_user(request, f"{profile}: {translated(str(problem or WORKS))}", level)


@admin.register(Route)
class RouteAdmin(AuditedAdmin):
    list_display = ["__str__", "advice"]
