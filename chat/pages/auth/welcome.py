"""Where an invitation leads."""

from typing import Any

from django.contrib.auth.views import PasswordResetConfirmView
from django.http import HttpResponse
from django.urls import reverse

from chat.pages.auth.sessions import sign_in_or_ask_for_code
from permissions.models import SignInPolicy, User
from permissions.sign_in import accounts
from permissions.sign_in.invitations import awaiting_a_password


class Welcome(PasswordResetConfirmView):
    template_name = "chat/sign_in/welcome.html"

    def get_user(self, uidb64: str) -> User | None:
        named = super().get_user(uidb64)
        person = awaiting_a_password().filter(pk=named.pk).first() if named else None
        return person if person and SignInPolicy.objects.get().allows_password(person) else None

    def form_valid(self, form: Any) -> HttpResponse:
        accounts.change_password(form.cleaned_data["new_password1"], acting_user=form.user)
        return sign_in_or_ask_for_code(self.request, form.user, way="invitation", destination=reverse("chat"))
