"""Opens a model's admin pages to department admins, within their subtree."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from audit.admin.base import AuditedAdmin
from audit.chain import record
from permissions.delegation import Delegation, effective_rights
from permissions.models import Department, Role
from permissions.sign_in.authentication import user_of


class WidensOwnRights(Exception):
    pass


def delegation_of(request: Any) -> Delegation | None:
    """None for an administrator, who is not limited to a department."""
    if not hasattr(request, "delegation"):
        user = user_of(request)
        root = None if user.is_superuser else user.administers_id
        request.delegation = Delegation(user, root) if root else None
    delegation: Delegation | None = request.delegation
    return delegation


class DelegatedForm(forms.ModelForm[Any]):
    delegation: Delegation
    place: str

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.held = set(self.initial.get("roles", []))
        fields: dict[str, Any] = self.fields
        if self.place in fields:  # A read-only page has no fields.
            fields[self.place].queryset = Department.objects.filter(pk__in=self.delegation.department_ids)
            fields[self.place].required = True
            fields["roles"].queryset = Role.objects.filter(pk__in=[r.pk for r in self.delegation.grantable | self.held])

    def clean(self) -> None:
        super().clean()
        touched = self.held ^ set(self.cleaned_data.get("roles", self.held))
        if place := self.cleaned_data.get(self.place):
            before = getattr(self.instance, f"{self.place}_id")
            touched |= self.delegation.roles_gained(before, place)
            if self.delegation.changes_pilots(before, place):
                raise forms.ValidationError(_("Only an administrator can move someone into or out of a pilot."))
        if beyond := touched - self.delegation.grantable:
            raise forms.ValidationError(_("You may not give or take: %s.") % ", ".join(sorted(map(str, beyond))))


class DelegatedAdmin(AuditedAdmin):
    place: str  # The field that says where in the tree an object hangs.
    in_subtree: str  # The lookup that holds its department's id.

    def may_change(self, delegation: Delegation, obj: Any) -> bool:
        raise NotImplementedError

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        everything: QuerySet[Any] = super().get_queryset(request)
        delegation = delegation_of(request)
        return everything.filter(Q((self.in_subtree, delegation.department_ids))) if delegation else everything

    def has_module_permission(self, request: HttpRequest) -> bool:
        return bool(delegation_of(request) or super().has_module_permission(request))

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return bool(delegation_of(request) or super().has_view_permission(request, obj))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return bool(delegation_of(request) or super().has_add_permission(request))

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        if delegation := delegation_of(request):
            return obj is None or self.may_change(delegation, obj)
        return bool(super().has_change_permission(request, obj))

    def get_autocomplete_fields(self, request: HttpRequest) -> Any:
        return [] if delegation_of(request) else super().get_autocomplete_fields(request)

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        if delegation := delegation_of(request):
            kwargs["form"] = type("Form", (DelegatedForm,), {"delegation": delegation, "place": self.place})
        return super().get_form(request, obj, change, **kwargs)

    def save_form(self, request: Any, form: Any, change: bool) -> Any:
        request.rights_before = effective_rights(request.user)
        return super().save_form(request, form, change)

    def save_related(self, request: Any, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        # Rows follow departments' names, so even naming a sub-department can widen what its maker sees.
        if delegation_of(request) and not effective_rights(request.user) <= request.rights_before:
            raise WidensOwnRights

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().changeform_view(request, *args, **kwargs)
        except WidensOwnRights:
            record("admin.refuse", f"user:{request.user.pk}", {"page": request.path}, actor=user_of(request))
            messages.error(request, _("That would widen your own rights, so nothing was saved. Ask an administrator."))
            return redirect(request.path)
