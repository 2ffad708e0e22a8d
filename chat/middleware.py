"""Each page speaks its reader's language, and shows times in their zone."""

from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone, translation
from django.utils.deprecation import MiddlewareMixin

from permissions.models import User


def language_of(request: HttpRequest) -> str:
    return getattr(request.user, "language", "") or translation.get_language_from_request(request)


class ReaderMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        user = request.user if isinstance(request.user, User) else None
        translation.activate(language_of(request))
        if user and not request.path_info.startswith("/api/"):
            timezone.activate(user.zone_name)

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        translation.deactivate()
        timezone.deactivate()
        return response
