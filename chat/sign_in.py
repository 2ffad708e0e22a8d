"""Signing in and out, throttled and on record."""

from datetime import timedelta
from typing import Any

from django.contrib.auth import forms, views
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from audit.chain import record
from audit.models import Event
from audit.redaction import Verbatim
from permissions.models import User

MAX_FAILURES, FAILURE_MINUTES = 10, 10


class SignInForm(forms.AuthenticationForm):
    error_messages = forms.AuthenticationForm.error_messages | {"invalid_login": "The username or password is wrong."}

    def clean(self) -> dict[str, Any]:
        username = self.cleaned_data.get("username", "")
        # A keyed hash, because people sometimes type their password here.
        target = f"name:{salted_hmac('sign-in', username, algorithm='sha256').hexdigest()[:16]}"
        since = timezone.now() - timedelta(minutes=FAILURE_MINUTES)
        if Event.objects.filter(target=target, at__gt=since).count() >= MAX_FAILURES:
            raise ValidationError(f"Too many attempts. Try again in {FAILURE_MINUTES} minutes.")
        try:
            return super().clean()
        except ValidationError:
            known = User.objects.filter(username=username).exists()
            record("sign-in.fail", target, {"user": username if known else None} | _origin(self.request), actor=None)
            raise


class SignIn(views.LoginView):
    template_name = "chat/sign_in.html"
    form_class = SignInForm

    @transaction.atomic
    def form_valid(self, form: forms.AuthenticationForm) -> HttpResponse:
        response, user = super().form_valid(form), form.get_user()
        record("sign-in", f"user:{user.pk}", _origin(self.request), actor=user)
        return response


class SignOut(views.LogoutView):
    @transaction.atomic
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        user = request.user if request.user.is_authenticated else None
        response = super().post(request, *args, **kwargs)
        if user:
            record("sign-out", f"user:{user.pk}", _origin(request), actor=user)
        return response


def _origin(request: HttpRequest | None) -> dict[str, Any]:
    return {"address": Verbatim(request.META.get("REMOTE_ADDR", "") if request else "")}
