from django.http import HttpRequest, HttpResponseBase

from chat.middleware import Responder
from common.text import storable


def storable_cookies(respond: Responder) -> Responder:
    """PostgreSQL refuses to look for a session key that holds a NUL, which would end in a server error."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        request.COOKIES = {name: storable(value) for name, value in request.COOKIES.items()}
        return respond(request)

    return middleware
