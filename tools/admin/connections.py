from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from common.translation.sentences import translated
from permissions.admin.environments import EnvironmentAdmin
from permissions.sign_in.authentication import user_of
from tools.admin.connection_form import OAUTH_FIELDS, ConnectionForm, option_fields
from tools.catalogue.registry import all_tools, systems
from tools.connections.trial import try_connection
from tools.models import Connection
from tools.plugin import SignIn, System


def _system(request: HttpRequest, connection: Connection | None) -> System:
    name = connection.system if connection else request.GET["kind"]
    return systems().get(name) or System(name=name, title=name)  # Its plugin may have been removed.


@admin.register(Connection)
class ConnectionAdmin(EnvironmentAdmin):
    list_display = ["name", "kind", "base_url", "sign_in", "per_person", "made_for"]
    search_fields = ["name"]
    autocomplete_fields = ["roles"]
    actions = ["test", "adopt_here"]
    conditional_fields = {
        "token_header": "sign_in == 'token'",
        "username": "sign_in == 'oauth' || (sign_in == 'password' && !per_person)",
        "new_token": "sign_in == 'oauth' || (sign_in != 'none' && !per_person)",
        **dict.fromkeys(OAUTH_FIELDS, "sign_in == 'oauth'"),
    }

    @admin.display(description=_("system"))
    def kind(self, connection: Connection) -> str:
        return translated(systems()[connection.system].title) if connection.system in systems() else connection.system

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if request.GET.get("kind") in systems():
            return super().add_view(request, *args, **kwargs)
        if not self.has_add_permission(request):
            raise PermissionDenied
        tools = all_tools().values()
        choices = [
            (system, [translated(tool.title) for tool in tools if tool.system is system and not tool.connection])
            for system in sorted(systems().values(), key=lambda system: system.title)
        ]
        context = self.admin_site.each_context(request) | {"title": _("Add a connection"), "choices": choices}
        return render(request, "admin/tools/choose_system.html", context)

    def get_fieldsets(self, request: HttpRequest, obj: Connection | None = None) -> Any:
        system = _system(request, obj)
        if not self.has_change_permission(request, obj) and obj:
            return [
                (
                    translated(system.title),
                    {"fields": ["name", "description", "base_url", "roles", "sign_in", "per_person"]},
                )
            ]
        signing_in = ["sign_in", "per_person", "username", "new_token"]
        if SignIn.TOKEN in system.sign_ins and "http" in system.schemes:
            signing_in.append("token_header")
        if SignIn.OAUTH in system.sign_ins:
            signing_in += OAUTH_FIELDS
        fields = ["name", "description", "base_url", *option_fields(system), "roles"]
        return [(translated(system.title), {"fields": fields}), (_("Signing in"), {"fields": signing_in})]

    def get_form(self, request: HttpRequest, obj: Connection | None = None, **kwargs: Any) -> Any:
        system = _system(request, obj)
        form = type("Form", (ConnectionForm,), option_fields(system) | {"system": system})
        return super().get_form(request, obj, **kwargs | {"form": form})

    def save_model(self, request: HttpRequest, obj: Connection, form: Any, change: bool) -> None:
        obj.save()
        if form.has_changed():
            obj.accounts.filter(user=None).delete()
        if form.sends_secrets_elsewhere and (count := obj.accounts.all().delete()[0]):
            self.message_user(request, _("%d personal sign-ins were removed. Their owners must connect again.") % count)

    def response_add(self, request: HttpRequest, obj: Connection, post_url_continue: str | None = None) -> Any:
        response = super().response_add(request, obj, post_url_continue)
        page = _system(request, obj).next_page
        return redirect(page, obj.pk) if page and "_save" in request.POST and "_popup" not in request.POST else response

    @admin.action(description=_("Test connection"), permissions=["change"])
    def test(self, request: HttpRequest, queryset: Any) -> None:
        for connection in queryset:
            for finding in try_connection(connection, _system(request, connection), acting_user=user_of(request)):
                level = messages.WARNING if finding.is_problem else messages.SUCCESS
                self.message_user(request, f"{connection}: {translated(finding.text)}", level)
