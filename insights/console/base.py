"""What the console's pages share: who may open them, the department and week that they show, and their frame."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date
from functools import wraps
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import ObjectDoesNotExist, PermissionDenied, ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header

from common.translation.sentences import translated
from insights.figures.scope import Scope
from insights.figures.weeks import WEEK, monday_of, start_of
from permissions.models import User
from permissions.sign_in.authentication import user_of
from tools.plugin.helpers.tables import as_csv

View = Callable[..., HttpResponse]
EARLIEST = date(2000, 1, 3)


def console_page(*, for_departments: bool = False) -> Callable[[View], View]:
    """Admits administrators, and passes the user to the view. A refused change is reported on the page that sent it."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, **named: Any) -> HttpResponse:
            user = user_of(request)
            if not (user.is_superuser or (for_departments and user.administers_id)):
                raise PermissionDenied
            try:
                return view(request, user, **named)
            except ObjectDoesNotExist:
                raise Http404 from None
            except ValidationError as error:
                if request.method != "POST":
                    raise Http404 from None
                messages.error(request, " ".join(map(translated, error.messages)))
                return redirect_back(request)

        guarded.for_departments = for_departments  # type: ignore[attr-defined]
        return guarded

    return decorate


def redirect_back(request: HttpRequest) -> HttpResponse:
    return redirect(request.get_full_path())


def render_page(request: HttpRequest, template: str, title: str, context: dict[str, Any]) -> HttpResponse:
    frame = {"title": title, "content_title": title, "is_sample": is_demo()}
    return render(request, f"console/{template}.html", admin.site.each_context(request) | frame | context)


def is_demo() -> bool:
    return User.objects.filter(is_demo=True).exists()


def download(name: str, rows: Sequence[Sequence[Any]]) -> HttpResponse:
    """The first row holds the headings."""
    heads = list(map(str, rows[0]))
    table = as_csv([dict(zip(heads, row, strict=False)) for row in rows[1:]], heads)
    return HttpResponse(table, "text/csv", headers={"Content-Disposition": content_disposition_header(True, name)})


def int_param(values: Any, name: str) -> int | None:
    text = values.get(name, "")
    if text and not (text.isascii() and text.isdigit() and len(text) < 10):
        raise Http404
    return int(text) if text else None


def date_param(request: HttpRequest, name: str) -> date | None:
    with suppress(ValueError):
        return min(max(date.fromisoformat(request.GET.get(name, "")), EARLIEST), monday_of() + WEEK)
    return None


def scope_param(request: HttpRequest, user: User) -> Scope:
    return Scope.of(user, int_param(request.GET, "department"))


def week_param(request: HttpRequest, latest: date, name: str = "week") -> date:
    return min(monday_of(start_of(day)), latest) if (day := date_param(request, name)) else latest


def week_context(monday: date, latest: date) -> dict[str, Any]:
    later = monday + WEEK if monday < latest else None
    return {"week": monday, "sunday": monday + WEEK - date.resolution, "earlier": monday - WEEK, "later": later}
