"""The form for a connection, with the fields that its system calls for."""

from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.utils.functional import lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from pydantic import ValidationError
from unfold import widgets

from common.translation.messages import from_pydantic
from common.translation.sentences import translated
from permissions.network.client import is_off_limits
from permissions.network.credentials import encrypt
from tools.catalogue.schemas import schema_of
from tools.plugin import SignIn, System

OAUTH_FIELDS = ["authorize_url", "token_url", "scopes"]
OPTION = "option_"


def option_fields(system: System) -> dict[str, forms.Field]:
    fields: dict[str, forms.Field] = {}
    for name, schema in schema_of(system.options)["properties"].items():
        declared = system.options.model_fields[name]
        shared: dict[str, Any] = {
            # Lazy, because the audit trail names a changed field by its label, in English.
            "label": lazy(translated, str)(declared.title or name.replace("_", " ").capitalize()),
            "help_text": translated(schema.get("description", "")),
            "initial": schema.get("default"),
            "required": declared.is_required(),
        }
        field: forms.Field
        if "enum" in schema:
            choices = [(choice, translated(choice)) for choice in schema["enum"]]
            field = forms.ChoiceField(choices=choices, widget=widgets.UnfoldAdminSelectWidget, **shared)
        elif schema.get("type") == "boolean":
            shared["required"] = False
            field = forms.BooleanField(widget=widgets.UnfoldBooleanSwitchWidget, **shared)
        else:
            field = forms.CharField(widget=widgets.UnfoldAdminTextInputWidget, **shared)
        fields[OPTION + name] = field
    return fields


def _check_address(text: str, schemes: tuple[str, ...]) -> None:
    try:
        parts = urlsplit(text)
        has_place = (parts.hostname and parts.port != 0) or (parts.path and not parts.scheme.startswith("http"))
    except ValueError:
        raise forms.ValidationError(_("This is not an address.")) from None
    if parts.scheme not in schemes or not has_place or not text.isprintable():
        starts = gettext(" or ").join(f"{scheme}://" for scheme in schemes)
        raise forms.ValidationError(_("Enter an address that starts with %s.") % starts)
    if "@" in parts.netloc:
        raise forms.ValidationError(_("Leave the login out of the address. It has fields of its own."))
    with suppress(ValueError):
        if is_off_limits(parts.hostname or ""):
            raise forms.ValidationError(_("Link-local addresses are never reached."))


class ConnectionForm(forms.ModelForm[Any]):
    """Subclassed for each system."""

    system: System
    new_token = forms.CharField(
        label=_("Token, password or secret"),
        required=False,
        strip=False,
        widget=widgets.UnfoldAdminPasswordWidget(attrs={"autocomplete": "new-password"}),
        help_text=_("Stored encrypted and never shown. Leave it empty to keep the present one."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        system = self.system
        self.initial.update({OPTION + name: value for name, value in self.instance.options.items()})
        if not self.instance.pk:
            self.instance.system, self.instance.sign_in = system.name, system.sign_ins[0]
            self.initial.update(name=system.title, sign_in=system.sign_ins[0], per_person=system.per_person)
        if "base_url" in self.fields:  # Not for someone who may only view.
            secret = _("Such as %s. Only its host is shown once it is saved.")
            self.fields["base_url"].help_text = (
                secret if system.secret_address else _("Such as %s")
            ) % system.address_example
        if isinstance(choice := self.fields.get("sign_in"), forms.ChoiceField):
            choice.choices = [(one.value, one.label) for one in system.sign_ins]

    def clean_base_url(self) -> str:
        address: str = self.cleaned_data["base_url"]
        _check_address(address, self.system.schemes)
        if not self.system.secret_address or "base_url" not in self.changed_data:
            return address
        host = "/".join(address.split("?")[0].split("/")[:3])
        self.instance.encrypted_path = encrypt(address.removeprefix(host))
        return host

    def clean(self) -> None:
        if self.errors:
            return
        entered, connection = self.cleaned_data, self.instance
        self._clean_options()
        connection.is_restricted = bool(entered["roles"])
        sign_in = entered.get("sign_in", connection.sign_in)
        for name in ("token_url", "authorize_url") if entered.get("per_person") else ("token_url",):
            try:
                if sign_in == SignIn.OAUTH:
                    _check_address(entered[name], ("https", "http"))
            except forms.ValidationError as error:
                self.add_error(name, error)
        if sign_in == SignIn.NONE and entered.get("per_person"):
            self.add_error("per_person", _("Choose a way to sign in first."))

        if token := entered.get("new_token", ""):
            connection.token = token if sign_in == SignIn.PASSWORD else token.strip()
            if sign_in == SignIn.TOKEN and not (token.isascii() and token.strip().isprintable()):
                self.add_error("new_token", _("A token can contain only ASCII letters, digits and punctuation."))
        elif sign_in == SignIn.NONE or (entered.get("per_person") and sign_in != SignIn.OAUTH):
            connection.token = ""
        elif connection.encrypted_token and self.sends_secrets_elsewhere:
            self.add_error("new_token", _("Enter the secret again when you change an address or the way to sign in."))

    @property
    def sends_secrets_elsewhere(self) -> bool:
        """If so, stored secrets are dropped, or an administrator could have them sent to a server of their own."""
        return any(
            name in ("base_url", "sign_in", "per_person") or "://" in f"{self.initial.get(name)}{self.data.get(name)}"
            for name in self.changed_data
            if name not in ("description", "scopes", "new_token")
        )

    def _clean_options(self) -> None:
        entered = {name.removeprefix(OPTION): one for name, one in self.cleaned_data.items() if name.startswith(OPTION)}
        try:
            options = self.system.options.model_validate({name: one for name, one in entered.items() if one != ""})
            self.instance.options = options.model_dump(mode="json", exclude_unset=True)
        except ValidationError as error:
            for one in error.errors():
                field = f"{OPTION}{one['loc'][0]}" if one["loc"] else None
                self.add_error(field, translated(from_pydantic(one)))
