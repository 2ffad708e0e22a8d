"""Tags and filters for the employee's pages."""

import re
from datetime import datetime
from functools import cache
from typing import Any

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils import dateformat, timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from agents.grounding.receipt import action_of
from chat.inbox.items import inbox_of
from chat.rendering import script_texts
from chat.rendering.sidebar import listing
from common.translation import sentences
from permissions.rights import READ_AUDIT, rights_of
from tools.models import Call

register = template.Library()
register.filter("action", action_of)
register.simple_tag(script_texts.for_scripts, name="script_words")


@register.filter
def translated(text: object) -> str:
    """For text that lower layers wrote in English."""
    return sentences.translated(str(text))


@register.filter
def specialist(name: str) -> str:
    return sentences.label(name)


@register.filter
def call_status(status: str) -> str:
    return Call.Status(status).label.lower() if status else ""


@register.filter
def linked(record: str) -> str:
    """WorkMate's own requests have a page."""
    found = re.fullmatch(r"RQ-(\d{6,9})", record)
    return format_html('<a href="/requests/{}/">{}</a>', int(found[1]), record) if found else record


@register.filter
def place(location: str) -> str:
    name, is_paged, page = location.rpartition(", page ")
    return _("%(name)s, page %(page)s") % {"name": name, "page": page} if is_paged else location


@register.filter
def moment(at: datetime) -> str:
    at = timezone.localtime(at)
    return dateformat.format(at, _("j M, H:i") if at.year == timezone.localdate().year else _("j M Y, H:i"))


@register.filter
def duration(milliseconds: float) -> str:
    minutes, seconds = divmod(round(milliseconds / 1000), 60)
    if minutes:
        return _("%(minutes)d min %(seconds)d s") % {"minutes": minutes, "seconds": seconds}
    return _("%.1f s") % max(milliseconds / 1000, 0.1)


@register.filter
def seconds(count: float) -> str:
    return duration(count * 1000)


@register.simple_tag(name="environment")
def environment_badge(request: object = None) -> tuple[str, str]:
    """Its name, and the colour that Unfold gives it."""
    return {
        "development": (pgettext("environment", "Development"), "info"),
        "staging": (pgettext("environment", "Staging"), "warning"),
        "production": (pgettext("environment", "Production"), "danger"),
    }[settings.ENVIRONMENT]


@register.simple_tag
def icon(name: str) -> SafeString:
    return _icon(name)


@cache
def _icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("chat/icons.svg"), name)


@register.inclusion_tag("chat/sidebar.html", takes_context=True)
def sidebar(context: Any) -> dict[str, Any]:
    user = context["user"]
    shown = {"inbox_count": len(inbox_of(user).items), "is_auditor": READ_AUDIT in rights_of(user).labels}
    return dict(context.flatten()) | shown | listing(user)
