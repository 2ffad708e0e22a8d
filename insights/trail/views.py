"""The auditors' page. It needs the label `audit.read`, and no access to admin."""

import json
from collections.abc import AsyncIterator, Iterator

from channels.db import database_sync_to_async
from django import forms
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from audit.models import Event
from common.database import release_database
from insights.trail.export import FORMATS, export
from insights.trail.search import Search
from permissions.models import User
from permissions.rights import READ_AUDIT, rights_of
from permissions.sign_in.authentication import user_of

EVENTS_PER_PAGE = 50


class PageSearch(Search):
    before = forms.IntegerField(label=_("Older events"), required=False, min_value=1, widget=forms.HiddenInput)
    export = forms.ChoiceField(
        label=_("Export"), required=False, choices=list(FORMATS.items()), widget=forms.HiddenInput
    )


def _require_auditor(user: User) -> None:
    if READ_AUDIT not in rights_of(user).labels:
        raise Http404


@require_GET
@never_cache
@login_required
def trail(request: HttpRequest) -> HttpResponseBase:
    user = user_of(request)
    _require_auditor(user)
    search = PageSearch(request.GET, label_suffix="")
    if not search.is_valid():
        return render(request, "insights/trail.html", {"search": search}, status=400)
    if kind := search.cleaned_data.pop("export"):
        parts = export(search, kind, acting_user=user)
        release_database()
        disposition = content_disposition_header(True, f"audit-{timezone.localdate()}.{kind}")
        return StreamingHttpResponse(
            _streamed(parts, user), FORMATS[kind], headers={"Content-Disposition": disposition}
        )

    own = search.put_on_record("audit.search", acting_user=user)
    events = list(search.events().filter(number__lt=search.cleaned_data["before"] or own.number)[: EVENTS_PER_PAGE + 1])
    context = {
        "search": search,
        "events": [(event, _details(event)) for event in events[:EVENTS_PER_PAGE]],
        "older": events[-2].number if len(events) > EVENTS_PER_PAGE else None,
    }
    return render(request, "insights/trail.html", context)


def _details(event: Event) -> dict[str, object] | None:
    if not hasattr(event, "payload"):
        return None
    return {"tool": json.loads(event.payload.json).get("tool", ""), "text": event.payload.indented}


async def _streamed(parts: Iterator[bytes], user: User) -> AsyncIterator[bytes]:
    """Under ASGI, Django would read all of a plain iterator into memory first."""

    def next_part() -> bytes | None:
        _require_auditor(user)  # Revoking the label breaks off a download.
        return next(parts, None)

    while part := await database_sync_to_async(next_part, thread_sensitive=False)():
        yield part
