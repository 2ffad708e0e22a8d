"""Admin's sidebar, and its first page."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.urls import resolve, reverse
from django.utils.translation import gettext as _

from insights.console.pilots.dashboard import dashboard
from insights.console.pilots.setup import setup
from permissions.models import Pilot
from permissions.sign_in.authentication import user_of


def home(request: HttpRequest) -> HttpResponse:
    is_new = user_of(request).is_superuser and not Pilot.objects.exists()
    return setup(request) if is_new else dashboard(request)


def sidebar(request: HttpRequest) -> list[dict[str, Any]]:
    console = {
        _("Pilots"): [
            ("console:setup", "checklist", _("Set-up checklist")),
            ("admin:permissions_pilot_changelist", "flag", _("Pilots")),
            ("console:dashboard", "monitoring", _("Dashboard")),
            ("console:report", "summarize", _("Pilot report")),
            ("console:cost", "payments", _("Cost")),
            ("console:switches", "block", _("Stop switches")),
        ],
        _("Improve"): [
            ("console:reviews", "rate_review", _("Weekly review")),
            ("console:gaps", "help", _("Gaps")),
            ("console:tools", "stethoscope", _("Tool health")),
            ("console:playground", "science", _("Playground")),
            ("console:runs", "fact_check", _("Evaluations")),
            ("console:access", "key", _("Explain access")),
        ],
    }
    groups: list[dict[str, Any]] = [
        {
            "title": title,
            "items": [
                {"title": text, "icon": icon, "link": reverse(name)}
                for name, icon, text in pages
                if _is_open(request, name)
            ],
        }
        for title, pages in console.items()
    ]
    for app in admin.site.get_app_list(request):
        pages = [{"title": one["name"], "link": one["admin_url"]} for one in app["models"] if one["model"] is not Pilot]
        groups.append({"title": app["name"], "collapsible": True, "items": pages})
    return groups


def _is_open(request: HttpRequest, name: str) -> bool:
    return user_of(request).is_superuser or getattr(resolve(reverse(name)).func, "for_departments", True)
