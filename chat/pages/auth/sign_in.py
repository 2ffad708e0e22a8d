"""Signing in with a password, and signing out."""

from typing import Any

from django.contrib.auth import forms, views
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from chat.pages.auth.sessions import end_session, sign_in_or_ask_for_code, throttled_check
from permissions.models import Provider, SignInPolicy


class SignInForm(forms.AuthenticationForm):
    request: HttpRequest
    error_messages = forms.AuthenticationForm.error_messages | {
        "invalid_login": _("The username or password is wrong.")
    }

    def clean(self) -> dict[str, Any]:
        if self.errors:  # No password is checked then.
            raise self.get_invalid_login_error()
        with throttled_check(self.request, "name", self.cleaned_data["username"]):
            return super().clean()

    def confirm_login_allowed(self, user: Any) -> None:
        if not SignInPolicy.objects.get().allows_password(user):
            raise self.get_invalid_login_error()  # Another message would confirm the password.


class SignIn(views.LoginView):
    template_name = "chat/sign_in/sign_in.html"
    form_class = SignInForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        ways = {"providers": Provider.objects.filter(Provider.usable()), "policy": SignInPolicy.objects.get()}
        return super().get_context_data(**kwargs) | ways

    def form_valid(self, form: forms.AuthenticationForm) -> HttpResponse:
        return sign_in_or_ask_for_code(
            self.request, form.get_user(), way="password", destination=self.get_success_url()
        )


class SignOut(views.LogoutView):
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        end_session(request)
        return super().post(request, *args, **kwargs)
