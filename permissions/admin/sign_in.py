from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from unfold.admin import TabularInline

from audit.admin.base import AuditedAdmin
from permissions.admin.environments import EnvironmentAdmin
from permissions.admin.lockout import KeepsAnAdministrator
from permissions.models import ApiToken, GroupMapping, Identity, Provider, SignInPolicy
from permissions.sign_in.accounts import revoke_token
from permissions.sign_in.forms import TokenForm
from permissions.sign_in.identities import apply_groups


class ProviderForm(TokenForm):
    address_fields = ("issuer",)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_token"].label = _("Client secret")


class GroupMappingInline(TabularInline):
    model = GroupMapping
    autocomplete_fields = ["role", "department"]
    extra = 0
    hide_title = True


@admin.register(Provider)
class ProviderAdmin(KeepsAnAdministrator, EnvironmentAdmin):
    form = ProviderForm
    fields = ["name", "issuer", "client_id", "new_token", "scopes", "username_claim", "groups_claim", "enabled"]
    list_display = ["name", "issuer", "enabled", "made_for"]
    actions = ["adopt_here"]
    inlines = [GroupMappingInline]


@admin.register(Identity)
class IdentityAdmin(KeepsAnAdministrator):
    list_display = ["user", "issuer", "subject"]
    list_select_related = ["user"]
    search_fields = ["user__username", "subject"]
    autocomplete_fields = ["user"]

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def remove(self, request: Any, queryset: QuerySet[Identity]) -> None:
        for identity in queryset:
            apply_groups(identity, [], acting_user=request.user)
        queryset.delete()


@admin.register(SignInPolicy)
class SignInPolicyAdmin(AuditedAdmin):
    list_display = ["__str__", "passwords_for_administrators_only", "second_factor_for_administrators"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(ApiToken)
class ApiTokenAdmin(AuditedAdmin):
    """Tokens are made on the Security page or with `workmate token`. Deleting one here revokes it."""

    list_display = ["__str__", "name", "scope_names", "created_at", "expires_at"]
    list_select_related = ["user"]
    search_fields = ["user__username", "name"]

    @admin.display(description=_("Scopes"))
    def scope_names(self, token: ApiToken) -> str:
        return token.scope_names

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def remove(self, request: Any, queryset: QuerySet[ApiToken]) -> None:
        for token in queryset:
            revoke_token(token, acting_user=request.user)
