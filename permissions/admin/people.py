from typing import Any

from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin as DjangoUserAdmin
from django.contrib.auth.models import Group
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from unfold.forms import AdminPasswordChangeForm, UserChangeForm, UserCreationForm

from permissions.admin.delegated import DelegatedAdmin, delegation_of
from permissions.admin.lockout import KeepsAnAdministrator, refusal
from permissions.delegation import Delegation
from permissions.models import Department, User
from permissions.sign_in import second_factor
from permissions.sign_in.administrators import NoAdministratorLeft, keeping_an_administrator
from permissions.sign_in.authentication import user_of

# Roles take the place of Django's groups.
admin.site.unregister(Group)


class PasswordForm(AdminPasswordChangeForm):
    def save(self, commit: bool = True) -> Any:
        user = super().save(commit=False)
        with keeping_an_administrator():
            user.save(update_fields=["password"])  # The rest may have changed while the password was hashed.
        return user


@admin.register(User)
class UserAdmin(DjangoUserAdmin[User], KeepsAnAdministrator, DelegatedAdmin):  # type: ignore[misc]
    place, in_subtree = "department", "department__in"
    form = UserChangeForm
    add_form = UserCreationForm
    change_password_form = PasswordForm
    actions = ["reset_second_factor"]
    list_display = ["username", "name", "department", "is_active", "is_superuser", "has_second_factor"]
    list_filter = [
        ("department", admin.RelatedOnlyFieldListFilter),
        ("roles", admin.RelatedOnlyFieldListFilter),
        "is_active",
    ]
    list_select_related = ["department", "second_factor"]
    search_fields = ["username", "name", "email"]
    autocomplete_fields = ["department", "roles", "administers", "grantable_roles"]
    filter_horizontal = []
    fieldsets = [
        (None, {"fields": ["username", "password", "name", "email", "language", "time_zone"]}),
        (_("Rights"), {"fields": ["is_active", "department", "roles", "is_superuser"]}),
        (_("Department admin"), {"fields": ["administers", "grantable_roles"]}),
    ]
    add_fieldsets = [(None, {"fields": ["username", "password1", "password2", "name", "department", "roles"]})]

    def may_change(self, delegation: Delegation, obj: User) -> bool:
        return delegation.may_change_person(obj)

    def get_fieldsets(self, request: HttpRequest, obj: User | None = None) -> Any:
        if not delegation_of(request):
            return super().get_fieldsets(request, obj)
        return [
            (
                None,
                {"fields": ["username", "name", "email", "language", "time_zone", "is_active", "department", "roles"]},
            )
        ]

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        fixed = ["username"] if obj else []
        if delegation_of(request):
            # A mail address decides who gets a person's mail, and enabling gives back every role that they held.
            fixed += ["email"] if obj and obj.is_active else ["email", "is_active"]
        return fixed

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "is_superuser":
            kwargs |= {
                "label": _("Administrator"),
                "help_text": _("Can use these admin pages. This gives no access to tools or documents."),
            }
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.is_staff = obj.is_superuser or obj.administers_id is not None
        if not obj.password:
            obj.set_unusable_password()
            messages.info(
                request, _("%s can sign in once an administrator sets a password or links an identity.") % obj
            )
        super().save_model(request, obj, form, change)

    def user_change_password(self, request: HttpRequest, id: str, form_url: str = "") -> Any:
        # Setting a password would let a department's admin into that person's conversations, rows and accounts.
        if not user_of(request).is_superuser:
            raise PermissionDenied
        try:
            return super().user_change_password(request, id, form_url)
        except NoAdministratorLeft:
            return refusal(request)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False  # The audit trail names people by username, so accounts are disabled instead.

    @admin.display(description=_("Second factor"), boolean=True)
    def has_second_factor(self, user: User) -> bool:
        return hasattr(user, "second_factor")

    @admin.action(description=_("Reset the second factor"), permissions=["change"])
    def reset_second_factor(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        delegation = delegation_of(request)
        for person in queryset:
            if delegation and not delegation.may_reset_second_factor(person):
                messages.error(request, _("Only an administrator can reset the second factor of %s.") % person)
            else:
                second_factor.remove(person, acting_user=user_of(request))
                messages.success(request, _("%s has no second factor now.") % person)


@admin.register(Department)
class DepartmentAdmin(DelegatedAdmin):
    place, in_subtree = "parent", "pk__in"
    list_display = ["name", "parent", "region", "manager"]
    list_select_related = ["parent", "manager"]
    search_fields = ["name"]
    autocomplete_fields = ["parent", "manager", "roles"]

    def may_change(self, delegation: Delegation, obj: Department) -> bool:
        return delegation.may_change_department(obj)

    def get_list_display(self, request: HttpRequest) -> Any:
        return ["name", "region"] if delegation_of(request) else super().get_list_display(request)

    def get_fields(self, request: HttpRequest, obj: Department | None = None) -> Any:
        if not (delegation := delegation_of(request)):
            return super().get_fields(request, obj)
        return ["name", "roles"] if obj and obj.pk == delegation.root_id else ["name", "parent", "roles"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return not delegation_of(request) and super().has_delete_permission(request, obj)
