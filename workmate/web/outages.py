"""Explains a request that failed because the disk is full or the database is down."""

import sys

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views import defaults

from workmate.operations import disk_space


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls it while it handles the error, from a view and from middleware alike."""
    error = sys.exception()
    is_database = isinstance(error, OperationalError | InterfaceError)
    if disk_space.is_disk_full(error) or (is_database and disk_space.free_bytes() < disk_space.MIN_FREE_BYTES):
        cause = _("WorkMate's disk is full, so nothing can be saved. Tell an administrator.")
    elif is_database:
        cause = _("WorkMate cannot use its database at the moment. Try again shortly.")
    else:
        return defaults.server_error(request)
    headers = {"Retry-After": "30"}
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": cause}, status=503, headers=headers)
    return HttpResponse(render_to_string("500.html", {"cause": cause}), status=503, headers=headers)
