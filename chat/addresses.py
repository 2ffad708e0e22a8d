from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse


def public_address(request: HttpRequest, page: str, *arguments: object) -> str:
    """The absolute URL of a page, for another site or system to use."""
    path = reverse(page, args=arguments)
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)
