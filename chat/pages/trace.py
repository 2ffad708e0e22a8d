import json
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from agents.trace import trace_of
from chat.pages.decorators import page
from permissions.models import User


@page()
def trace(request: HttpRequest, user: User, task_id: UUID) -> HttpResponse:
    traced = trace_of(task_id, acting_user=user)
    titles = {
        "instructions": _("Instructions sent"),
        "tools": _("Tools sent"),
        "messages": _("Messages sent"),
        "said": _("The model said"),
        "proposed": _("Proposed"),
        "arguments": _("Arguments"),
        "result": _("Result"),
    }
    for entry in traced["entries"]:
        found = entry | (entry.get("sent") or {})
        entry["parts"] = [
            (name, title, part if isinstance(part, str) else json.dumps(part, ensure_ascii=False, indent=1))
            for name, title in titles.items()
            if (part := found.get(name)) is not None
        ]
    return render(request, "chat/trace.html", traced)
