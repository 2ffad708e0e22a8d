from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin as DjangoUserAdmin
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest
from unfold.admin import TabularInline
from unfold.forms import AdminPasswordChangeForm, UserChangeForm, UserCreationForm

from audit.admin_base import AuditedAdmin, ReadOnlyAdmin
from permissions.models import ApiToken, DataDomain, Department, DomainGrant, FieldPolicy, Label, Role, User

# Roles take the place of Django's groups.
admin.site.unregister(Group)


@admin.register(User)
class UserAdmin(DjangoUserAdmin[User], AuditedAdmin):  # type: ignore[misc]
    form = UserChangeForm
    add_form = UserCreationForm
    change_password_form = AdminPasswordChangeForm
    list_display = ["username", "name", "department", "is_active", "is_superuser"]
    list_filter = ["department", "roles", "is_active"]
    list_select_related = ["department"]
    search_fields = ["username", "name", "email"]
    autocomplete_fields = ["department", "roles"]
    filter_horizontal = []
    fieldsets = [
        (None, {"fields": ["username", "password", "name", "email", "time_zone"]}),
        ("Rights", {"fields": ["is_active", "department", "roles", "is_superuser"]}),
    ]
    add_fieldsets = [(None, {"fields": ["username", "password1", "password2", "name", "department", "roles"]})]

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "is_superuser":
            kwargs |= {"label": "Administrator", "help_text": "Uses these pages. It grants no tools or documents."}
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.is_staff = obj.is_superuser
        super().save_model(request, obj, form, change)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False  # The audit trail names people by username, so accounts are disabled instead.

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        return ["username"] if obj else []


@admin.register(Department)
class DepartmentAdmin(AuditedAdmin):
    list_display = ["name", "parent", "region", "manager"]
    list_select_related = ["parent", "manager"]
    search_fields = ["name"]
    autocomplete_fields = ["parent", "manager", "roles"]


class DomainGrantInline(TabularInline):
    model = DomainGrant
    extra = 0


class FieldPolicyInline(TabularInline):
    model = FieldPolicy
    extra = 0


@admin.register(Role)
class RoleAdmin(AuditedAdmin):
    list_display = ["name", "description", "granted_labels"]
    search_fields = ["name"]
    autocomplete_fields = ["labels"]
    inlines = [DomainGrantInline, FieldPolicyInline]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Role]:
        return Role.objects.prefetch_related("labels")

    @admin.display(description="Labels")
    def granted_labels(self, role: Role) -> str:
        return ", ".join(label.name for label in role.labels.all())


@admin.register(Label)
class LabelAdmin(ReadOnlyAdmin):
    list_display = ["name", "description"]
    search_fields = ["name"]


@admin.register(DataDomain)
class DataDomainAdmin(ReadOnlyAdmin):
    list_display = ["name", "sensitive_fields", "personal_fields"]


@admin.register(ApiToken)
class ApiTokenAdmin(AuditedAdmin):
    """Tokens are made with `workmate token`, and revoked by deleting them here."""

    list_display = ["__str__", "can_approve", "created_at", "expires_at"]
    list_select_related = ["user"]
    search_fields = ["user__username"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
