"""For the admin pages on which the last administrator could be locked out."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from audit.admin.base import AuditedAdmin
from permissions.sign_in.administrators import NoAdministratorLeft, keeping_an_administrator

LOCKED_OUT = _(
    "Nothing was changed, because that would leave nobody who can sign in and administer. "
    "First appoint another administrator who has a password or a linked identity."
)


class _Refused(forms.BaseModelForm[Any]):
    def clean(self) -> None:
        raise forms.ValidationError(LOCKED_OUT)


class KeepsAnAdministrator(AuditedAdmin):
    def changeform_view(self, request: Any, *args: Any, **kwargs: Any) -> Any:
        if response := _unless_locking_out(super().changeform_view, request, *args, **kwargs):
            return response
        request.locks_out = True  # The form now fails, and so comes back as it was typed.
        return super().changeform_view(request, *args, **kwargs)

    def get_form(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        form = super().get_form(request, *args, **kwargs)
        return type(form.__name__, (_Refused, form), {}) if hasattr(request, "locks_out") else form

    def delete_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return _unless_locking_out(super().delete_view, request, *args, **kwargs) or refusal(request)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return _unless_locking_out(super().changelist_view, request, extra_context) or refusal(request)

    def message_user(self, request: Any, *args: Any, **kwargs: Any) -> None:
        """A message outlives the transaction, so none may report a change that is about to be taken back."""
        if check := getattr(request, "check_administrators", None):
            check()
        super().message_user(request, *args, **kwargs)


def refusal(request: HttpRequest) -> Any:
    messages.error(request, LOCKED_OUT)
    return redirect(request.get_full_path())


def _unless_locking_out(view: Callable[..., Any], request: Any, *args: Any, **kwargs: Any) -> Any:
    if request.method != "POST":
        return view(request, *args, **kwargs)
    try:
        with keeping_an_administrator() as request.check_administrators:
            return view(request, *args, **kwargs)
    except NoAdministratorLeft:
        return None
