from typing import Any

from django import forms
from unfold.widgets import UnfoldAdminPasswordWidget


class TokenForm(forms.ModelForm[Any]):
    """Edits a `HoldsToken` without ever showing its secret."""

    address_fields: tuple[str, ...]
    new_token = forms.CharField(
        label="Token",
        required=False,
        widget=UnfoldAdminPasswordWidget(attrs={"autocomplete": "new-password"}),
        help_text="Stored encrypted and never shown. Leave it empty to keep the present one.",
    )

    def clean_new_token(self) -> str:
        token: str = self.cleaned_data["new_token"]
        if token:
            self.instance.token = token
        # Otherwise, pointing the address at one's own server would reveal the stored token.
        elif self.instance.encrypted_token and set(self.address_fields) & set(self.changed_data):
            raise forms.ValidationError("Enter the token again when you change the address.")
        return token
