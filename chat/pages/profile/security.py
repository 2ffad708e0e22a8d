"""A person's own password, second factor and API tokens. These pages take a session, never a token."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import PasswordChangeForm
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from chat.pages import new_secrets
from chat.pages.auth.sessions import throttled_check
from common.translation.sentences import translated
from permissions.models import ApiToken, SecondFactor, SignInPolicy, User
from permissions.sign_in import accounts, second_factor
from permissions.sign_in.authentication import user_of

MAX_TOKENS = 50
APPROVE = "approve"


class NewTokenForm(forms.Form):
    name = forms.CharField(max_length=100)
    scopes = forms.MultipleChoiceField(
        choices=[*ApiToken.Scope.choices, (APPROVE, _("approve: decide confirmation cards"))],
        initial=[ApiToken.Scope.READ],
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Choose at least one scope.")},
    )
    days = forms.IntegerField(min_value=1, max_value=365, initial=accounts.TOKEN_DAYS)


class OwnPasswordForm(PasswordChangeForm):
    def __init__(self, request: HttpRequest) -> None:
        super().__init__(user_of(request), request.POST or None)
        self.request = request

    def clean_old_password(self) -> str:
        with throttled_check(self.request, "name", self.user.get_username()):
            return super().clean_old_password()


def _uses_password(user: User) -> bool:
    return user.has_usable_password() and SignInPolicy.objects.get().allows_password(user)


@require_http_methods(["GET", "POST"])
@never_cache
@login_required
def overview(request: HttpRequest) -> HttpResponse:
    user, form = user_of(request), NewTokenForm(request.POST or None)
    tokens = accounts.usable_tokens().filter(user=user).order_by("-created_at")
    context: dict[str, Any] = {"form": form, "tokens": tokens, "uses_password": _uses_password(user)}
    if form.is_valid() and tokens.count() >= MAX_TOKENS:
        form.add_error(None, _("You have %d tokens, which is the limit. Revoke one first.") % MAX_TOKENS)
    if form.is_valid():
        name, scopes, days = (form.cleaned_data[field] for field in ("name", "scopes", "days"))
        options = {"name": name, "scopes": set(scopes) - {APPROVE}, "can_approve": APPROVE in scopes, "days": days}
        try:
            new_secrets.keep(request, "token", accounts.issue_token(user, **options, acting_user=user))
            return redirect("security")
        except forms.ValidationError as error:
            form.add_error("scopes", translated(str(error.message)))
    context["secret"] = new_secrets.take(request, "token")
    context |= {"factor": SecondFactor.objects.filter(user=user).first(), "required": second_factor.is_required(user)}
    return render(request, "chat/settings/security.html", context)


@require_POST
@login_required
def revoke(request: HttpRequest, pk: int) -> HttpResponse:
    user = user_of(request)
    token = get_object_or_404(user.tokens, pk=pk)
    accounts.revoke_token(token, acting_user=user)
    messages.success(request, _("The token “%s” is revoked.") % token.name)
    return redirect("security")


@require_http_methods(["GET", "POST"])
@sensitive_post_parameters()
@login_required
def password(request: HttpRequest) -> HttpResponse:
    user, form = user_of(request), OwnPasswordForm(request)
    if not _uses_password(user):
        raise Http404
    if not form.is_valid():
        return render(request, "chat/sign_in/password.html", {"form": form})
    accounts.change_password(form.cleaned_data["new_password1"], acting_user=user)
    update_session_auth_hash(request, user)
    messages.success(request, _("Your password is changed, and your other browsers are signed out."))
    return redirect("security")
