"""The admin pages of what is bound to one environment."""

from typing import Any

from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from audit.admin.base import AuditedAdmin
from permissions.environments import EnvironmentBound, adopt
from permissions.sign_in.authentication import user_of


class EnvironmentAdmin(AuditedAdmin):
    """A subclass lists `made_for` in `list_display`, and `adopt_here` in `actions`."""

    @admin.display(description=_("Made for"))
    def made_for(self, row: EnvironmentBound) -> str:
        if row.environment == settings.ENVIRONMENT:
            return gettext("This environment")
        return gettext("%s, so it is not used here") % row.environment

    @admin.action(description=_("Use in this environment, with a new address and secret"), permissions=["change"])
    def adopt_here(self, request: HttpRequest, queryset: Any) -> None:
        for row in queryset:
            adopt(row, acting_user=user_of(request))
        self.message_user(request, gettext("Now open each one, and enter its address and secret."))
