"""The headers that every response gets, unless its view has set them."""

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin

CONTENT_POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"
# Unfold's Alpine.js evaluates its attributes, and its theme is an inline style sheet. No inline script runs.
ADMIN_POLICY = (
    f"{CONTENT_POLICY}; script-src 'self' 'unsafe-eval'; style-src 'self' 'unsafe-inline'; img-src 'self' data:"
)
HEADERS = {
    "Content-Security-Policy": CONTENT_POLICY,
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "camera=(), geolocation=(), microphone=(), payment=(), usb=()",
    "X-Content-Type-Options": "nosniff",
    "X-WorkMate-Environment": settings.ENVIRONMENT,
}


class SecurityHeaders(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if request.path_info.startswith("/admin/"):
            response.setdefault("Content-Security-Policy", ADMIN_POLICY)
        for name, value in HEADERS.items():
            response.setdefault(name, value)
        return response
