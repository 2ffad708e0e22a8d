from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ObjectDoesNotExist, PermissionDenied, ValidationError
from django.http import Http404, HttpRequest, HttpResponseBase
from django.views.decorators.http import require_http_methods

from permissions.sign_in.authentication import user_of

View = Callable[..., HttpResponseBase]


def page(*methods: str) -> Callable[[View], View]:
    """Requires sign-in, passes the user to the view, and turns a missing object into a 404."""

    def decorate(view: View) -> View:
        @require_http_methods(list(methods or ("GET", "HEAD")))
        @login_required
        @wraps(view)
        def signed_in(request: HttpRequest, **named: Any) -> HttpResponseBase:
            try:
                return view(request, user_of(request), **named)
            except ObjectDoesNotExist:
                raise Http404 from None

        return signed_in

    return decorate


@contextmanager
def refusals_shown(request: HttpRequest, *more_kinds: type[Exception]) -> Iterator[None]:
    kinds: tuple[type[Exception], ...] = (ValidationError, PermissionDenied, *more_kinds)
    try:
        yield
    except kinds as error:
        messages.error(request, " ".join(getattr(error, "messages", error.args)))
