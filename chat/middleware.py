"""Each page speaks its reader's language, and shows times in their zone."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone, translation

from permissions.models import User

Responder = Callable[[HttpRequest], HttpResponseBase]


def language_of(request: HttpRequest) -> str:
    return getattr(request.user, "language", "") or translation.get_language_from_request(request)


def language_and_time_zone(respond: Responder) -> Responder:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        is_page = not request.path_info.startswith("/api/")
        zone = request.user.zone_name if isinstance(request.user, User) and is_page else None
        with translation.override(language_of(request)), timezone.override(zone):
            return respond(request)

    return middleware
