"""Language, time zone, theme and notices, and what WorkMate remembers."""

from datetime import timedelta
from uuid import UUID

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from agents.models import Preference
from audit.admin.stale_forms import FormVersion
from chat.middleware import language_of
from chat.pages.decorators import page
from permissions.models import User
from permissions.sign_in import accounts
from tools.plugin.inputs import zone_names

THEME_LASTS = timedelta(days=400)


def _zones() -> list[tuple[str, str]]:
    default = _("The company's (%s)") % settings.TIME_ZONE
    return [("", default), *((name, name.replace("_", " ")) for name in sorted(zone_names()))]


class SettingsForm(forms.Form):
    language = forms.ChoiceField(
        label=_("Language"), choices=[("", _("The browser's")), *settings.LANGUAGES], required=False
    )
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=_zones, required=False)
    theme = forms.ChoiceField(
        label=_("Theme"), choices=[("", _("The device's")), ("light", _("Light")), ("dark", _("Dark"))], required=False
    )
    by_mail = forms.BooleanField(label=_("Notices by mail"), required=False)

    def __init__(self, request: HttpRequest, user: User, data: QueryDict | None = None) -> None:
        now = {"language": user.language, "time_zone": user.time_zone, "by_mail": bool(user.mailed_until)}
        super().__init__(data, initial=now | {"theme": request.COOKIES.get("theme", "")})
        self.fields["by_mail"].disabled = not (settings.SENDS_MAIL and user.email)


@page("GET", "HEAD", "POST")
def general(request: HttpRequest, user: User) -> HttpResponse:
    form = SettingsForm(request, user)
    version = FormVersion(request, form)
    if request.POST and not version.is_stale:
        form = SettingsForm(request, user, request.POST)
    if not form.is_valid():
        return render(request, "chat/settings/general.html", {"form": form, "form_version": version})
    theme = form.cleaned_data.pop("theme")
    accounts.change_settings(**form.cleaned_data, acting_user=user)
    with translation.override(language_of(request)):
        messages.success(request, translation.gettext("Saved."))
    response = redirect("settings")
    response.set_cookie("theme", theme, THEME_LASTS, samesite="Lax", httponly=True, secure=request.is_secure())
    return response


@page()
def preferences(request: HttpRequest, user: User) -> HttpResponse:
    return render(request, "chat/settings/preferences.html", {"preferences": Preference.objects.visible_to(user)})


@page("POST")
def delete_preference(request: HttpRequest, user: User, pk: UUID) -> HttpResponse:
    Preference.objects.visible_to(user).get(pk=pk).delete()
    return redirect("preferences")
