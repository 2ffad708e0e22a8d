from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminPasswordWidget


class TokenForm(forms.ModelForm[Any]):
    """Edits a `HoldsToken` without ever showing its secret."""

    address_fields: tuple[str, ...]
    new_token = forms.CharField(
        label=_("Token"),
        required=False,
        widget=UnfoldAdminPasswordWidget(attrs={"autocomplete": "new-password"}),
        help_text=_("Stored encrypted and never shown. Leave it empty to keep the present one."),
    )

    def clean_new_token(self) -> str:
        token: str = self.cleaned_data["new_token"]
        if token:
            self.instance.token = token
        # Otherwise, pointing the address at one's own server would reveal the stored token.
        elif self.instance.encrypted_token and set(self.address_fields) & set(self.changed_data):
            raise forms.ValidationError(_("Enter the token again when you change the address."))
        return token
