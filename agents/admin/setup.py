from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest

from agents.llm.base import ModelError, Prompt, UserMessage
from agents.llm.choice import connect, endpoint_of
from agents.models import ModelProfile, Route
from audit.admin_base import AuditedAdmin
from permissions.forms import TokenForm

_PING = {"name": "ping", "description": "Checks the line.", "parameters": {"type": "object", "properties": {}}}


class ModelProfileForm(TokenForm):
    address_fields = ("base_url",)

    def clean_departments(self) -> Any:
        departments = self.cleaned_data["departments"]
        others = ModelProfile.objects.exclude(pk=self.instance.pk).filter(departments__in=departments)
        if taken := others.values_list("departments__name", "name").first():
            raise forms.ValidationError(f"{taken[0]} already uses {taken[1]}.")
        return departments

    def clean_parameters(self) -> Any:
        return self.cleaned_data["parameters"] or {}


@admin.register(ModelProfile)
class ModelProfileAdmin(AuditedAdmin):
    form = ModelProfileForm
    list_display = ["name", "model", "base_url", "is_default", "fallback"]
    autocomplete_fields = ["departments"]
    actions = ["test"]
    fieldsets = [
        (None, {"fields": ["name", "base_url", "new_token", "model", "protocol"]}),
        ("Who uses it", {"fields": ["is_default", "departments", "fallback"]}),
        ("Limits and cost", {"fields": ["at_once", "prompt_tokens", "input_price", "output_price", "parameters"]}),
    ]

    @admin.action(description="Test model", permissions=["change"])
    def test(self, request: HttpRequest, queryset: QuerySet[ModelProfile]) -> None:
        prompt = Prompt("This is a connection test.", [UserMessage("Call the tool ping.")], [_PING])
        for profile in queryset:
            try:
                calls_tools = connect(endpoint_of(profile)).reply(prompt, lambda _: None).requests
                problem = "" if calls_tools else "It answers, but did not call a tool. Is tool calling turned on?"
            except ModelError as error:
                problem = str(error)
            level = messages.WARNING if problem else messages.SUCCESS
            self.message_user(request, f"{profile}: {problem or 'It answers and calls tools.'}", level)


@admin.register(Route)
class RouteAdmin(AuditedAdmin):
    list_display = ["__str__", "advice"]
