from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from agents.runtime.trace import trace_for_page, trace_of
from chat.pages.decorators import page
from permissions.models import User


@page()
def trace(request: HttpRequest, user: User, task_id: UUID) -> HttpResponse:
    return render(request, "chat/trace.html", trace_for_page(trace_of(task_id, acting_user=user)))
